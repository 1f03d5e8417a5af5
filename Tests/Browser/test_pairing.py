"""The five screens, and the phone's side of them."""

import re

import pytest
from paired import (
    RECOVERY_CODE,
    accept_waiting,
    call,
    finish_pairing,
    handset,
    in_page,
    look,
    pairing_link,
    pays_with_approval,
    phone_names,
    reach_proof,
    reopen,
    sees,
    show_code,
    sms_code,
    subscriber,
)
from phones import fill, from_inbox, tap, until
from playwright.sync_api import expect
from support.program import DEMO_PASSWORD


def newcomer(phone, korzo):
    """Someone with only an e-mail address, on the device that opened the account."""
    page = handset(phone)
    page.goto("/register")
    fill(page, firstName="Demo", lastName="Newcomer", login="new@demo.test")
    fill(page, password=DEMO_PASSWORD, passwordAgain=DEMO_PASSWORD)
    tap(page, "Continue")
    sees(page, "Check your mail")
    page.goto(from_inbox(page, korzo, r'href="(/confirm/[^"]+)"'))
    fill(page, password=DEMO_PASSWORD)
    tap(page, "Confirm")
    sees(page, "Your account is open.")
    return page


@pytest.mark.whole_phone
def test_a_phone_is_paired_by_the_link_and_the_first_screen_follows(korzo, phone):
    first = handset(phone, "shopper", permissions=["clipboard-read", "clipboard-write"])
    step = first.locator("[aria-current=step]")
    first.goto("/account")
    tap(first, "Security", "link")
    look(first, "security-unpaired", "Approve on your own phone")
    tap(first, "Pair a phone", "link")
    expect(step).to_have_text("Terms")
    look(first, "terms", "Your answer is your signature")
    tap(first, "Accept and continue")
    look(first, "install", "Add to Home Screen")
    tap(first, "Continue", "link")
    expect(step).to_have_text("Identity")
    look(first, "sms-send", "Get a code by SMS")
    code = sms_code(first, korzo, lambda: tap(first, "Send the code"))
    expect(first.get_by_role("link", name="Demo inbox")).to_be_visible()
    look(first, "sms-type", "Type the code that we sent")
    fill(first, code=code, password="not the password")
    tap(first, "Continue")
    sees(first, "The password or the code is wrong")
    fill(first, code=f"{code[:3]} {code[3:]}", password=DEMO_PASSWORD)
    tap(first, "Continue")
    expect(first.get_by_role("timer")).to_contain_text(re.compile(r"1:[0-5]\d"))
    look(first, "code", "Time left")
    first.get_by_text("Cannot scan it?").tap()
    tap(first, "Copy the link")
    until(first, lambda: "/register?payload=" in first.evaluate("navigator.clipboard.readText()"))
    link = first.evaluate("navigator.clipboard.readText()")

    second = handset(phone)
    second.goto(link)
    fill(second, login="shopper@demo.test", password=DEMO_PASSWORD)
    second.get_by_role("button", name="Sign in", exact=True).tap()
    look(first, "scanned", "Your phone has the code")
    expect(second.get_by_label("Name of this phone")).to_have_value("Linux")
    look(second, "phone-name", "Approve as Demo Shopper")
    finish_pairing(second, "<b>Mine</b>")
    expect(second.locator("#recovery-code")).to_have_text(RECOVERY_CODE)
    expect(second.get_by_role("switch", name="Pushes on this device")).to_be_visible()
    look(second, "phone-paired", "shown only now")
    second.emulate_media(media="print")
    assert second.locator("main").inner_text().startswith("Korzo recovery code")
    second.emulate_media(media="screen")
    expect(step).to_have_text("Done")
    look(first, "done", "“<b>Mine</b>” is paired.")
    assert pays_with_approval(second)

    first.goto(link)
    look(first, "code-used", "This code has expired or is used")


def test_the_app_scans_the_code_from_another_screen(korzo, phone, camera):
    first, second = handset(phone, "shopper", color_scheme="dark"), handset(phone, "shopper", color_scheme="dark")
    show_code(first, korzo)
    look(first, "code-dark", "Time left")
    second.goto("/security")
    tap(second, "Scan a pairing code", "link")
    fill(second, link="https://example.com/")
    tap(second, "Continue")
    look(second, "scan-dark", "This is not a pairing code")
    camera.look_at(first.locator("svg.code").screenshot())
    finish_pairing(second)
    look(second, "phone-paired-dark", "shown only now")
    first.wait_for_url("/pairing/done")


@pytest.mark.whole_phone
def test_one_device_pairs_itself_after_a_closed_prompt_and_its_keys_cannot_be_read(korzo, phone):
    page = handset(phone, "shopper")
    show_code(page, korzo)
    tap(page, "Pair this device", "link")
    page.reader.recognises(False)
    tap(page, "Pair this phone")
    look(page, "phone-cancelled", "No passkey was made")
    page.reader.recognises(True)
    finish_pairing(page)
    tap(page, "Continue", "link")
    page.wait_for_url("/pairing/done")
    exports = """
    const { key, offlineKey } = await (await load("phone-key")).keyOf(argument);
    const tries = [key, offlineKey].map((secret) => crypto.subtle.exportKey("jwk", secret).catch(({ name }) => name));
    return [key.algorithm.namedCurve, ...await Promise.all(tries)];"""
    assert in_page(page, exports, call(page, "GET", "/me")["user"]["id"]) == ["P-256", *["InvalidAccessError"] * 2]


