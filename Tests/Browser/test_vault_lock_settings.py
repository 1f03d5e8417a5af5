"""The vault's settings: changing the ways in, passkeys and devices. Every screen is also checked with axe."""

import pytest
from inspection import NARROW
from playwright.sync_api import expect
from vault_steps import (
    ANSWER,
    OTHER_PATTERN,
    PATTERN,
    check,
    choose_answer,
    choose_pattern,
    device_code,
    do,
    draw,
    go_back,
    go_on,
    library,
    news,
    open_settings,
    save_recovery_key,
    screen,
    set_up,
    unlock,
    use_recovery_key,
    with_reader,
)

pytestmark = pytest.mark.whole_phone
QUESTION = "<b>Tko</b> je razbio vazu?"


@pytest.mark.parametrize(
    "look", [{"locale": "en-GB"}, {"locale": "hr-HR", "color_scheme": "dark", **NARROW}], ids=["en", "hr"]
)
def test_the_pattern_the_question_and_the_recovery_key_can_be_changed(phone, look):
    page = with_reader(phone, **look)
    page.goto("/vault")
    screen(page, "tutorial")
    check(page, "tutorial")
    for _ in range(4):
        go_on(page)
    screen(page, "pattern")
    check(page, "pattern")
    choose_pattern(page)
    choose_answer(page)
    screen(page, "recovery-key")
    check(page, "recovery-key")
    page.emulate_media(media="print")
    expect(page.locator(".poster .vault-code")).to_be_visible()
    page.emulate_media(media="screen")
    old_key = save_recovery_key(page)

    expect(open_settings(page).locator("[data-part=used]")).to_contain_text(" 10 GB")
    check(page, "settings")
    do(page, "tutorial")
    do(page, "skip")
    do(page, "pattern")
    choose_pattern(page, OTHER_PATTERN)
    do(page, "question")
    screen(page, "question").locator("[value=own]").check()
    check(page, "question")
    go_on(page, own=QUESTION, answer="Straße 7")
    do(page, "recovery")
    new_key = save_recovery_key(page)
    do(page, "addDevice")
    screen(page, "device-code")
    check(page, "device-code")
    go_back(page)
    do(page, "lock")

    draw(page, PATTERN)
    expect(page.locator(".pattern[data-tone=bad]")).to_be_visible()
    check(page, "unlock")
    draw(page, OTHER_PATTERN)
    library(page)
    page.reload()
    do(page, "forgot")
    expect(screen(page, "answer").locator("[data-part=asked]")).to_have_text(QUESTION)
    go_on(page, answer=ANSWER)
    expect(page.locator("[aria-invalid]")).to_be_visible()
    check(page, "answer")
    go_on(page, answer="STRASSE7")
    screen(page, "pattern")

    page.reload()
    do(page, "forgot")
    do(page, "other")
    screen(page, "ways")
    check(page, "ways")
    use_recovery_key(page, old_key)
    expect(page.locator("[aria-invalid]")).to_be_visible()
    check(page, "recover")
    go_on(page, code=new_key)
    screen(page, "pattern")
    go_back(page)
    library(page)


def test_a_passkey_unlocks_also_alone_offline_and_after_the_browser_is_cleared(phone):
    page = with_reader(phone)
    set_up(page)
    open_settings(page)
    do(page, "addPasskey")
    expect(news(page)).to_have_text("The passkey now unlocks the vault.")
    do(page, "lock")
    do(page, "passkey")

    open_settings(page)
    page.context.set_offline(True)
    do(page, "lock")
    expect(screen(page, "ways")).to_contain_text("The pattern needs the server.")
    check(page, "offline")
    do(page, "passkey")
    library(page)
    page.context.set_offline(False)

    unlock(page)
    open_settings(page)
    do(page, "removePattern")
    expect(news(page)).to_have_text("The pattern and the question are removed.")
    page.reload()
    screen(page, "ways")
    origin = {"origin": page.url.removesuffix("/vault"), "storageTypes": "indexeddb"}
    page.devtools.send("Storage.clearDataForOrigin", origin)
    page.reload()
    expect(screen(page, "ways").get_by_role("heading")).to_have_text("Open your vault on this device")
    do(page, "passkey")
    expect(open_settings(page).locator("[data-do=revoke]")).to_have_count(2)
    page.locator("[data-do=revoke]").first.click()  # The browser's old self, whose passkey it was.
    expect(news(page)).to_contain_text("is revoked.")
    do(page, "lock")
    do(page, "passkey")
    open_settings(page)
    do(page, "lock")
    page.devtools.send("WebAuthn.setUserVerified", page.reader | {"isUserVerified": False})
    do(page, "passkey")
    expect(news(page)).to_contain_text("No passkey was used.")


def test_devices_come_by_code_or_recovery_key_and_go_when_revoked(korzo, phone):
    first, second = with_reader(phone, has_prf=False), phone("shopper")
    key = set_up(first)
    code = device_code(first)
    picture = first.locator("svg.code").screenshot()
    [link] = korzo.api("POST", "/barcode-readings", korzo.sign_in("shop"), body=picture).ok["codes"]
    assert link == f"{first.url}#code={code}"

    second.goto(f"/vault#code={code}")
    expect(screen(second, "join").locator("input")).to_have_value(code)
    expect(second).to_have_url("/vault")
    check(second, "join")
    go_on(second)
    choose_pattern(second, OTHER_PATTERN)
    choose_answer(second)
    library(second)
    expect(news(first)).to_contain_text("can now open the vault.")
    do(first, "addPasskey")
    expect(news(first)).to_contain_text("This passkey cannot make keys")

    # A device that has only forgotten its pattern stays the one device.
    go_back(first)
    new_code = device_code(first)
    second.reload()
    for action in ["forgot", "other", "join"]:
        do(second, action)
    go_on(second, code=code)
    expect(second.locator(".error")).to_contain_text("This code is wrong, used or expired.")
    go_on(second, code=new_code.lower())
    choose_pattern(second)
    choose_answer(second)
    library(second)

    unlock(first)
    expect(open_settings(first).locator("[data-do=revoke]")).to_have_count(2)
    first.locator("[data-do=revoke]").last.click()
    expect(news(first)).to_contain_text("is revoked.")
    library(second).locator("[data-do=settings]:visible").first.click()
    second.wait_for_url("**/sign-in*")

    second.context.add_cookies([{"name": "korzo_session", "value": korzo.sign_in("shopper"), "url": korzo.url}])
    second.goto("/vault")
    expect(screen(second, "ways").get_by_role("heading")).to_have_text("Open your vault on this device")
    use_recovery_key(second, key)
    choose_pattern(second)
    choose_answer(second)
    library(second)
