"""The camera, and what is left when there is none."""

from phones import requests_to
from playwright.sync_api import expect
from town import BREAD, BREAD_CODE, UNKNOWN_CODE, come_in, demo_shop, drawn_barcode, type_code

# Debian's Chromium has no BarcodeDetector. This stand-in reports whatever `window.inView` holds.
DETECTOR = """
window.inView = []; window.frameCount = 0;
window.BarcodeDetector = class {
  static async getSupportedFormats() { return %s }
  async detect() { frameCount += 1; return inView.map((rawValue) => ({ rawValue })) }
}"""
WATCH = """async ([codes, frames]) => {
  inView = codes;
  for (const end = frameCount + frames; frameCount < end;) await new Promise((resolve) => setTimeout(resolve, 20));
}"""


def test_the_browsers_own_detector_is_used_and_a_code_counts_once_while_in_view(korzo, phone):
    page = phone("shopper")
    page.add_init_script(DETECTOR % '["ean_13", "ean_8", "qr_code"]')
    frames, scans = requests_to(page, "/barcode-readings"), requests_to(page, "/scan")
    come_in(page, demo_shop(korzo))

    for codes, count in [([BREAD_CODE], 3), ([], 1), ([BREAD_CODE], 3)]:
        page.evaluate(WATCH, [codes, count])
    expect(page.locator("#found")).to_contain_text(BREAD)
    expect(page.get_by_role("textbox")).to_be_empty()
    assert len(scans) == 1

    page.evaluate(WATCH, [[], 10])
    with page.expect_request(lambda request: request.url.endswith("/scan") and request.method == "POST"):
        page.evaluate(WATCH, [[BREAD_CODE], 1])
    assert frames == []


def test_frames_go_to_the_server_when_the_detector_lacks_a_format_and_again_after_a_busy_answer(korzo, phone, camera):
    page = phone("shopper")
    camera.look_at(drawn_barcode(page, BREAD_CODE))
    page.add_init_script(DETECTOR % '["qr_code"]')
    page.route("**/barcode-readings", lambda route: route.fulfill(status=429), times=2)
    come_in(page, demo_shop(korzo))
    expect(page.locator("#found")).to_contain_text(BREAD)
    assert page.evaluate("frameCount") == 0


def test_with_the_camera_blocked_codes_are_typed_and_the_shop_hears_of_an_unknown_one(korzo, phone):
    shop = demo_shop(korzo)
    keeper, page = phone("shop"), phone("shopper", permissions=[])
    keeper.goto(f"/shops/{shop['id']}/unknown-codes")
    come_in(page, shop)
    expect(page.get_by_text("The camera is blocked")).to_be_visible()
    expect(page.get_by_role("button", name="Turn on the camera")).to_be_visible()

    type_code(page, UNKNOWN_CODE)
    expect(page.locator("#found .callout")).to_be_visible()
    expect(page.get_by_role("textbox")).to_have_value(UNKNOWN_CODE)
    expect(keeper.get_by_role("link", name=UNKNOWN_CODE)).to_be_visible()
    type_code(page, BREAD_CODE)
    expect(page.locator("#found")).to_contain_text(BREAD)
    expect(page.get_by_role("textbox")).to_be_empty()


def test_a_shopper_whose_visit_has_ended_gets_a_working_door_scanner(korzo, phone):
    page = phone("shopper")
    come_in(page, demo_shop(korzo))
    assert korzo.api("DELETE", "/me/visit", korzo.sign_in("shopper")).status == 200
    type_code(page, BREAD_CODE)
    expect(page.get_by_role("heading", level=1)).to_have_text("Enter a shop")
    expect(page.locator("[data-status]")).to_contain_text("Point the camera at the QR code")
