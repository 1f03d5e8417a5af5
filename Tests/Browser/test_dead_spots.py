"""Scanning where there is no signal, and goods with nothing to scan."""

from camera import ean13
from inspection import inspect
from phones import error_of, fill, tap
from playwright.sync_api import expect
from support.program import euros
from town import BREAD, BREAD_CODE, CHEESE_CODE, UNKNOWN_CODE, come_in, demo_shop, type_code


def quantities(korzo, shop):
    basket = korzo.api("GET", f"/shops/{shop['id']}/basket", korzo.sign_in("shopper")).ok
    return {line["code"]: line["quantity"] for line in basket["lines"]}


def test_scans_wait_through_a_dead_spot_and_each_is_resolved_once(korzo, phone):
    shop, page = demo_shop(korzo), phone("shopper", permissions=[])
    come_in(page, shop)
    waiting = page.locator("#scan-queue li")

    page.context.set_offline(True)
    for count, code in enumerate([BREAD_CODE, UNKNOWN_CODE, BREAD_CODE, CHEESE_CODE], 1):
        type_code(page, code)
        expect(waiting).to_have_count(count)
    inspect(page, "dead-spot")
    tap(page, "Find it by name", "link")
    expect(page.get_by_role("alert")).to_be_visible()
    assert quantities(korzo, shop) == {}
    page.context.set_offline(False)

    expect(waiting).to_have_count(1)
    expect(waiting).to_contain_text("This shop does not know this code")
    expect(page.locator("#basket-bar")).to_contain_text("3 items")
    assert quantities(korzo, shop) == {BREAD_CODE: 2, CHEESE_CODE: 1}
    unknown = korzo.api("GET", f"/shops/{shop['id']}/unknown-codes", korzo.sign_in("shop")).ok
    assert [entry["code"] for entry in unknown["items"]] == [UNKNOWN_CODE]
    tap(page, "Remove")
    expect(page.locator("#scan-queue")).to_be_hidden()


def test_an_addition_whose_answer_is_lost_goes_in_once_and_holds_back_paying_until_that_is_known(korzo, phone):
    shop, page = demo_shop(korzo), phone("shopper", permissions=[])
    come_in(page, shop)

    def lose_the_answer(route):
        route.fetch(max_redirects=0)
        route.abort()

    page.route("**/shops/*/basket", lose_the_answer)
    page.route("**/basket/lines", lambda route: route.abort())
    type_code(page, BREAD_CODE)
    tap(page, "Add to basket")
    expect(page.locator("#scan-queue li")).to_contain_text(BREAD)
    page.goto("/basket")
    for other_way in ["Pay at the till", "Have it delivered"]:
        tap(page, other_way, "link")
    tap(page, "Pay €1.59")
    expect(page.get_by_role("alert")).to_contain_text("Some scans are not in the basket yet")

    page.unroute("**/basket/lines")
    expect(page.locator("#scan-queue")).to_be_hidden()
    assert quantities(korzo, shop) == {BREAD_CODE: 1}


def test_a_browser_that_cannot_read_barcodes_itself_keeps_a_picture(korzo, phone, camera):
    shop, page = demo_shop(korzo), phone("shopper")
    page.route("**/barcode-readings", lambda route: route.abort())
    camera.look_at(ean13(BREAD_CODE))
    come_in(page, shop)

    tap(page, "Keep a picture of the barcode")
    expect(page.locator("#scan-queue li")).to_contain_text("A picture of a barcode")
    page.goto("/basket")
    page.unroute("**/barcode-readings")

    expect(page.locator("#basket")).to_contain_text(BREAD)
    assert quantities(korzo, shop) == {BREAD_CODE: 1}


def test_loose_goods_are_found_by_name_and_weighed(korzo, phone):
    shop, token, page = demo_shop(korzo), korzo.sign_in("shop"), phone("shopper", permissions=[])
    products = f"/shops/{shop['id']}/products"
    plums = korzo.api("POST", products, token, {"name": "Šljive bistrice", "price": euros(380)}).ok["product"]
    assert korzo.api("PUT", f"{products}/{plums['id']}/details", token, {"isWeighed": True}).ok
    come_in(page, shop)

    tap(page, "Find it by name", "link")
    fill(page, query="sljive bis")
    tap(page, "Search")
    page.wait_for_url("**/goods?query=*")
    inspect(page, "find-by-name")
    tap(page, "Šljive bistrice", "link")
    fill(page, grams="0")
    inspect(page, "weighing")
    tap(page, "Add to basket")
    expect(error_of(page, "grams")).not_to_be_empty()
    fill(page, grams="0,575 kg")
    tap(page, "Add to basket")

    expect(page.locator("#basket-bar")).to_contain_text("1 item · €2.19")
