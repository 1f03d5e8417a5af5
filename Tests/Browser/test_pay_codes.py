"""A pay code, shown by a browser that is offline and charged by another."""

import sqlite3
import struct
import time
from base64 import urlsafe_b64decode
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from paired import call, handset, in_page, look, sees, subscriber
from phones import IS_CONTROLLED, error_of, fill, tap, until
from playwright.sync_api import expect
from support.program import run
from town import demo_shop

pytestmark = pytest.mark.whole_phone


@pytest.fixture
def till(korzo, phone):
    shop = demo_shop(korzo)["id"]
    verdict = korzo.api("PUT", f"/office/shops/{shop}/verification", korzo.sign_in("admin"), {"isVerified": True})
    assert verdict.ok == {}
    page = phone("shop")
    page.address = f"/shops/{shop}/charge"
    return page


@pytest.fixture
def mobile(phone, till):
    return subscriber(phone, "shopper")


def accept(page):
    page.wait_for_url("/approvals/*")
    tap(page, "Accept")
    page.wait_for_url("/pay-tokens")
    settled(page, "active")


def settled(page, status):
    """Waits until the browser has noted how its token stands."""
    ask = "const store = await load('pay-code-store'); return store.statusOf(await store.currentToken())"
    until(page, lambda: in_page(page, ask) == status)


def set_up(page):
    page.goto("/pay-tokens/new")
    tap(page, "Continue to approval")
    accept(page)
    return page


def go_offline(page):
    """With nothing in the browser's own cache, so that only what the service worker kept can serve."""
    page.evaluate(IS_CONTROLLED)
    page.reader.session.send("Network.clearBrowserCache")
    page.context.set_offline(True)


def show(page, ceiling):
    fill(page, ceiling=ceiling)
    tap(page, "Show the code")
    expect(page.locator("svg.code")).to_be_visible()


def digits_on(page, folder):
    page.locator("svg.code").screenshot(path=folder / "code.png")
    return run("barcode", "read", folder / "code.png").stdout.strip()


def unpacked(digits):
    """By docs/pay-codes.md: the fields, the signed bytes and the signature."""
    assert (digits[:4], len(digits)) == ("9901", 208)
    raw = b"".join(int(digits[start : start + 17]).to_bytes(7) for start in range(4, 208, 17))
    fields = dict(zip(["token", "counter", "time", "ceiling"], struct.unpack(">QIII", raw[:20]), strict=True))
    return fields, b"korzo-pay-code/1" + raw[:20], raw[20:]


def ask_for(till, amount):
    till.goto(till.address)
    fill(till, amount=amount)
    tap(till, "Scan the code")
    till.wait_for_url("**/scan?*")


def test_a_code_shown_offline_is_charged_through_another_phones_camera(korzo, camera, mobile, till):
    mobile.goto("/wallet")
    look(mobile, "codes-wallet", "Scan to pay")
    tap(mobile, "Pay with a code", "link")
    look(mobile, "codes-none", "Pay codes are not set up on this phone")
    tap(mobile, "Set up pay codes", "link")
    look(mobile, "codes-no-tokens", "Set limits once")
    tap(mobile, "Set up pay codes", "link")
    fill(mobile, amount="25", dayTotal="20")
    mobile.get_by_text("Only in certain shops").tap()
    mobile.get_by_label("Demo trgovina").check()
    tap(mobile, "Continue to approval")
    expect(error_of(mobile, "dayTotal")).to_contain_text("cannot be less")
    look(mobile, "codes-limits", "Most for one day")
    fill(mobile, dayTotal="60")
    tap(mobile, "Continue to approval")
    expect(mobile.locator(".request")).to_contain_text("Shops: Demo trgovina")
    look(mobile, "codes-approval", "Allow pay codes of up to €25.00")
    accept(mobile)
    expect(mobile.locator(".pay-token")).to_contain_text("A passkey")
    look(mobile, "codes-token", "Active")

    korzo.stop()
    go_offline(mobile)
    mobile.goto("/")
    look(mobile, "codes-offline-page", "Korzo needs a connection")
    tap(mobile, "Pay with a code", "link")
    expect(mobile.locator("#limit")).to_have_text("€25.00")
    look(mobile, "codes-ceiling", "Pay at most")
    show(mobile, " 12,5 € ")
    look(mobile, "codes-code", "€12.50")
    picture = mobile.locator("svg.code").screenshot()

    korzo.start()
    ask_for(till, "9,90")
    look(till, "codes-till-scan", "Charge €9.90")
    camera.look_at(picture)
    till.wait_for_url("/pay-code-payments/*")
    expect(till.locator(".outcome")).to_have_text("€9.90Paid")
    look(till, "codes-till-paid", "Cashier")
    camera.look_away()
    tap(till, "Next customer", "link")
    look(till, "codes-till-amount", "Latest")
    assert korzo.balance(korzo.sign_in("shopper")) == 200_00 - 9_90
    assert mobile.evaluate("fetch('/healthz').then(() => 'online', () => 'offline')") == "offline"

    mobile.context.set_offline(False)
    mobile.wait_for_url("/pay-code-payments/*")
    look(mobile, "codes-paid", "Was this not you?")
    assert call(mobile, "GET", "/me/notifications")["items"][0]["title"] == "You paid €9.90"


