"""What the tests of a courier's pages share. The shop and the recipient act through the API."""

import struct
import zlib

from phones import IS_CONTROLLED, tap, until
from playwright.sync_api import expect

KEPT = "localStorage.getItem('korzo-courier-deliveries') ?? ''"
# Has the phone ask the server once more, and waits for that.
ROUND = """() => new Promise((resolve) => {
  document.addEventListener("synced", () => setTimeout(resolve), { once: true });
  dispatchEvent(new Event("online"));
})"""


class Shop:
    """The demo shop."""

    def __init__(self, korzo):
        self.korzo, self.token = korzo, korzo.sign_in("shop")
        self.details = korzo.own_shop(self.token)
        self.path = f"/shops/{self.details['id']}"

    def call(self, method, path, **fields):
        return self.korzo.api(method, path, self.token, json=fields if method != "GET" else None).ok

    def offer(self, description="Torta", **details):
        recipient = {"recipientName": "Đurđa Čačić", "address": "Kumičićeva 13, Rijeka", "phone": "091 555 0101"}
        made = self.call("POST", f"{self.path}/deliveries", description=description, **recipient | details)
        return Parcel(self, made)

    def give(self, *steps, **details):
        """A delivery that courier 1 has accepted."""
        parcel = self.offer(**details)
        courier = self.korzo.sign_in("courier1")
        for step in ["accept", *steps]:
            assert self.korzo.api("POST", f"{parcel.path}/{step}", courier, json={}).ok
        return parcel


class Parcel:
    def __init__(self, shop, made):
        self.shop, self.id, self.path = shop, made["id"], f"/deliveries/{made['id']}"
        self.page = f"/courier{self.path}"
        self.secret = made["trackingURL"].split("/")[-1]

    def now(self):
        return self.shop.call("GET", self.path)

    def tracking(self):
        return self.shop.korzo.api("GET", f"/tracking/{self.secret}").ok

    def reports(self):
        """The timeline after the acceptance."""
        return [it for it in self.now()["timeline"] if it["kind"] not in {"created", "offered", "accepted"}]

    def kinds(self):
        return [event["kind"] for event in self.reports()]

    def picture(self, event):
        cookie = {"Cookie": f"korzo_session={self.shop.token}"}
        return self.shop.korzo.request("GET", f"{self.path}/pictures/{event['picture']}", headers=cookie)


def ready_for_no_signal(phone, parcel, at=None):
    """Courier 1's phone, once it has kept the app and the delivery."""
    page = phone("courier1")
    page.goto(at or parcel.page)
    page.evaluate(IS_CONTROLLED)
    until(page, lambda: parcel.id in page.evaluate(KEPT))
    return page


def leave_offline(page, to):
    """Chromium gives a page that is being left its connection back, for long enough to send a report."""
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError('offline')) }")
    page.goto(to)


def reports_on(page, state=None):
    return page.locator(f".report[data-state={state}]" if state else ".report")


def pick_up(page):
    tap(page, "I have picked it up")
    expect(page.get_by_role("button", name="I have handed it over")).to_be_visible()
    # The form is busy until the page has scrolled to its top.
    expect(page.locator("form[data-report][aria-busy]")).to_have_count(0)


def pick_up_and_settle(page):
    """On a phone that hides its position. The answer and the warning move the page, and would make a tap miss."""
    pick_up(page)
    expect(reports_on(page)).to_have_count(0)
    expect(page.locator(".timeline")).to_contain_text("Picked up")
    expect(page.get_by_text("The recipient cannot see you coming")).to_be_visible()


def hand_over(page):
    tap(page, "I have handed it over")


def sign(page):
    pad = page.get_by_role("img", name="Signature")
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    page.mouse.move(box["x"] + 30, box["y"] + 60)
    page.mouse.down()
    for x, y in [(70, 20), (90, 80), (140, 30), (220, 70)]:
        page.mouse.move(box["x"] + x, box["y"] + y)
    page.mouse.up()


def take_photo(page, button, contents):
    with page.expect_file_chooser() as chooser:
        tap(page, button)
    chooser.value.set_files({"name": "photo.png", "mimeType": "image/png", "buffer": contents})


def photo(width, height):
    """A PNG of grey stripes."""

    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    lines = b"".join(b"\0" + bytes([line // 8 % 256]) * width for line in range(height))
    head = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(lines)) + chunk(b"IEND", b"")


def size_of_jpeg(data):
    height, width = struct.unpack_from(">HH", data, data.index(b"\xff\xc0\x00\x11") + 5)
    return width, height
