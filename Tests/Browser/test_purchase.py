"""From a shop's price list to a paid basket."""

import re

import pytest
from camera import ean13
from phones import requests_to, tap
from playwright.sync_api import expect
from town import BREAD, BREAD_CODE, UNKNOWN_CODE, choose_file, come_in, demo_shop, put_in_basket

pytestmark = pytest.mark.whole_phone


@pytest.fixture(params=["photograph", "drawing"])
def goods(request):
    """A barcode that the demo shop does not have yet, and a picture of it."""
    if request.param == "photograph":
        return "3560070169443", request.getfixturevalue("shared_data") / "barcodes" / "ean13-1_14.png"
    return UNKNOWN_CODE, ean13(UNKNOWN_CODE)


def test_a_shop_imports_and_a_shopper_scans_and_pays(korzo, phone, camera, goods):
    barcode, picture = goods
    keeper, shopper = phone("shop"), phone("shopper")

    # The barcodes stand under a title that means nothing, so the shop has to point them out.
    keeper.goto("/")
    tap(keeper, "Demo trgovina", "link")
    tap(keeper, "Import a price list", "link")
    choose_file(keeper, f"Naziv;MPC;Akcijska cijena;Stupac 4\nČaj od šipka;1,50;1,25;{barcode}\nSol;;;\nMed;7,20;;\n")
    tap(keeper, "See the preview")
    expect(keeper.locator(".outcome")).to_contain_text("2 products")
    expect(keeper.locator(".row", has_text="Row 3")).to_contain_text("Left out")
    keeper.get_by_text("Columns: check or correct").tap()
    keeper.get_by_label("Barcode").select_option(label=f"Stupac 4 · {barcode}")
    with keeper.expect_navigation():
        tap(keeper, "Read it again")
    tap(keeper, "Publish the price list")
    expect(keeper.get_by_text("This price list is live.")).to_be_visible()
    tap(keeper, "Done", "link")
    tap(keeper, "Door poster", "link")
    poster = keeper.locator(".poster svg").screenshot()
    tap(keeper, "Back", "link")
    expect(keeper.get_by_text("No sales yet")).to_be_visible()
    keeper.evaluate("window.isSamePage = true")

    shopper.goto("/")
    tap(shopper, "Go shopping", "link")
    camera.look_at(poster)
    expect(shopper.get_by_role("heading", level=1)).to_have_text("Demo trgovina")
    camera.look_at(picture)
    expect(shopper.locator("#found")).to_contain_text(re.compile("Čaj od šipka.*€1.25.*€1.50.*Promotion"))
    tap(shopper, "Add to basket")
    tap(shopper, "1 item · €1.25", "link")
    tap(shopper, "One more of")
    expect(shopper.locator(".total")).to_contain_text("€2.50")
    shopper.reload()
    expect(shopper.locator(".count")).to_have_text("2")
    tap(shopper, "Pay €2.50")
    expect(shopper.locator(".outcome")).to_have_text(re.compile("€2.50.*Paid"))
    expect(shopper.get_by_text("not a fiscal receipt")).to_be_visible()
    expect(shopper.get_by_role("cell")).to_have_text(["25%", "€2.00", "€0.50"])

    expect(keeper.locator("#sales .row")).to_have_text([re.compile("Demo S.*2 items.*€2.50")])
    assert keeper.evaluate("window.isSamePage")
    assert korzo.balance(korzo.sign_in("shopper")) == 19_750
    assert korzo.run("ledger", "verify").returncode == 0


def test_every_quick_tap_on_a_stepper_counts_and_the_focus_stays(korzo, phone):
    page = phone("shopper")
    come_in(page, demo_shop(korzo))
    put_in_basket(page, BREAD_CODE)
    page.goto("/basket")
    more = page.get_by_role("button", name=f"One more of {BREAD}")
    more.evaluate("button => { button.focus(); button.click(); button.click(); button.click() }")
    expect(page.locator(".count")).to_have_text("4")
    expect(more).to_be_focused()


def test_a_tap_with_no_connection_says_so_and_can_be_repeated(korzo, phone):
    page = phone("shopper")
    come_in(page, demo_shop(korzo))
    put_in_basket(page, BREAD_CODE)
    page.goto("/basket")
    page.context.set_offline(True)
    tap(page, "One more of")
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    page.context.set_offline(False)
    tap(page, "One more of")
    expect(page.locator(".count")).to_have_text("2")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_double_tap_adds_once(korzo, phone):
    page = phone("shopper")
    come_in(page, demo_shop(korzo))
    page.get_by_role("textbox").fill(BREAD_CODE)
    tap(page, "Find the product")
    add = page.get_by_role("button", name="Add to basket")
    expect(add).to_be_visible()
    sent = requests_to(page, "/basket")
    add.evaluate("button => { button.click(); button.click() }")
    expect(page.get_by_role("link", name="1 item")).to_be_visible()
    assert len(sent) == 1


def test_an_open_page_catches_up_after_the_server_restarts(korzo, phone):
    page = phone("shopper")
    with page.expect_response("/events"):
        page.goto("/wallet")
    korzo.stop()
    korzo.start()
    order = {"to": "shopper@demo.test", "amount": {"amount": 500, "currency": "EUR"}}
    assert korzo.api("POST", "/transfers", korzo.sign_in("driver"), order).ok
    expect(page.locator(".figure")).to_have_text("€205.00")
