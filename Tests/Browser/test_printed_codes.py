"""Plain zbar reads back each code that Korzo prints, from Chromium's picture of it, and Korzo accepts what it read."""

from urllib.parse import quote

import pytest
from plain_zbar import codes_in
from playwright.sync_api import expect
from support.program import euros
from support.tickets import Booked
from town import BREAD_CODE, demo_shop

# About 190 dots to the inch, which is less than any printer has.
PAPER = {"viewport": {"width": 794, "height": 1123}, "device_scale_factor": 2, "is_mobile": False}
PHONE = {"device_scale_factor": 2}


@pytest.fixture
def shop(korzo):
    return demo_shop(korzo)


def read(page, address=None, media="print"):
    """One text for each code on the page."""
    if address:
        assert page.goto(address).ok
    page.emulate_media(media=media)
    pictures = page.locator("svg.code")
    expect(pictures.first).to_be_visible()
    texts = [codes_in(picture.screenshot()) for picture in pictures.all()]
    assert [len(found) for found in texts] == [1] * len(texts), page.url
    return [found[0] for found in texts]


def with_basket(korzo, shop, *codes):
    token, home = korzo.sign_in("shopper"), f"/shops/{shop['id']}"
    assert korzo.api("POST", f"{home}/visits", token, {"doorCode": shop["doorCode"]}).ok
    baskets = [korzo.api("POST", f"{home}/basket/lines", token, {"code": code}).ok for code in codes]
    return token, home, baskets[-1]


def test_posters_of_the_shop_a_branch_and_a_stall(korzo, phone, shop):
    token, page, home = korzo.sign_in("shop"), phone("shop", **PAPER), f"/shops/{shop['id']}"
    branch = {"name": "Riva", "address": "Riva 2", "ways": ["door"]}
    branch = korzo.api("POST", f"{home}/branches", token, branch).ok
    stall = korzo.api("POST", f"{home}/stalls", token, {"name": "Limunada"}).ok

    assert read(page, f"{home}/poster") == [f"{korzo.url}/enter/{shop['doorCode']}"]
    assert read(page, f"{home}/branches/{branch['id']}/poster") == [f"{korzo.url}/enter/{branch['doorCode']}"]
    assert read(page, f"/stalls/{stall['id']}/poster") == [stall["link"]]


def test_a_sheet_of_shelf_labels(korzo, phone, shop):
    token, page, home = korzo.sign_in("shopper"), phone("shop", **PAPER), f"/shops/{shop['id']}"
    codes = read(page, f"{home}/labels")

    names = [korzo.api("GET", f"{home}/scan/{quote(code)}", token).ok["name"] for code in codes]
    assert len(names) > 10
    expect(page.locator(".label-sheet .name")).to_have_text(names)


def test_a_basket_for_the_till_as_one_code_and_as_barcodes(korzo, phone, shop):
    keeper = korzo.sign_in("shop")
    others = ["96385074", "036000291452", "KIFLA-1"]
    for code in others:
        product = {"name": f"Roba {code}", "price": euros(100), "barcode": code}
        assert korzo.api("POST", f"/shops/{shop['id']}/products", keeper, product).ok
    scanned = [BREAD_CODE, "2340119005007", *others]
    with_basket(korzo, shop, *scanned)
    page = phone("shopper", **PHONE)

    [whole] = read(page, "/basket/till", media="screen")
    bars = [read(page, f"/basket/till/barcodes?at={place + 1}", media="screen")[0] for place in range(len(scanned))]

    # A UPC-A is the EAN-13 that starts with a zero.
    for texts in [whole.split(), bars]:
        assert sorted(text.lstrip("0") for text in texts) == sorted(code.lstrip("0") for code in scanned)


def test_the_exit_code(korzo, phone, shop):
    token, home, basket = with_basket(korzo, shop, BREAD_CODE)
    purchase = korzo.api("POST", f"{home}/basket/purchase", token, {"expectedTotal": basket["total"]}).ok
    page = phone("shopper", **PHONE)
    page.route("**/events", lambda route: route.abort())  # A live update would replace the picture.

    [code] = read(page, f"/purchases/{purchase['id']}", media="screen")
    check = korzo.api("POST", f"{home}/exit-checks", korzo.sign_in("shop"), {"code": code}).ok
    assert check["purchase"]["id"] == purchase["id"]


def test_gift_vouchers(korzo, phone):
    wish = {"origin": "gift", "count": 3, "amount": euros(500)}
    batch = korzo.api("POST", "/office/voucher-batches", korzo.sign_in("admin"), wish).ok
    page, token = phone("admin", **PAPER), korzo.sign_in("shopper")
    page.goto(f"/office/voucher-batches/{batch['id']}")
    with page.expect_navigation():
        page.get_by_role("button", name="Make the codes and print").click()
    before = korzo.balance(token)

    for code in read(page):
        assert korzo.api("POST", "/wallet/vouchers", token, {"code": code}).ok
    assert korzo.balance(token) == before + 1500


def test_a_ticket_and_the_demos_own_codes(korzo, phone, shop):
    seat, page = Booked(korzo), phone("shopper", **PAPER)
    page.route("**/events", lambda route: route.abort())
    assert read(page, seat.path) == [seat.code]

    door, *barcodes = read(page, "/demo")
    assert door == f"{korzo.url}/enter/{shop['doorCode']}"
    expect(page.locator(".card:has(svg.code) .mono")).to_have_text(barcodes)
