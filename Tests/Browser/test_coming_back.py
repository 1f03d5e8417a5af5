"""Gift vouchers from the printer to a wallet, a stamp card as it fills, and the owner's charts as sales come in."""

import re

import pytest
from inspection import NARROW, check
from phones import error_of, fill, follow
from playwright.sync_api import expect
from support.clock import noon_zone
from support.program import Korzo, euros
from town import CHEESE_CODE, demo_shop


@pytest.fixture
def korzo():
    with Korzo("--demo", "--no-rate-limits", *noon_zone()) as korzo:
        yield korzo


def buy_cheese(korzo, shop, quantity=1):
    shopper, home = korzo.sign_in("shopper"), f"/shops/{shop['id']}"
    assert korzo.api("POST", f"{home}/visits", shopper, {"doorCode": shop["doorCode"]}).ok
    order = {"lines": [{"code": CHEESE_CODE, "quantity": quantity}], "expectedTotal": euros(1249 * quantity)}
    return korzo.api("POST", f"{home}/purchases", shopper, order).ok["id"]


def bring_back(korzo, shop, purchase):
    path = f"/shops/{shop['id']}/sales/{purchase}/returns"
    assert korzo.api("POST", path, korzo.sign_in("shop"), {"lines": [{"line": 0, "quantity": 1}]}).ok


def test_vouchers_are_printed_once_and_spent_by_link_and_by_camera(korzo, phone, camera):
    office = phone("admin")
    office.goto("/office/voucher-batches/new")
    fill(office, amount="12,50", count="2", message="Sretan Božić!", lastDay="2099-12-31")
    office.get_by_label("A gift from the operator").check()
    check(office, "voucher-issue")
    follow(office, "Issue vouchers", "button")
    check(office, "voucher-batch")
    follow(office, "Make the codes and print", "button")
    check(office, "voucher-papers")
    office.emulate_media(media="print")
    expect(office.get_by_text("Print these now")).to_be_hidden()
    pictures = [office.locator(".voucher svg.code").nth(place).screenshot() for place in range(2)]
    codes = [text.replace("-", "") for text in office.locator(".voucher .mono").all_inner_texts()]
    token = korzo.sign_in("driver")
    links = [korzo.api("POST", "/barcode-readings", token, body=picture).ok["codes"][0] for picture in pictures]
    assert links == [f"{korzo.url}/voucher#{code}" for code in codes]
    office.emulate_media(media="screen")
    office.reload()
    expect(office.get_by_role("alert")).to_contain_text("Those that you printed still work")

    guest, asked = phone(), []
    guest.on("request", lambda request: asked.append(request.url))
    guest.goto(links[0])
    expect(guest).to_have_url("/voucher")
    check(guest, "voucher-stranger")
    follow(guest, "Sign in")
    fill(guest, login="driver@demo.test", password="korzo-demo")
    guest.locator("form[action='/sign-in'] .actions button").tap()
    expect(guest.locator("[name=code]")).to_have_value(re.compile(f"^{codes[0][:4]}-"))
    assert korzo.balance(token) == 20_000
    follow(guest, "Add to my wallet", "button")
    expect(guest.locator(".outcome")).to_contain_text("€12.50")
    check(guest, "voucher-added")

    camera.look_at(pictures[1])
    guest.goto("/voucher", wait_until="commit")
    expect(guest.locator(".outcome")).to_contain_text("Added to your wallet")
    camera.look_away()
    guest.goto(links[0])
    follow(guest, "Add to my wallet", "button")
    expect(error_of(guest, "code")).to_contain_text("You have already used this voucher")
    assert korzo.balance(token) == 22_500
    assert not any(code in text for code in codes for text in [korzo.log, *asked])


def test_a_stamp_card_fills_and_empties_while_its_page_is_open(korzo, phone):
    shop, keeper, page = demo_shop(korzo), phone("shop"), phone("shopper")
    keeper.goto(f"/shops/{shop['id']}/stamp-scheme")
    fill(keeper, stamps="3", leastPurchase="10", reward="2,5", stampsPerDay="9")
    follow(keeper, "Save", "button")
    check(keeper, "stamp-scheme")

    page.goto(f"/purchases/{buy_cheese(korzo, shop)}")
    follow(page, "This earned a stamp")
    expect(page.locator("[data-stamped]")).to_have_count(1)
    buy_cheese(korzo, shop)
    last = buy_cheese(korzo, shop)
    expect(page.locator("#stamps .rows")).to_contain_text("€2.50")
    check(page, "stamp-card-coupon")
    bring_back(korzo, shop, last)
    expect(page.locator("[data-stamped]")).to_have_count(2)
    expect(page.locator("#stamps .rows")).to_have_count(0)
    check(page, "stamp-card")


def test_the_owner_watches_sales_come_in_and_saves_a_spreadsheet(korzo, phone):
    shop, keeper = demo_shop(korzo), phone("shop")
    reports = f"/shops/{shop['id']}/reports"
    keeper.goto(f"{reports}/sales")
    expect(keeper.locator("#report .empty")).to_be_visible()
    purchase = buy_cheese(korzo, shop, 3)
    expect(keeper.locator("#report .figure")).to_have_text("€37.47")
    expect(keeper.get_by_role("img", name=re.compile(r"By hour\. The highest: \d\d:00, €37\.47"))).to_be_visible()
    bring_back(korzo, shop, purchase)

    follow(keeper, "7 days")
    expect(keeper.locator("#report .figure")).to_have_text("€24.98")
    keeper.get_by_text("Show as a table").first.tap()
    check(keeper, "report-sales")
    follow(keeper, "Best sellers")
    expect(keeper.locator(".best-sellers li")).to_contain_text("€24.98")
    check(keeper, "report-products")
    follow(keeper, "VAT by rate")
    expect(keeper.locator("#report .figure")).to_have_text("€5.00")
    check(keeper, "report-vat")
    with keeper.expect_download() as download:
        keeper.locator("a[download]").tap()
    assert "25.00,37.47,7.49,12.49,2.49,19.98,5.00" in download.value.path().read_text()

    narrow = phone("shop", locale="hr-HR", color_scheme="dark", **NARROW)
    narrow.goto(keeper.url.replace("/vat", "/sales"))
    check(narrow, "report-sales-narrow")
