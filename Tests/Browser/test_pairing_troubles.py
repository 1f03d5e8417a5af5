"""What can go wrong on the phone that is being paired."""

import pytest
from paired import (
    RECOVERY_CODE,
    call,
    finish_pairing,
    handset,
    look,
    pays_with_approval,
    phone_names,
    sees,
    show_code,
)
from phones import tap
from playwright.sync_api import expect

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Version/17.5 Safari/604.1"


def test_what_cannot_pair_is_told_why_and_leaves_the_code_usable(korzo, phone):
    first = handset(phone, "shopper")
    link = show_code(first, korzo)
    stranger, bare = handset(phone, "driver"), handset(phone, "shopper")
    stranger.goto(link)
    look(stranger, "other-account", "You are signed in here as Demo Driver")
    bare.add_init_script("delete window.PublicKeyCredential")
    bare.goto(link)
    sees(bare, "This browser has no passkeys")
    by_number = phone("shopper")
    by_number.goto(link.replace("localhost", "127.0.0.1"))
    look(by_number, "other-address", "Passkeys work only at http://localhost")
    safari = handset(phone, "shopper", user_agent=IPHONE)
    safari.goto(link)
    look(safari, "install-first", "Install Korzo first")
    assert call(first, "GET", "/pairing")["stage"] == "code"
    tap(safari, "Pair in this browser anyway")
    expect(safari.get_by_label("Name of this phone")).to_have_value("My phone")
    finish_pairing(safari)


@pytest.fixture
def at_last_step(korzo, phone):
    page = handset(phone, "shopper")
    page.goto(show_code(page, korzo))
    return page


def fail_to_store(page, store):
    page.evaluate(
        """(store) => { const { put } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.put = function (value) {
          if (this.name === store) throw new DOMException("", "QuotaExceededError");
          return put.call(this, value);
        }; }""",
        store,
    )


def lose_answer(route):
    route.fetch(url=route.request.url.replace("localhost", "127.0.0.1"), headers=route.request.all_headers())
    route.abort()


def test_a_key_that_cannot_be_stored_is_never_paired(at_last_step):
    page = at_last_step
    fail_to_store(page, "candidates")
    tap(page, "Pair this phone")
    sees(page, "would not store the key")
    assert phone_names(page) == []


def test_a_store_that_fails_after_pairing_is_finished_under_security(at_last_step):
    page = at_last_step
    fail_to_store(page, "phones")
    finish_pairing(page)
    sees(page, "open Security on this phone to finish")
    expect(page.locator("#recovery-code")).to_have_text(RECOVERY_CODE)
    page.goto("/security")
    sees(page, "the end of its pairing was cut off")
    assert pays_with_approval(page)


def test_a_lost_answer_still_leaves_a_phone_that_approves(at_last_step):
    page = at_last_step
    page.route("**/me/phones", lose_answer, times=1)
    page.route("**/security", lambda route: route.abort(), times=1)
    tap(page, "Pair this phone")
    sees(page, "may or may not be paired")
    tap(page, "Pair this phone")
    look(page, "cut-off", "the end of its pairing was cut off")
    assert len(page.reader.passkeys()) == 1
    assert pays_with_approval(page)
