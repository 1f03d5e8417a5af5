"""Approving on a phone whose browser is offline, while the server is out of its reach."""

import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import datetime, timedelta

import pytest
from approving import BANK_DATA, PAYEE_NAME, ask, ask_from_bank, verify, wallet
from inspection import inspect
from paired import call, handset, subscriber
from phones import IS_CONTROLLED, error_of, fill, tap
from playwright.sync_api import expect
from support.program import run

pytestmark = pytest.mark.whole_phone
DETECTOR = """window.BarcodeDetector = class {
  static getSupportedFormats = async () => ["ean_13", "ean_8", "qr_code"];
  detect = async () => window.inView ? [{ rawValue: window.inView }] : [];
}"""


def out_of_reach(page):
    """With nothing in the browser's own cache, so that only what the service worker kept can serve."""
    page.evaluate(IS_CONTROLLED)
    page.reader.session.send("Network.clearBrowserCache")
    page.context.set_offline(True)
    return page


@pytest.fixture
def mobile(phone):
    return out_of_reach(subscriber(phone, "shopper"))


@pytest.fixture
def laptop(phone):
    return handset(phone, "shopper")


@pytest.fixture
def link(mobile, laptop):
    return call(laptop, "GET", f"{ask(laptop, 150, 'Rent')}/offline")["link"]


def paste(page, link):
    fill(page, link=link)
    tap(page, "Open the request")


def code_on(page):
    tap(page, "Accept and show the code")
    expect(page.locator("#code")).to_be_visible()
    return page.locator("#code .figure").text_content()


def test_the_qr_code_opens_the_same_details_and_its_code_approves(korzo, mobile, laptop, tmp_path):
    ask(laptop, 150, "Rent <for> May")
    tap(laptop, "Phone has no signal", "link")
    laptop.locator("svg.code").screenshot(path=tmp_path / "qr.png")
    inspect(laptop, "offline-first-screen")
    link = run("barcode", "read", tmp_path / "qr.png").stdout.strip()

    korzo.stop()
    mobile.goto(link)
    expect(mobile.locator(".request")).to_contain_text(f"Transfer€150.00Payee{PAYEE_NAME}Rent <for> MayHigh risk")
    for part in [".reasons", "[data-shown=askedFrom]", "[data-shown=request]"]:
        expect(mobile.locator(part)).to_have_text(laptop.locator(part).text_content())
    inspect(mobile, "offline-request")
    code = code_on(mobile)
    assert re.fullmatch(r"\d{4} \d{4}", code)
    inspect(mobile, "offline-code")
    korzo.start()

    fill(laptop, code=code[::-1] if code != code[::-1] else "1")
    tap(laptop, "Accept")
    expect(error_of(laptop, "code")).to_contain_text("This is not the code")
    fill(laptop, code=code)
    tap(laptop, "Accept")
    laptop.wait_for_url("/transfers/*")
    assert wallet(korzo) == (50, 0)
    verify(korzo)


def test_the_offline_page_leads_to_it_and_a_link_can_be_pasted(korzo, mobile, link):
    korzo.stop()
    mobile.goto("/")
    inspect(mobile, "offline-page")
    tap(mobile, "Approve with no signal", "link")
    expect(mobile.get_by_role("button", name="Scan")).to_have_count(0)
    inspect(mobile, "offline-intake")
    paste(mobile, link[:200])
    expect(mobile.get_by_role("alert")).to_contain_text("This is not the link of a request")
    paste(mobile, f" {link[:200]} {link[200:]} ")
    expect(mobile.locator(".request")).to_contain_text("€150.00")


def test_a_browser_with_a_detector_scans_in_the_page(mobile, link):
    mobile.add_init_script(DETECTOR)
    mobile.goto("/offline-approval")
    tap(mobile, "Scan the QR code")
    expect(mobile.locator(".scanner")).to_have_attribute("data-state", "running")
    inspect(mobile, "offline-scanning")
    track = mobile.evaluate_handle("document.querySelector('video').srcObject.getTracks()[0]")
    mobile.evaluate("(link) => { window.inView = link }", link)
    expect(mobile.locator(".request")).to_contain_text("€150.00")
    assert track.evaluate("(track) => track.readyState") == "ended"


