"""The program with cards: in its sandbox, and against localstripe, a stand-in for Stripe that we did not write."""

import csv
import io
import json
import re
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import pytest
from support.program import PATIENCE, Korzo, euros
from support.waiting import eventually

PEER = Path(__file__).resolve().parents[1] / "Stories" / "Stripe" / "Peers" / "serve_localstripe.py"
SECRET_KEY, WEBHOOK_SECRET = "sk_test_local", "whsec_local"
VISA, CHALLENGED, DECLINED = "4242424242424242", "4000002760003184", "4000000000000341"


class LocalStripe:
    """Plays the browser and the dashboard."""

    def __init__(self, port):
        self.address = f"127.0.0.1:{port}"
        self.settings = {
            "KORZO_STRIPE_SECRET_KEY": SECRET_KEY,
            "KORZO_STRIPE_PUBLISHABLE_KEY": "pk_test_local",
            "KORZO_STRIPE_WEBHOOK_SECRET": WEBHOOK_SECRET,
        }
        self.flags = ["--stripe-url", f"http://{self.address}"]

    def post(self, path, **form):
        headers = {"Authorization": f"Bearer {SECRET_KEY}", "Content-Type": "application/x-www-form-urlencoded"}
        with closing(HTTPConnection(self.address, timeout=PATIENCE)) as connection:
            connection.request("POST", path, urlencode(form), headers)
            reply = connection.getresponse()
            body = reply.read()
        assert reply.status == 200, body
        return json.loads(body or "null")

    def card(self, number):
        details = {"card[number]": number, "card[exp_month]": 4, "card[exp_year]": 2040, "card[cvc]": "123"}
        return self.post("/v1/payment_methods", type="card", **details)["id"]