def test_someone_with_no_second_factor_is_led_to_a_matrix_card(korzo, phone):
    page = newcomer(phone, korzo)
    page.goto("/pairing")
    reach_proof(page)
    expect(page.get_by_role("link", name="Add a mobile number")).to_have_attribute("href", "/account/contacts")
    look(page, "no-way", "A password is not enough")
    tap(page, "Make a matrix card", "link")
    fill(page, password=DEMO_PASSWORD)
    look(page, "matrix-make", "A table of numbers to print")
    tap(page, "Make a card")
    expect(page.locator(".matrix tr")).to_have_count(9)
    look(page, "matrix-card", "Korzo matrix card")
    card = [row.split()[1:] for row in page.locator(".matrix tr").all_inner_texts()[1:]]
    tap(page, "I have saved it", "link")
    expect(page.locator(".positions li")).to_have_count(3)
    asked = page.locator(".positions li").all_inner_texts()
    look(page, "matrix-proof", "Find these three positions")
    fill(page, code=" ".join(card[int(row) - 1]["ABCDEFGH".index(column)] for column, row in asked))
    fill(page, password=DEMO_PASSWORD)
    tap(page, "Continue")
    tap(page, "Pair this device", "link")
    finish_pairing(page)


def test_a_card_made_on_a_later_device_must_wait(korzo, phone):
    newcomer(phone, korzo)
    page = handset(phone, "new")
    page.goto("/pairing")
    call(page, "POST", "/me/matrix-card", {"password": DEMO_PASSWORD})
    reach_proof(page)
    look(page, "must-wait", "is new, and counts from")


def test_the_code_refreshes_itself_by_the_servers_clock(korzo, phone):
    first, second = handset(phone, "shopper"), handset(phone, "shopper")
    first.clock.install(time="2040-01-01")
    old = show_code(first, korzo)
    expect(first.get_by_role("timer")).to_contain_text(re.compile(r"1:[0-5]\d"))
    assert pairing_link(first) == old
    first.clock.fast_forward("02:05")
    expect(first.locator("#pairing-link")).not_to_have_text(old)
    expect(first.get_by_role("timer")).to_contain_text(re.compile(r"1:[0-5]\d"))
    second.goto(old)
    sees(second, "This code has expired or is used")
    tap(second, "Scan a new code", "link")
    fill(second, link=f" {pairing_link(first)} ")
    tap(second, "Continue")
    finish_pairing(second)


def test_a_screen_that_missed_the_scan_does_not_take_the_code_away(korzo, phone):
    first, second = handset(phone, "shopper"), handset(phone, "shopper")
    first.clock.install()
    first.add_init_script("window.EventSource = class { close() {} }")
    link = show_code(first, korzo)
    expect(first.get_by_role("timer")).to_contain_text(re.compile(r"1:[0-5]\d"))
    second.goto(link)
    sees(second, "Approve as Demo Shopper")
    first.clock.fast_forward("02:05")
    sees(first, "Your phone has the code")
    finish_pairing(second)


def test_a_second_phone_is_allowed_on_the_first(phone):
    old, new = subscriber(phone, "shopper", "Old"), handset(phone, "shopper")
    new.goto("/pairing")
    look(new, "already", "You already approve on your phone")
    tap(new, "Pair another phone", "link")
    reach_proof(new)
    look(new, "ask-phone", "Allow it on your paired phone")
    tap(new, "Ask my paired phone")
    accept_waiting(old, new)
    reopen(new, "/pairing")
    tap(new, "Pair this device", "link")
    finish_pairing(new, "New")
    expect(new.locator("#recovery-code")).to_have_count(0)
    assert phone_names(new) == ["Old", "New"]
    assert pays_with_approval(new)


def test_a_recovery_code_replaces_a_lost_phone(phone):
    lost, new = subscriber(phone, "shopper", "Lost"), handset(phone, "shopper")
    new.goto("/pairing")
    tap(new, "I lost my phone", "link")
    reach_proof(new)
    look(new, "recovery-proof", "will replace all your paired phones")
    fill(new, code=lost.recovery_code.lower().replace("-", " "), password=DEMO_PASSWORD)
    tap(new, "Continue")
    tap(new, "Pair this device", "link")
    finish_pairing(new, "New")
    expect(new.locator("#recovery-code")).to_have_text(RECOVERY_CODE)
    expect(new.locator("#recovery-code")).not_to_have_text(lost.recovery_code)
    assert phone_names(new) == ["New"]
    lost.goto("/security")
    lost.wait_for_url("/sign-in*")
