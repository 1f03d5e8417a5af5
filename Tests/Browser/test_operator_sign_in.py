"""Outside the demo, the back office opens only with the operator's passkey."""

import pytest
from inspection import inspect
from paired import handset, sees
from phones import fill, tap
from playwright.sync_api import expect
from support.program import Korzo

LOGIN, PASSWORD = "operator@example.com", "long enough"
GATE = "/operator-sign-in*"


@pytest.fixture
def korzo():
    with Korzo(serving=False) as korzo:
        korzo.run("admin", "create", "--login", LOGIN, input=f"{PASSWORD}\n").check_returncode()
        yield korzo.start()


def sign_in(page):
    page.goto("/sign-in")
    fill(page, login=LOGIN, password=PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in", exact=True).tap()


def test_a_new_operator_is_led_to_a_passkey_which_each_session_then_needs(korzo, phone):
    page = handset(phone)
    sign_in(page)
    tap(page, "Back office", "link")
    page.wait_for_url(GATE)
    inspect(page, "operator-without-passkey")
    tap(page, "Add a passkey", "link")
    fill(page, password=PASSWORD)
    tap(page, "Add a passkey")
    sees(page, "The passkey is added")

    page.goto("/office")
    page.wait_for_url(GATE)
    expect(page.get_by_role("button", name="Use your passkey")).to_be_visible()
    inspect(page, "operator-with-passkey")
    tap(page, "Use your passkey")
    page.wait_for_url("/office")
    tap(page, "Audit log", "link")
    expect(page.get_by_role("heading", name="Audit log")).to_be_visible()

    page.context.clear_cookies()
    sign_in(page)
    page.goto("/office/people")
    page.wait_for_url(GATE)
    tap(page, "Use your passkey")
    page.wait_for_url("/office/people")
    elsewhere = phone()
    sign_in(elsewhere)
    elsewhere.goto("/office")
    there = korzo.url.replace("127.0.0.1", "localhost")
    expect(elsewhere.get_by_role("link", name="Continue there")).to_have_attribute("href", f"{there}/office")
    by_password = korzo.api("GET", "/office/people", korzo.sign_in(LOGIN, PASSWORD))
    assert (by_password.status, by_password.json["code"]) == (403, "passkeyRequired")
