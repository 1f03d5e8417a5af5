"""The vault's lock: the pad, counted tries, and when it locks by itself."""

import re

import pytest
from paired import in_page
from playwright.sync_api import expect
from vault_steps import (
    ANSWER,
    OTHER_PATTERN,
    PATTERN,
    check,
    choose_answer,
    choose_pattern,
    do,
    dots,
    draw,
    go_back,
    go_on,
    library,
    open_settings,
    save_recovery_key,
    screen,
    set_up,
    unlock,
    use_recovery_key,
)

pytestmark = pytest.mark.whole_phone


# Headless Chromium never hides a page by itself.
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
TRIES_AT_ONCE = """
  const [device] = await (await load("vault-keys-device")).allDevices();
  const { call } = await load("api");
  const guess = { deviceToken: device.token, kind: "pattern", proof: btoa("x".repeat(32)) };
  const tries = Array.from({ length: 12 }, () => call("POST", "/me/vault/tries", guess));
  return Promise.all(tries.map((one) => one.then(() => "counted", (error) => error.code)));
"""


def status(page):
    return page.locator(".pattern-status")


def complaint(page):
    return page.locator(".vault-screen .error:not(:empty)")


def stroke(page, pattern):
    """In one stroke of a finger."""
    touch = page.context.new_cdp_session(page)
    for index, dot in enumerate(dots(page, pattern)):
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove" if index else "touchStart", "touchPoints": [dot]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    touch.detach()


def lock(page):
    library(page).get_by_role("button", name="Lock", exact=True).click()
    screen(page, "unlock")


def test_one_pattern_is_the_same_by_finger_mouse_taps_and_keys(phone):
    page = phone("shopper")
    page.goto("/")
    page.get_by_role("link", name="Vault").tap()
    do(page, "skip")
    stroke(page, "123")
    expect(status(page)).to_have_text("Join at least four dots.")
    stroke(page, "179")  # It passes over 4 and 8.
    expect(page.get_by_role("heading", name="Draw it once more")).to_be_visible()
    draw(page, OTHER_PATTERN)
    expect(status(page)).to_contain_text("That was a different pattern.")
    draw(page, PATTERN)
    choose_answer(page, " a b ")
    expect(complaint(page)).to_have_text("Use at least three letters or digits.")
    choose_answer(page)
    screen(page, "recovery-key")
    go_on(page)
    expect(complaint(page)).to_have_text("Save the key first, and tick the box.")
    with page.expect_download() as download:
        do(page, "download")
    key = save_recovery_key(page)
    assert re.fullmatch(r"(\w{4}-){12}\w{4}", key) and key in download.value.path().read_text()

    lock(page)
    for dot in "179":
        page.get_by_role("button", name=f"Dot {dot}").tap()
    page.get_by_role("button", name="Continue").tap()
    lock(page)
    page.keyboard.type("52")
    page.keyboard.press("Escape")
    page.keyboard.type(PATTERN)
    page.keyboard.press("Enter")
    lock(page)
    for key in ["Tab", "Space", "ArrowDown", "ArrowDown", "Space", "ArrowRight", "ArrowRight", "Space", "Enter"]:
        page.keyboard.press(key)
    lock(page)
    page.get_by_role("button", name="Dot 3").tap()  # A stray tap does not spoil the stroke after it.
    stroke(page, PATTERN)
    library(page)