@pytest.fixture
def stripe():
    with subprocess.Popen([sys.executable, PEER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as peer:
        yield LocalStripe(int(peer.stdout.readline()))


@pytest.fixture
def korzo(stripe, database):
    with Korzo("--demo", *stripe.flags, env=stripe.settings, database=database) as korzo:
        stripe.post("/_config/webhooks/korzo", url=f"{korzo.url}/webhooks/stripe", secret=WEBHOOK_SECRET)
        yield korzo


def intent_of(hand_over):
    return hand_over["clientSecret"].split("_secret_")[0]


class Shopper:
    def __init__(self, korzo):
        self.korzo, self.token, self.owner = korzo, korzo.sign_in("shopper"), korzo.sign_in("shop")
        self.shop = korzo.own_shop(self.owner)

    def post(self, path, **body):
        return self.korzo.api("POST", path, self.token, body).ok

    def buy(self, pay_with):
        self.post(f"/shops/{self.shop['id']}/visits", doorCode=self.shop["doorCode"])
        order = {"lines": [{"code": "9521000000018", "quantity": 2}], "expectedTotal": euros(318), "payWith": pay_with}
        return self.post(f"/shops/{self.shop['id']}/purchases", **order)["id"]

    def check(self, payment):
        return self.post(f"/payments/{payment}/check")

    def save(self, number, stripe):
        setup = self.post("/me/cards")
        stripe.post(f"/v1/setup_intents/{intent_of(setup['handOver'])}/confirm", payment_method=stripe.card(number))
        assert "step" not in self.post(f"/me/cards/{setup['id']}/check")
        return setup["id"]

    def receipt(self, payment):
        return self.korzo.api("GET", f"/shops/{self.shop['id']}/payments/{payment}", self.owner).ok

    def refund(self, payment, cents):
        path = f"/shops/{self.shop['id']}/payments/{payment}/refunds"
        assert self.korzo.api("POST", path, self.owner, {"amount": euros(cents)}).ok
        eventually(lambda: self.receipt(payment)["refunds"][-1]["status"] == "done")


def give_card(stripe, hand_over, number):
    """localstripe takes the card and the confirmation in two steps."""
    path = f"/v1/payment_intents/{intent_of(hand_over)}"
    stripe.post(path, payment_method=stripe.card(number))
    stripe.post(f"{path}/confirm")


def house_accounts(korzo):
    journal = korzo.run("ledger", "export", "--format", "hledger").stdout
    command = ["hledger", "--file=-", "balance", "--flat", "--output-format=csv"]
    report = subprocess.run(command, input=journal, capture_output=True, text=True, check=True).stdout
    totals = {row["account"].lower(): row["balance"] for row in csv.DictReader(io.StringIO(report))}
    assert [balance for account, balance in totals.items() if account.startswith("total")] == ["0"]
    return {account: balance for account, balance in totals.items() if account.startswith("house:")}


def test_cards_pay_and_are_refunded_and_the_books_agree(korzo, stripe):
    shopper = Shopper(korzo)
    rules = {"feeRate": 1000, "feeFixed": euros(0), "allowsTopUps": True, "allowsTransfers": True}
    assert korzo.api("PUT", "/office/money-rules", korzo.sign_in("admin"), rules).status == 200

    by_saved_card = shopper.buy(shopper.save(VISA, stripe))
    assert shopper.check(by_saved_card)["payment"]["card"] == "Visa 4242"
    shopper.refund(by_saved_card, 118)

    top_up = shopper.post("/top-ups", amount=euros(2000), payWith="newCard")["id"]
    hand_over = shopper.check(top_up)["handOver"]
    give_card(stripe, hand_over, CHALLENGED)
    assert shopper.check(top_up)["payment"]["step"] == "challenge"
    korzo.kill()
    secret = hand_over["clientSecret"]
    stripe.post(f"/v1/payment_intents/{intent_of(hand_over)}/_authenticate", success="true", client_secret=secret)
    first_log = korzo.log
    korzo.start()
    eventually(lambda: korzo.balance(shopper.token) == 22_000)

    declined = shopper.check(shopper.buy(shopper.save(DECLINED, stripe)))["payment"]
    assert (declined["status"], declined["problem"]) == ("unpaid", "The card was declined, and nothing was charged.")

    # localstripe ignores idempotency keys, so a job and a check that meet make a second intent, which is then released.
    report = eventually(lambda: korzo.run("payments", "reconcile").stdout)
    assert re.match(r"The books agree with stripe: \d+ payments, 1 refund, 3 balance changes;", report)
    assert house_accounts(korzo) == {
        "house:fees": "0.21 EUR",
        "house:stripe": "-22.00 EUR",
        "house:test-money": "-1400.00 EUR",
    }
    assert not [word for word in [SECRET_KEY, WEBHOOK_SECRET, secret] if word in first_log + korzo.log]


def test_reconciling_books_a_refund_from_the_dashboard_and_names_a_stranger(korzo, stripe):
    shopper = Shopper(korzo)
    purchase = shopper.buy("newCard")
    hand_over = shopper.check(purchase)["handOver"]
    give_card(stripe, hand_over, VISA)
    assert shopper.check(purchase)["payment"]["status"] == "paid"
    stripe.post("/v1/refunds", payment_intent=intent_of(hand_over), amount=100)
    charge = {"amount": 700, "currency": "eur", "payment_method": stripe.card(VISA), "confirm": "true"}
    stranger = stripe.post("/v1/payment_intents", **charge)["id"]

    running = korzo.run("payments", "reconcile")
    assert shopper.receipt(purchase)["refundable"] == euros(218)
    korzo.stop()
    stopped = korzo.run("payments", "reconcile", *stripe.flags)

    for result in running, stopped:
        assert (result.returncode, result.stdout) == (1, "")
        assert f"{stranger} took 7.00 EUR, and Korzo posted nothing." in result.stderr
        assert intent_of(hand_over) not in result.stderr


def test_the_sandbox_reconciles_with_and_without_a_server_and_keeps_no_number(demo):
    shopper = Shopper(demo)
    purchase = shopper.buy("newCardToSave")
    path, unlisted = f"/payments/{purchase}/test-card", "4111111111111111"
    assert demo.api("POST", path, shopper.token, {"number": unlisted, "expiry": "12/99"}).status == 422
    assert shopper.post(path, number=VISA, expiry="12/99")["status"] == "paid"
    shopper.refund(purchase, 18)

    running = demo.run("payments", "reconcile")
    demo.stop()
    stopped = demo.run("payments", "reconcile")

    agreement = "The books agree with sandbox: 1 payment, 1 refund, 2 balance changes; 0 still under way.\n"
    assert (running.stdout, stopped.stdout) == (agreement, agreement)
    assert house_accounts(demo)["house:sandbox-cards"] == "-3.00 EUR"
    written = demo.log.encode() + b"".join(file.read_bytes() for file in demo.data.rglob("*") if file.is_file())
    assert not [number for number in [VISA, unlisted] if number.encode() in written]
