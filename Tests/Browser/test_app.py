"""Languages, installing, printing, and having no connection."""

import pytest
from phones import CACHED_PATHS, IS_CONTROLLED, PATIENCE_MS, Phones, tap, until
from playwright.sync_api import expect
from town import demo_shop

pytestmark = pytest.mark.whole_phone

# A navigation that meets the change from one language's worker to another's has hung in Chromium.
HAS_WORKER_OF_ITS_LANGUAGE = f"""async () => {{
  for (const deadline = Date.now() + {PATIENCE_MS}; Date.now() < deadline;) {{
    const worker = navigator.serviceWorker.controller;
    if (worker?.state === "activated" && worker.scriptURL.endsWith(document.documentElement.lang)) return true;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }}
}}"""


def test_the_language_follows_the_device_until_it_is_changed(phone):
    page = phone("shopper", locale="hr-HR")
    page.goto("/account")
    expect(page.locator("html")).to_have_attribute("lang", "hr")
    assert page.evaluate(HAS_WORKER_OF_ITS_LANGUAGE)
    tap(page, "Jezik", "link")
    tap(page, "English")
    expect(page.get_by_role("heading", level=1)).to_have_text("Account")
    assert page.evaluate(HAS_WORKER_OF_ITS_LANGUAGE)
    page.goto("/wallet")
    expect(page.locator(".figure")).to_have_text("€200.00")
    page.goto("/language?next=/wallet")
    tap(page, "Follow the device")
    expect(page.locator(".figure")).to_have_text("200,00 €")


@pytest.mark.parametrize(("locale", "language"), [("en-GB", "en"), ("hr-HR", "hr")])
def test_with_no_server_the_offline_page_shows_and_nothing_personal_was_kept(korzo, phone, locale, language):
    page = phone("shopper", locale=locale)
    page.goto("/")
    page.evaluate(IS_CONTROLLED)
    page.goto("/wallet")
    pages = {path for path in page.evaluate(CACHED_PATHS) if not path.startswith("/assets/")}
    assert pages == {"/offline", "/offline-approval", "/pay-code", "/courier/offline"}

    korzo.stop()
    page.goto("/wallet")
    expect(page.locator(".empty use[href$=wifi-off]")).to_have_count(1)
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator("html")).to_have_css("background-color", "rgb(246, 244, 239)")
    korzo.start()
    page.locator(".actions a").tap()
    expect(page.locator(".figure")).to_contain_text("200")


def test_chromium_finds_the_manifest_sound_and_its_icons_load(phone):
    page = phone()
    page.goto("/")
    answer = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert answer["errors"] == []
    assert answer["manifest"]["display"] == "kStandalone"
    icons = page.request.get("/app.webmanifest").json()["icons"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
    assert all(page.request.get(icon["src"]).headers["content-type"] == icon["type"] for icon in icons)


def test_an_inline_script_does_not_run_and_the_tests_would_notice_one(browser, korzo):
    phones = Phones(browser, korzo, service_workers="allow")
    page = phones()
    page.goto("/")
    with page.expect_console_message():
        page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))")
    assert page.evaluate("window.ran") is None
    phones.close()
    assert len(phones.faults) == 1


def test_the_poster_prints_alone(korzo, phone):
    page = phone("shop")
    page.goto(f"/shops/{demo_shop(korzo)['id']}/poster")
    page.evaluate("window.print = () => { window.wasPrinted = true }; null")
    tap(page, "Print")
    until(page, lambda: page.evaluate("window.wasPrinted"))
    page.emulate_media(media="print")
    assert page.locator("body").inner_text() == page.locator(".poster").inner_text()


def test_a_page_that_loaded_past_the_worker_is_taken_over(phone):
    page = phone()
    page.goto("/sign-in")
    page.evaluate(IS_CONTROLLED)
    with page.expect_navigation() as loaded:
        page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    assert not loaded.value.from_service_worker
    page.evaluate(IS_CONTROLLED)