def test_an_altered_request_and_another_persons_are_refused(phone, mobile, link):
    address, message, signature = re.fullmatch(r"(.*#)(.*)\.(.*)", link).groups()
    cheaper = urlsafe_b64decode(message + "==").replace(b'"amount":15000', b'"amount":150')
    mobile.goto(f"{address}{urlsafe_b64encode(cheaper).decode().rstrip('=')}.{signature}")
    expect(mobile.get_by_role("alert")).to_contain_text("This request was altered")
    expect(mobile.locator(".request")).to_have_count(0)
    inspect(mobile, "offline-altered")

    stranger = out_of_reach(subscriber(phone, "driver"))
    stranger.goto(link)
    expect(stranger.get_by_role("alert")).to_contain_text("not a paired phone of the person who was asked")
    expect(stranger.locator(".request")).to_have_count(0)


def test_a_request_expires_while_it_is_open_and_cannot_be_opened_again(mobile, link):
    mobile.clock.install(time=datetime.now() + timedelta(seconds=1))
    mobile.goto(link)
    expect(mobile.locator(".request")).to_be_visible()
    mobile.clock.fast_forward("03:00")
    expect(mobile.get_by_role("alert")).to_contain_text("This request has expired")
    expect(mobile.locator(".request")).to_have_count(0)
    mobile.evaluate("document.getElementById('messages').replaceChildren()")
    paste(mobile, link)
    expect(mobile.get_by_role("alert")).to_contain_text("This request has expired")


def test_there_is_no_code_without_the_owners_finger(mobile, link):
    mobile.goto(link)
    mobile.reader.session.send("WebAuthn.setResponseOverrideBits", mobile.reader.id | {"isBadUV": True})
    tap(mobile, "Accept and show the code")
    expect(mobile.get_by_role("alert")).to_contain_text("there is no code")
    expect(mobile.locator("#code .figure")).to_be_empty()


def test_a_change_of_the_rules_is_in_words_here_too(phone):
    mobile, laptop = subscriber(phone, "admin"), handset(phone, "admin")
    laptop.goto("/account")
    rules = call(laptop, "GET", "/office/approval-rules/eu")
    request = f"/approvals/{call(laptop, 'PUT', '/office/approval-rules', rules)['approval']}"
    laptop.goto(request)
    out_of_reach(mobile).goto(call(laptop, "GET", f"{request}/offline")["link"])
    expect(mobile.locator("#rules")).to_contain_text("No approval up to€30.00")
    in_words = laptop.locator(".facts", has_text="No approval up to")
    assert sorted(mobile.locator("#rules > div").all_text_contents()) == sorted(
        rule.replace("Changed", "") for rule in in_words.locator("> div").all_text_contents()
    )
    inspect(mobile, "offline-rules")


def test_another_systems_request_reads_the_same_as_with_a_signal(korzo, mobile, laptop):
    request = ask_from_bank(korzo, BANK_DATA)
    laptop.goto(request)
    mobile.goto(call(laptop, "GET", f"{request}/offline")["link"])
    for part in [".requester", ".request .figure", ".payee", ".prose", ".data"]:
        expect(mobile.locator(part)).to_have_text(laptop.locator(part).text_content())


def test_a_request_too_large_for_a_qr_code_goes_by_its_link(korzo, mobile, laptop):
    laptop.goto(ask_from_bank(korzo, json.dumps({f"Clause {number}": "word " * 30 for number in range(10)})))
    tap(laptop, "Phone has no signal", "link")
    expect(laptop.get_by_text("too large for a QR code")).to_be_visible()
    laptop.get_by_text("The same as a link").tap()
    inspect(laptop, "offline-too-large")
    mobile.goto("/offline-approval")
    paste(mobile, laptop.locator(".link").text_content())
    expect(mobile.locator(".data dt")).to_have_count(10)
    fill(laptop, code=code_on(mobile))
    tap(laptop, "Accept")
    expect(laptop.locator("#standing")).to_contain_text("Accepted")
    expect(laptop.locator(".offline-request")).to_be_hidden()
