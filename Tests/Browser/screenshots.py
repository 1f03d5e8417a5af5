"""Makes the manual's pictures: a purchase, and a few screens for each role. `scripts/screenshots` runs it."""

import re
import sys
import tempfile
from io import BytesIO
from pathlib import Path

import vault_steps
from browsers import chromium
from camera import HEIGHT, WIDTH, Camera, ean13
from phones import Phones, tap
from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import expect
from support.program import Korzo
from town import BREAD_CODE, CHEESE_CODE, COFFEE_CODE, come_in, demo_shop, put_in_basket

GAP, CORNER = 28, 36


def packet(barcode):
    """A drawn packet of coffee with a label on it."""
    frame = Image.new("RGB", (WIDTH, HEIGHT), "#5a3a28")
    label = ImageOps.expand(ean13(barcode).resize((375, 150)), (6, 22), "white").convert("RGBA")
    label = label.rotate(3, Image.Resampling.BICUBIC, expand=True)
    frame.paste(label, ((WIDTH - label.width) // 2, 105), label)
    return frame


def purchase(korzo, phone, camera):
    shop, page = demo_shop(korzo), phone("shopper")
    come_in(page, shop)
    for code in [BREAD_CODE, BREAD_CODE, CHEESE_CODE]:
        put_in_basket(page, code)
    camera.show(packet(COFFEE_CODE))
    expect(page.locator("#found .card")).to_be_visible()
    page.get_by_role("heading", level=1).tap()
    yield page
    tap(page, "Add to basket")
    tap(page, "4 items", "link")
    page.wait_for_url("/basket")
    yield page
    tap(page, "Pay")
    page.wait_for_url("/purchases/*")
    yield page
    keeper = phone("shop", color_scheme="dark")
    keeper.goto(f"/shops/{shop['id']}")
    yield keeper


def following(page, *trips):
    """Each trip begins on the home page, and follows the links whose addresses match its patterns."""
    for trip in trips:
        page.goto("/")
        for pattern in trip.split():
            addresses = page.locator("a[href]").evaluate_all("(links) => links.map((link) => link.pathname)")
            page.goto(next(address for address in addresses if re.fullmatch(pattern, address)))
        yield page


def tracking(phone):
    for locale in ["en-GB", "hr-HR"]:
        yield from following(phone(locale=locale), "/demo /track/.+")


def vault(page):
    page.goto("/vault")
    expect(page.locator("[data-do=skip]")).to_be_visible()
    yield page
    vault_steps.do(page, "skip")
    vault_steps.screen(page, "pattern")
    yield page
    vault_steps.choose_pattern(page)
    vault_steps.choose_answer(page)
    vault_steps.screen(page, "recovery-key")
    yield page


def strips(korzo, phone, camera):
    shop, mine = r"/shops/\w+", "/rides /rides/mine"
    booking = f"{mine} /bookings/.+"
    deliveries = f"{shop} .+/deliveries"
    trips = {
        "shopper": ("shopper", "", "/wallet", "/account /purchases /purchases/.+"),
        "shop-owner": ("shop", shop, f"{shop} .+/reports/sales", deliveries),
        "shop-staff": ("staff", shop, f"{shop} .+/exit", f"{deliveries} .+/deliveries/new"),
        "courier": ("courier1", "/courier", "/courier /courier/deliveries/.+", "/courier /courier/shops"),
        "driver": ("driver", "/rides /rides/new", mine, f"{mine} .+/drive"),
        "passenger": ("passenger", "/rides", booking, f"{booking} /tickets/.+"),
        "operator": ("admin", "/office", "/office /office/figures", "/office /office/books"),
    }
    for name, (login, *own) in trips.items():
        yield name, following(phone(login), *own)
    yield "recipient", tracking(phone)
    yield "vault-owner", vault(phone("shopper"))
    yield "purchase", purchase(korzo, phone, camera)


def side_by_side(pictures):
    width, height = pictures[0].size
    sheet = Image.new("RGB", (GAP + len(pictures) * (width + GAP), height + 2 * GAP), "#cfdedb")
    mask = Image.new("L", (width * 4, height * 4))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), CORNER * 4, fill=255)
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (GAP + index * (width + GAP), GAP), mask.reduce(4))
    return sheet


def picture_of(page):
    page.wait_for_timeout(500)  # For the camera and the map.
    return Image.open(BytesIO(page.screenshot()))


def main(output):
    with tempfile.TemporaryDirectory() as folder, Korzo("--demo", "--demo-history", "--no-rate-limits") as korzo:
        camera = Camera(Path(folder) / "camera.y4m")
        with chromium(camera) as browser:
            phones = Phones(browser, korzo, service_workers="allow", device_scale_factor=1.25)
            for name, screens in strips(korzo, phones, camera):
                sheet = side_by_side([picture_of(page) for page in screens])
                sheet = sheet.quantize(256, Image.Quantize.MAXCOVERAGE, 2, dither=Image.Dither.NONE)
                sheet.save(output / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