def test_tries_are_counted_by_the_server_until_only_the_recovery_key_is_left(phone):
    page = phone("shopper")
    key = set_up(page)
    page.reload()
    draw(page, OTHER_PATTERN)
    expect(status(page)).to_have_text("Wrong pattern. 2 tries are left.")
    page.reload()
    expect(status(page)).to_have_text("2 tries are left.")
    assert sorted(in_page(page, TRIES_AT_ONCE)) == ["counted"] * 2 + ["noTriesLeft"] * 10
    draw(page, PATTERN)
    expect(screen(page, "answer")).to_contain_text("What did you call your favourite toy?")

    for left, wrong in zip([4, 3, 2, 1], [ANSWER[:-2], ANSWER + "o", "Cupavi Medo", "Medo"], strict=True):
        go_on(page, answer=wrong)
        expect(complaint(page)).to_contain_text(f"That is not the answer. {left} tr")
        expect(page.locator("#vault-library > *")).to_have_count(0)
    go_on(page, answer="Zeko")
    expect(screen(page, "ways").get_by_role("heading")).to_have_text("No tries are left on this device")

    use_recovery_key(page, key[:-5])
    expect(complaint(page)).to_have_text("Letters and digits expected: 52. Typed: 48.")
    go_on(page, code="U" + key[1:])
    expect(complaint(page)).to_contain_text("It never has the character “U”.")
    go_on(page, code=("B" if key[0] == "A" else "A") + key[1:])
    expect(complaint(page)).to_contain_text("This key does not open the vault.")
    go_on(page, code=f" {key.lower().replace('-', ' – ').replace('0', 'O').replace('1', 'l')} ")
    choose_pattern(page, OTHER_PATTERN)
    choose_answer(page)
    expect(open_settings(page).locator("[data-do=revoke]")).to_have_count(1)
    unlock(page, OTHER_PATTERN)

    # Clearing the browser takes away the pattern, and gives no new tries.
    origin = {"origin": phone.korzo.url, "storageTypes": "indexeddb,local_storage"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", origin)
    page.reload()
    expect(screen(page, "ways").get_by_role("heading")).to_have_text("Open your vault on this device")
    expect(page.locator(".top a")).to_have_attribute("href", "/")


def test_it_locks_on_reload_in_the_background_and_when_idle(phone):
    page = phone("shopper")
    page.clock.install()
    page.goto("/vault")
    do(page, "skip")
    choose_pattern(page)
    choose_answer(page)
    # Saving the key in another app does not end the set-up.
    screen(page, "recovery-key")
    page.evaluate(HIDE, True)
    page.evaluate(HIDE, False)
    save_recovery_key(page)
    library(page)

    page.reload()
    screen(page, "unlock")
    draw(page, PATTERN)
    open_settings(page)
    page.evaluate(HIDE, True)
    expect(page.locator("#vault-library > *, [data-screen=settings]")).to_have_count(0)
    page.evaluate(HIDE, False)

    # Nor does it end making a new key, for a quarter of an hour.
    draw(page, PATTERN)
    open_settings(page)
    do(page, "recovery")
    screen(page, "recovery-key")
    page.evaluate(HIDE, True)
    page.clock.fast_forward("06:00")
    screen(page, "recovery-key")
    page.clock.fast_forward("09:01")
    screen(page, "waiting")
    page.evaluate(HIDE, False)

    draw(page, PATTERN)
    library(page)
    page.clock.fast_forward("03:00")
    open_settings(page)
    page.clock.fast_forward("03:00")
    go_back(page)
    library(page)
    page.clock.fast_forward("05:01")
    screen(page, "unlock")
    expect(page.locator("#vault-library > *")).to_have_count(0)


def test_a_browser_that_keeps_nothing_is_told_before_it_sets_up(phone):
    page = phone("shopper")
    page.add_init_script("indexedDB.open = () => { throw new DOMException('Refused', 'SecurityError'); }")
    page.goto("/vault")
    expect(screen(page, "trouble").get_by_role("heading")).to_have_text("This browser will not keep a key")
    check(page, "trouble")


def test_a_set_up_whose_answer_is_lost_can_be_sent_again(phone):
    page = phone("shopper", service_workers="block")

    def lose_answer(route):
        route.fetch()
        route.abort()

    page.goto("/vault")
    do(page, "skip")
    choose_pattern(page)
    choose_answer(page)
    page.route("**/api/v1/me/vault", lose_answer, times=1)
    save_recovery_key(page)
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    go_on(page)
    library(page)
    unlock(page)