def test_a_hand_scanner_types_codes_and_hears_why_one_is_refused(mobile, till, tmp_path):
    go_offline(set_up(mobile))
    mobile.goto("/pay-code")
    show(mobile, "5")
    digits = digits_on(mobile, tmp_path)

    def scan(text):
        expect(till.locator("[name=code]")).to_be_focused()
        till.keyboard.type(text + "\n")

    ask_for(till, "6")
    scan(digits)
    look(till, "codes-till-refused", "This code pays €5.00 at most.")
    ask_for(till, "5")
    scan("3850000000017")
    sees(till, "This is not a Korzo pay code.")
    scan(digits)
    till.wait_for_url("/pay-code-payments/*")
    ask_for(till, "5")
    scan(digits)
    sees(till, "has already paid")


def test_a_phone_whose_clock_is_wrong_dates_its_codes_rightly_and_openssl_verifies_them(korzo, mobile, tmp_path):
    mobile.clock.set_system_time(datetime.now() + timedelta(minutes=7))
    go_offline(set_up(mobile))
    mobile.goto("/pay-code")
    before = time.time()
    show(mobile, "7")
    fields, message, signature = unpacked(digits_on(mobile, tmp_path))
    assert mobile.evaluate("Date.now()") / 1000 > before + 400
    assert before - 10 < fields["time"] <= time.time()

    with closing(sqlite3.connect(korzo.data / "korzo.db")) as database:
        ((token, point),) = database.execute("SELECT id, public_key FROM pay_tokens")
    assert (fields["token"], fields["ceiling"]) == (token, 700)
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(point + "="))
    pair = utils.encode_dss_signature(int.from_bytes(signature[:32]), int.from_bytes(signature[32:]))
    key.verify(pair, message, ec.ECDSA(hashes.SHA256()))
    assert in_page(mobile, "return (await (await load('pay-code-store')).currentToken()).key.extractable") is False


def test_the_code_renews_under_one_counter_and_each_unlock_takes_a_new_one(mobile, tmp_path):
    go_offline(set_up(mobile))
    mobile.clock.install()
    mobile.goto("/pay-code")
    show(mobile, "7")
    first = unpacked(digits_on(mobile, tmp_path))[0]
    drawn = mobile.locator("svg.code path").get_attribute("d")
    mobile.clock.fast_forward(46_000)
    expect(mobile.locator("svg.code path")).not_to_have_attribute("d", drawn)
    second = unpacked(digits_on(mobile, tmp_path))[0]
    assert (first["counter"], second["counter"]) == (1, 1)
    assert second["time"] >= first["time"] + 45
    mobile.clock.fast_forward(180_000)
    sees(mobile, "Show the code")

    other = mobile.context.new_page()
    other.goto("/pay-code")
    draw = """const store = await load('pay-code-store'), { fingerprint } = await store.currentToken();
    window.drawn = Promise.all([...Array(20)].map(async () => (await store.withNextCounter(fingerprint)).counter));"""
    for page in [mobile, other]:
        in_page(page, draw)
    assert sorted(mobile.evaluate("window.drawn") + other.evaluate("window.drawn")) == list(range(2, 42))
    other.close()
    mobile.reload()
    show(mobile, "7")
    assert unpacked(digits_on(mobile, tmp_path))[0]["counter"] == 42

    mobile.clock.fast_forward(1000)
    tap(mobile, "Hide the code")
    mobile.clock.set_system_time(datetime.now() + timedelta(days=91))
    mobile.reload()
    look(mobile, "codes-expired", "Pay codes have expired")


def test_no_code_shows_without_the_owners_finger_or_for_a_bad_ceiling(mobile):
    go_offline(set_up(mobile))
    mobile.goto("/pay-code")
    for typed, complaint in [("30,01", "over your limit"), ("1.000", "Enter a number"), ("0", "Enter a number")]:
        fill(mobile, ceiling=typed)
        tap(mobile, "Show the code")
        expect(error_of(mobile, "ceiling")).to_contain_text(complaint)
    mobile.reader.recognises(False)
    fill(mobile, ceiling="3")
    tap(mobile, "Show the code")
    sees(mobile, "did not confirm that it is you")
    expect(mobile.locator("svg.code")).to_be_hidden()
    look(mobile, "codes-unverified", "did not confirm that it is you")

    read = "const { readAmount } = await load('pay-code-amounts'); return argument.map((typed) => "
    read += "readAmount(typed, { code: 'EUR', symbol: '€', decimals: 2 }) ?? null)"
    typed = {"12": 1200, ",5": 50, "eur 1 234,5": 123450, "1.234,56€": 123456, "1,234.56": 123456}
    typed |= dict.fromkeys(["1,234", "1 2", "-1", "1e3", "1.2.3"])
    assert in_page(mobile, read, list(typed)) == list(typed.values())


def test_a_laptop_suspends_and_deletes_but_cannot_set_up_and_the_phone_resumes(phone, mobile):
    set_up(mobile)
    laptop = handset(phone, "shopper")
    laptop.goto("/pay-tokens/new")
    look(laptop, "codes-elsewhere", "This is not your paired phone")
    laptop.goto("/security")
    tap(laptop, "Pay codes", "link")
    tap(laptop, "Suspend")
    settled(mobile, "suspended")
    look(mobile, "codes-token-suspended", "Resume")
    mobile.goto("/pay-code")
    look(mobile, "codes-suspended", "Pay codes are suspended")

    tap(mobile, "Manage pay codes", "link")
    tap(mobile, "Resume")
    accept(mobile)
    laptop.on("dialog", lambda dialog: dialog.accept())
    laptop.reload()
    tap(laptop, "Delete")
    settled(mobile, "none")


def test_a_shop_that_is_not_verified_is_told_so(korzo, phone):
    page = phone("shop")
    page.goto(f"/shops/{demo_shop(korzo)['id']}")
    tap(page, "Charge a pay code", "link")
    look(page, "codes-till-unverified", "This shop is not verified yet")
