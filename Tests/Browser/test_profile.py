"""Changing the password, contacts and passkeys, with axe on every screen that it takes."""

from inspection import NARROW
from inspection import read_in_both_themes as check
from paired import accept, handset, subscriber
from phones import error_of, fill, from_inbox, tap, token_of
from playwright.sync_api import expect
from support.program import DEMO_PASSWORD

NEW_PASSWORD = "battery staple"


def test_the_password_is_changed_and_another_device_is_signed_out(korzo, phone):
    page, other = phone("shopper", **NARROW), korzo.sign_in("shopper")
    page.goto("/account")
    tap(page, "Change the password", "link")
    fill(page, currentPassword="a guess", password=NEW_PASSWORD, passwordAgain=NEW_PASSWORD)
    tap(page, "Change the password")
    check(page, "This is not your password")

    fill(page, currentPassword=DEMO_PASSWORD, password=NEW_PASSWORD, passwordAgain=NEW_PASSWORD)
    tap(page, "Change the password")
    check(page, "Your password is changed")
    assert korzo.api("GET", "/me", other).status == 401
    assert korzo.sign_in("shopper", NEW_PASSWORD)


def test_a_contact_is_added_and_removed(korzo, phone):
    address = "a.rather.long.address.for.a.narrow.phone@example.com"
    page = phone("shopper", **NARROW)
    page.goto("/account")
    tap(page, "Addresses and numbers", "link")
    tap(page, "Add an address or number", "link")
    check(page, "For the first 24 hours")
    fill(page, contact=address, password=DEMO_PASSWORD)
    tap(page, "Send the code")
    check(page, "We have sent a message")
    fill(page, code=from_inbox(page, korzo, r"(\d{6}) adds this contact"))
    tap(page, "Confirm")
    check(page, "It can reset your password and prove who you are from")

    tap(page, f"Remove: {address}", "link")
    check(page, "You will no longer sign in")
    fill(page, password=DEMO_PASSWORD)
    tap(page, "Remove")
    check(page, "The address or number is removed")
    expect(page.get_by_text(address)).to_have_count(0)


def test_a_passkey_is_made_only_with_the_password_and_a_finger_and_is_removed(phone):
    page = handset(phone, "shopper", **NARROW)
    page.goto("/account/passkeys")
    check(page, "No passkeys yet")
    tap(page, "Add a passkey", "link")
    fill(page, name="Laptop", password="a guess")
    tap(page, "Add a passkey")
    expect(error_of(page, "password")).to_have_text("This is not your password.")
    page.reader.recognises(False)
    fill(page, password=DEMO_PASSWORD)
    tap(page, "Add a passkey")
    check(page, "No passkey was made")
    assert page.reader.passkeys() == []

    page.reader.recognises(True)
    tap(page, "Add a passkey")
    check(page, "The passkey is added")
    assert len(page.reader.passkeys()) == 1

    tap(page, "Remove: Laptop", "link")
    check(page, "will no longer sign in")
    fill(page, password=DEMO_PASSWORD)
    tap(page, "Remove")
    check(page, "No passkeys yet")


def test_a_subscribers_passkey_is_listed_when_the_phone_accepts(phone):
    paired, laptop = subscriber(phone, "shopper", **NARROW), handset(phone, "shopper")
    paired.goto("/account/passkeys")
    check(paired, "Paired phone")
    laptop.goto("/account/passkeys/add")
    fill(laptop, name="Laptop", password=DEMO_PASSWORD)
    tap(laptop, "Add a passkey")
    laptop.wait_for_url("**/approvals/*")
    request = laptop.url.rsplit("/", 1)[1]
    token = token_of(laptop)
    assert [it["isForPhone"] for it in phone.korzo.api("GET", "/me/passkeys", token).ok["items"]] == [True]

    accept(paired, request, phone.korzo.api("GET", f"/approvals/{request}", token).ok["number"])
    check(paired, "Laptop")


def test_where_no_passkey_can_be_made_the_page_says_so(korzo, phone):
    page = phone("shopper", **NARROW)
    page.goto("/account/passkeys/add")
    check(page, "Passkeys work only at")
    there = korzo.url.replace("127.0.0.1", "localhost") + "/account/passkeys/add"
    expect(page.get_by_role("link", name="Continue there")).to_have_attribute("href", there)

    page = handset(phone, "shopper", java_script_enabled=False)
    page.goto("/account/passkeys/add")
    expect(page.get_by_text("This browser cannot make a passkey")).to_be_visible()
    expect(page.get_by_role("button", name="Add a passkey")).to_have_count(0)
