"""The other ways out of a shop: the till's scanner, the fiscal till and a courier, with axe at each page."""

import csv
import io
from decimal import Decimal

import pytest
from inspection import inspect
from phones import error_of, fill, submit, tap
from playwright.sync_api import expect
from support.clock import noon_zone
from support.program import DEMO_PASSWORD, Korzo
from support.webhooks import NAMED, Till
from town import BREAD_CODE, CHEESE_CODE, demo_shop

EAN_8 = "96385074"


@pytest.fixture
def korzo():
    with Korzo("--demo", "--no-rate-limits", *NAMED, *noon_zone()) as korzo:
        yield korzo


@pytest.fixture
def shop(korzo):
    """The demo's shopper is in it, with two loaves and a cheese in the basket, which is €15.67."""
    shop, shopper = demo_shop(korzo), korzo.sign_in("shopper")
    home = f"/shops/{shop['id']}"
    assert korzo.api("POST", "/visits", shopper, json={"doorCode": shop["doorCode"]}).ok
    for code in [BREAD_CODE, BREAD_CODE, CHEESE_CODE]:
        assert korzo.api("POST", f"{home}/basket/lines", shopper, json={"code": code}).ok
    return home


def scan(korzo, token, page):
    """The lines that zbar reads from the screen."""
    [code] = korzo.api("POST", "/barcode-readings", token, body=page.locator("svg.code").screenshot()).ok["codes"]
    return code.split()


def test_a_scanner_reads_the_basket_from_the_phone(korzo, shop, phone):
    owner, shopper = korzo.sign_in("shop"), korzo.sign_in("shopper")
    for name, barcode, quantity in [("Žvake", EAN_8, 57), ("Burek", None, 1)]:
        product = {"name": name, "barcode": barcode, "price": {"amount": 100, "currency": "EUR"}}
        code = korzo.api("POST", f"{shop}/products", owner, json=product).ok["product"]["id"]
        line = {"code": barcode or code, "quantity": quantity}
        assert korzo.api("POST", f"{shop}/basket/lines", shopper, json=line).ok
    before = korzo.balance(shopper)
    page = phone("shopper", device_scale_factor=2)
    page.on("dialog", lambda question: question.accept())

    page.goto("/basket")
    tap(page, "Pay at the till", "link")
    expect(page.get_by_text("Burek")).to_be_visible()
    assert scan(korzo, shopper, page) == [BREAD_CODE, BREAD_CODE, CHEESE_CODE] + [EAN_8] * 57
    inspect(page, "till-qr")

    tap(page, "Show barcodes one by one", "link")
    for number, (code, quantity) in enumerate([(BREAD_CODE, 2), (CHEESE_CODE, 1), (EAN_8, 57)], 1):
        if number > 1:
            tap(page, "Next code", "link")
        expect(page.get_by_text(f"Code {number} of 3")).to_be_visible()
        expect(page.locator(".figure")).to_have_text(f"× {quantity}")
        assert scan(korzo, shopper, page) == [code]
    inspect(page, "till-barcode")

    tap(page, "I have paid at the till")
    expect(page.get_by_text("The basket is emptied.")).to_be_visible()
    assert korzo.api("GET", f"{shop}/basket", shopper).ok["lines"] == []
    assert korzo.balance(shopper) == before


def test_a_till_hears_of_a_sale_and_its_receipt_reaches_the_shopper(korzo, shop, phone):
    keeper, shopper = phone("shop"), phone("shopper")
    with Till() as till:
        keeper.goto(f"{shop}/floor")
        tap(keeper, "Fiscal till", "link")
        tap(keeper, "Connect the till", "link")
        keeper.get_by_text("A new key").tap()
        submit(keeper, "Make a key", name="Blagajna 1", password=DEMO_PASSWORD)
        key = keeper.locator("#secret").inner_text()
        tap(keeper, "Done", "link")
        keeper.get_by_text("Set a webhook").tap()
        submit(keeper, "Save the webhook", url=till.url, password=DEMO_PASSWORD)
        secret = keeper.locator("#secret").inner_text()
        tap(keeper, "Done", "link")

        shopper.goto("/basket")
        tap(shopper, "Pay €15.67")
        [(_, event)] = till.verified(secret, 1)
        expect(keeper.get_by_text("Received")).to_be_visible()
        inspect(keeper, "till-system")
    assert (event["type"], event["data"]["total"]["amount"]) == ("sale.paid", 1567)

    expect(shopper.get_by_role("button", name="Mail it to me")).to_be_visible()
    entry = f"{shop}/fiscal-till/entries/{event['data']['id']}"
    receipt = {"number": "17/P1/1", "url": "https://racuni.example/17"}
    assert korzo.api("PUT", f"{entry}/receipt", key, json=receipt).ok
    expect(shopper.get_by_role("link", name="Open it at racuni.example")).to_have_attribute("href", receipt["url"])
    inspect(shopper, "till-receipt")
    tap(shopper, "Mail it to me")
    expect(shopper.get_by_text("on its way to your inbox")).to_be_visible()

    keeper.goto(entry)
    submit(keeper, "Correct the receipt", url="racuni")
    expect(error_of(keeper, "url")).to_contain_text("starts with https://")
    inspect(keeper, "till-entry")
    submit(keeper, "Correct the receipt", number="18/P1/1", url="")
    expect(keeper.get_by_text("The receipt is attached.")).to_be_visible()
    tap(keeper, "Back", "link")
    expect(keeper.locator(".row", has_text="18/P1/1")).to_contain_text("€15.67")
    inspect(keeper, "till-journal")
    with keeper.expect_download() as download:
        tap(keeper, "Download the day as CSV", "link")
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    own = [row for row in rows if row["entry"] == event["data"]["id"]]
    assert sum(Decimal(row["total"]) for row in own) == Decimal("15.67")
    assert {row["receipt"] for row in own} == {"18/P1/1"}


@pytest.mark.parametrize("has_script", [True, False])
def test_a_basket_is_paid_with_its_delivery(korzo, shop, phone, has_script):
    owner, courier = korzo.sign_in("shop"), korzo.sign_in("courier1")
    settings = {"latitude": 45.3264, "longitude": 14.4437, "baseFee": {"amount": 250, "currency": "EUR"}}
    assert korzo.api("PUT", f"{shop}/delivery-settings", owner, json=settings).ok
    assert korzo.api("PUT", f"{shop}/basket-delivery", owner, json={"isOffered": True, "mostKilometres": 20}).ok
    page = phone("shopper", java_script_enabled=has_script)
    page.on("dialog", lambda question: question.accept())

    def see(words, state):
        expect(page.get_by_text(words)).to_be_visible()
        if has_script:
            inspect(page, f"basket-delivery-{state}")

    page.goto("/basket")
    tap(page, "Have it delivered", "link")
    fill(page, address="Obala 3, Split", note="2. kat")
    tap(page, "See the fee")
    see("the shop delivers up to 20 km", "address")
    fill(page, address="Nova cesta 7, Opatija", note="3. kat")
    tap(page, "See the fee")
    see("€2.50", "fee")
    tap(page, "Pay €18.17")
    see("Nova cesta 7, Opatija (3. kat)", "paid")
    [offer] = korzo.api("GET", "/me/deliveries", courier).ok["offers"]
    assert (offer["description"], offer["fee"]["amount"]) == ("Basket of 3 items", 250)

    tap(page, "Cancel the delivery")
    see("It will not be delivered.", "cancelled")
    assert korzo.api("GET", "/me/deliveries", courier).ok["offers"] == []
