"""What Korzo is measured on. Each load checks afterwards that its work was really done."""

import json
import random
import time

from load import CLIENTS, wrk
from support.program import Korzo, euros, memory, psql

SENDERS = ["shopper", "shop", "courier1", "courier2", "courier3", "driver"]
WORDS = ["mlijeko", "čokolada", "šećer", "brašno", "jogurt", "sok", "kava", "čaj", "riža", "keksi", "šunka", "džem"]


def demo(database=None):
    """A few people make all the requests, which the rate limits would refuse."""
    return Korzo("--demo", "--no-rate-limits", database=database)


def new_database(server_url, name):
    psql(server_url, f"CREATE DATABASE {name}")
    return f"{server_url.rsplit('/', 1)[0]}/{name}"


def megabytes(process, field):
    return memory(process, field) / 1e6


def barcode(number):
    return f"385{number:010}"


def cents(number):
    return 1 + number * 7919 % 200


def price_list(folder, rows):
    """A list as a Croatian till exports it: Windows-1250, semicolons, decimal commas, and in no useful order."""
    chance = random.Random(rows)
    path = folder / f"{rows}.csv"
    with path.open("w", encoding="cp1250", newline="\r\n") as file:
        file.write("Naziv proizvoda;Šifra;Marka;Jedinica mjere;Maloprodajna cijena;Cijena za jedinicu mjere;Barkod\n")
        for number in chance.sample(range(rows), rows):
            name = " ".join(chance.sample(WORDS, 3)).upper()
            price = f"{cents(number) // 100},{cents(number) % 100:02}"
            file.write(
                f"{name} {number % 900}g;{number:08};Marka {number % 50};KOM;{price};{price};{barcode(number)}\n"
            )
    return path


class Wallets:
    """Six full wallets, and the busy one that they pay."""

    def __init__(self, korzo):
        self.korzo, self.payee, self.senders = korzo, korzo.sign_in("admin"), list(map(korzo.sign_in, SENDERS))
        for sender in SENDERS:
            credit = {"to": f"{sender}@demo.test", "amount": euros(10**8)}
            assert korzo.api("POST", "/office/credits", self.payee, json=credit).ok["status"] == "paid"

    def transfers(self, seconds):
        before = self.korzo.balance(self.payee)
        result = wrk(self.korzo.url, seconds, "transfer", *self.senders)
        moved = self.korzo.balance(self.payee) - before
        assert result["requests"] <= moved <= result["requests"] + CLIENTS, "the balance does not match the answers"
        self.korzo.run("ledger", "verify").check_returncode()
        return result


class Shop:
    """The demo's shop, with its promotions, stamps and scales, and a generated price list."""

    def __init__(self, korzo, prices):
        self.korzo, self.prices, self.rows = korzo, prices, int(prices.stem)
        self.owner = korzo.sign_in("shop")
        self.details = korzo.own_shop(self.owner)
        self.path = f"/shops/{self.details['id']}"

    def import_prices(self):
        """Times from the first byte sent to the answer that the list is live."""
        body = self.prices.read_bytes()
        began = time.perf_counter()
        answer = self.korzo.api("POST", f"{self.path}/catalog", self.owner, body=body).ok
        seconds = time.perf_counter() - began
        assert (answer["status"], answer["products"]) == ("live", self.rows), answer
        return {"seconds": seconds, "megabytes": megabytes(self.korzo.process, "VmHWM")}

    def scans(self, seconds, url=None):
        return wrk(url or self.korzo.url, seconds, "scan", self.korzo.sign_in("shopper"), self.path, str(self.rows))

    def orders_for(self, shoppers):
        """Lets them in, and returns a file with an order of ten random goods on each line."""
        for shopper in shoppers:
            assert self.korzo.api("POST", f"{self.path}/visits", shopper, {"doorCode": self.details["doorCode"]}).ok
        chance, path = random.Random(1), self.prices.with_suffix(".orders")
        with path.open("w") as file:
            for goods in (chance.sample(range(self.rows), 10) for _ in range(20_000)):
                lines = [{"code": barcode(number), "quantity": 1} for number in goods]
                print(json.dumps({"lines": lines, "expectedTotal": euros(sum(map(cents, goods)))}), file=file)
        return path

    def checkouts(self, seconds, shoppers):
        def takings():
            return self.korzo.api("GET", f"{self.path}/wallet", self.owner).ok["available"]["amount"]

        orders, before = self.orders_for(shoppers), takings()
        result = wrk(self.korzo.url, seconds, "checkout", self.path, orders, *shoppers)
        totals = [json.loads(line)["expectedTotal"]["amount"] for line in orders.read_text().splitlines()]
        assert takings() - before >= min(totals) * result["requests"], "the shop was not paid for the answers"
        self.korzo.run("ledger", "verify").check_returncode()
        return result
