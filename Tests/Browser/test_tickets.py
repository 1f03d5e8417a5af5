"""The ticket of a real booking: live, and with no connection."""

import pytest
from inspection import NARROW, check
from phones import IS_CONTROLLED, tap, token_of
from playwright.sync_api import expect
from support.program import Korzo
from support.tickets import PLACE, Booked

pytestmark = pytest.mark.whole_phone
KEPT = "localStorage.getItem('korzo-tickets') ?? ''"


def opened(phone, path, **options):
    page = phone("shopper", **options)
    page.goto(path)
    page.evaluate(IS_CONTROLLED)
    return page


def test_the_page_follows_changes_and_the_last_one_seen_shows_offline(korzo, phone):
    seat = Booked(korzo)
    page = opened(phone, seat.path)
    expect(page.locator(".facts")).to_contain_text(PLACE)
    check(page, "ticket")
    seat.move("<b>Kolodvor</b>")
    expect(page.locator(".facts")).to_contain_text("<b>Kolodvor</b>")

    korzo.stop()
    page.goto(seat.path)
    expect(page.locator("#kept-tickets .facts")).to_contain_text("<b>Kolodvor</b>")
    check(page, "ticket-offline")
    picture = page.locator("svg.code").screenshot()
    korzo.start()
    assert korzo.api("POST", "/barcode-readings", seat.driver, body=picture).ok["codes"] == [seat.code]

    tap(page, "Try again", "link")
    expect(page.locator("#ticket .code")).to_be_visible()
    seat.cancel()
    expect(page.locator("#ticket .badge")).to_have_text("No longer valid")
    check(page, "ticket-void")
    korzo.stop()
    page.goto(seat.path)
    expect(page.locator("#kept-tickets .badge")).to_have_text("No longer valid")
    expect(page.locator(".code")).to_have_count(0)


def test_a_ticket_that_was_only_booked_is_on_the_offline_page_until_sign_out(korzo, phone):
    seat = Booked(korzo)
    page = opened(phone, f"/bookings/{seat.id}", locale="hr-HR", color_scheme="dark", **NARROW)
    korzo.stop()
    page.goto("/")
    expect(page.locator("#kept-tickets")).to_contain_text(seat.code)
    check(page, "tickets-offline-narrow")

    korzo.start()
    page.goto("/account")
    page.locator("form[action='/sign-out'] button").tap()
    page.wait_for_url("/")
    korzo.stop()
    page.goto(seat.path)
    expect(page.locator(".empty")).to_be_visible()
    expect(page.locator("#kept-tickets")).to_be_hidden()


def test_a_kept_ticket_goes_when_its_session_has_ended_elsewhere(korzo, phone):
    seat = Booked(korzo)
    page = opened(phone, seat.path)
    assert seat.code in page.evaluate(KEPT)
    assert korzo.api("POST", "/sign-out", token_of(page), {}).status == 200
    page.goto(seat.path)
    assert "/sign-in" in page.url and page.evaluate(KEPT) == ""


class TestWithAppleWallet:
    @pytest.fixture
    def korzo(self, chain):
        flags = ["--pass-certificate-file", chain / "notepad.pem"]
        with Korzo("--demo", "--public-url", "https://korzo.test", *flags) as korzo:
            yield korzo

    def test_the_button_downloads_the_pass(self, korzo, phone):
        seat = Booked(korzo)
        page = opened(phone, seat.path)
        check(page, "ticket-apple")
        with page.expect_download() as download:
            tap(page, "Add to Apple Wallet", "link")
        assert download.value.suggested_filename == f"{seat.id}.pkpass"
        assert download.value.path().read_bytes().startswith(b"PK")
