"""Signing in and unlocking with a passkey."""

import sqlite3
from contextlib import closing

from approving import set_rules
from paired import handset, look, sees, subscriber
from phones import tap
from playwright.sync_api import expect


def test_a_passkey_signs_in_and_leads_on(phone):
    page = subscriber(phone, "shopper")
    tap(page, "Sign out")
    page.wait_for_url("/")
    page.goto("/security")
    page.reader.recognises(False)
    tap(page, "Sign in with a passkey")
    look(page, "sign-in", "No passkey was used")
    page.reader.recognises(True)
    page.reader.session.send("WebAuthn.setResponseOverrideBits", page.reader.id | {"isBogusSignature": True})
    tap(page, "Sign in with a passkey")
    sees(page, "This passkey was not accepted")
    page.reader.session.send("WebAuthn.setResponseOverrideBits", page.reader.id)
    tap(page, "Sign in with a passkey")
    page.wait_for_url("/security")
    expect(page.get_by_text("This phone", exact=True)).to_be_visible()


def test_a_passkey_unlocks_an_idle_wallet(korzo, phone):
    page = subscriber(phone, "shopper")
    set_rules(korzo, idleMinutes=5)
    page.goto("about:blank")
    korzo.stop()
    with closing(sqlite3.connect(korzo.data / "korzo.db")) as database, database:
        database.execute("UPDATE sessions SET used_at = used_at - 600000")  # In place of waiting.
    korzo.start()
    page.goto("/wallet")
    page.wait_for_url("/unlock*")
    look(page, "unlock", "The wallet locked")
    tap(page, "Unlock with a passkey")
    page.wait_for_url("/wallet")


def test_it_is_not_offered_where_passkeys_cannot_work(phone):
    by_number, bare = phone(), handset(phone)
    bare.add_init_script("delete window.PublicKeyCredential")
    for page in [by_number, bare]:
        page.goto("/sign-in")
        expect(page.locator("form[data-passkey-at]")).to_have_count(1)
        expect(page.locator("form[data-passkey-at]")).to_be_hidden()
