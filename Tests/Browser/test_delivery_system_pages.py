"""Importing a day's deliveries, and connecting a shop's own system, with axe at each page."""

import pytest
from inspection import inspect
from phones import error_of, submit, tap
from playwright.sync_api import expect
from support.clock import noon_zone
from support.program import DEMO_PASSWORD, Korzo
from support.webhooks import NAMED, Till
from town import choose_file

SHEET = """Dostave;;;;;;
Primatelj;Adresa;Paket;Datum;Termin;Pouzeće;Skladište
Đurđa Čačić;Korzo 2, Rijeka;<b>Torta</b>;sutra;9-11h;24,90;A
Ivo Ivić;Maršala Tita 1, Opatija;Ruže;;{window};;B
"""


@pytest.fixture
def korzo():
    with Korzo("--demo", "--no-rate-limits", *NAMED, *noon_zone()) as korzo:
        yield korzo


@pytest.fixture
def shop(korzo):
    return f"/shops/{korzo.own_shop(korzo.sign_in('shop'))['id']}"


@pytest.mark.parametrize("has_script", [True, False])
def test_a_sheet_is_mended_imported_and_not_imported_twice(korzo, shop, phone, has_script):
    courier = korzo.sign_in("courier1")
    page = phone("shop", java_script_enabled=has_script)

    def see(words, state):
        expect(page.get_by_text(words)).to_be_visible()
        if has_script:
            inspect(page, f"import-{state}")

    def upload(window):
        choose_file(page, SHEET.format(window=window))
        tap(page, "See the preview")

    page.goto(f"{shop}/deliveries/import")
    see("One row for each delivery", "upload")
    with page.expect_download() as download:
        tap(page, "Download a sample file", role="link")
    assert download.value.suggested_filename == "deliveries.csv"
    upload(window="oko podne")
    see("Row 4", "faulty")
    tap(page, "Choose another file", role="link")
    upload(window="")
    expect(page.get_by_text("Columns that were not read: Skladište.")).to_be_visible()
    see("<b>Torta</b>", "preview")
    tap(page, "Import and offer")
    see("Offered to your couriers.", "done")

    page.goto(f"{shop}/deliveries/import")
    upload(window="")
    see("Nothing new", "repeat")
    offers = korzo.api("GET", "/me/deliveries", courier).ok["offers"]
    assert [offer["description"] for offer in offers] == ["<b>Torta</b>", "Ruže"]


def test_a_key_is_made_and_revoked(korzo, shop, phone):
    page = phone("shop")
    page.goto(f"{shop}/deliveries/system")
    inspect(page, "system-empty")
    page.get_by_text("A new key").tap()
    submit(page, "Make a key", name="Web shop", password="a guess")
    expect(page.get_by_text("This is not your password.")).to_be_visible()
    submit(page, "Make a key", password=DEMO_PASSWORD)
    key = page.locator("#secret").inner_text()
    inspect(page, "system-secret")
    assert korzo.api("GET", f"{shop}/deliveries", key).status == 200

    tap(page, "Done", role="link")
    expect(page.get_by_text("To create a delivery:")).to_be_visible()
    inspect(page, "system-keys")
    tap(page, "Web shop", role="link")
    expect(page.get_by_text("Revoke the key")).to_be_visible()
    inspect(page, "system-key")
    submit(page, "Revoke", password=DEMO_PASSWORD)
    expect(page.get_by_text("The API key is revoked.")).to_be_visible()
    assert korzo.api("GET", f"{shop}/deliveries", key).status == 401


def test_a_webhook_is_set_tested_switched_off_and_removed(shop, phone):
    page = phone("shop")
    page.on("dialog", lambda question: question.accept())
    with Till(204, 410) as till:
        page.goto(f"{shop}/deliveries/system")
        page.get_by_text("Set a webhook").tap()
        submit(page, "Save the webhook", url="till", password=DEMO_PASSWORD)
        expect(error_of(page, "url")).to_contain_text("Give an address such as")
        submit(page, "Save the webhook", url=till.url, password=DEMO_PASSWORD)
        secret = page.locator("#secret").inner_text()
        tap(page, "Done", role="link")

        tap(page, "Send a test")
        expect(page.get_by_text("Received")).to_be_visible()
        inspect(page, "system-webhook")
        assert [event["type"] for _, event in till.verified(secret, 1)] == ["webhook.test"]
        tap(page, "Send a test")
        expect(page.get_by_text("Switched off at")).to_be_visible()
        expect(page.get_by_text("HTTP 410")).to_be_visible()
        inspect(page, "system-gone")

    tap(page, "Remove")
    expect(page.get_by_text("Set a webhook")).to_be_visible()
