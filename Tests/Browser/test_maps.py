"""A map in a live region, on the recipient's page, with tiles from a stand-in."""

import io
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from inspection import inspect
from phones import Phones, tap
from PIL import Image
from playwright.sync_api import expect
from support.program import Korzo
from test_tracking import Parcel

CREDIT = "© <b>Tiles</b>"


class Tiles(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.referrers.append(self.headers["Referer"])
        picture = io.BytesIO()
        Image.new("RGB", (256, 256), "lightblue").save(picture, "PNG")
        self.send_response(200)
        self.end_headers()
        self.wfile.write(picture.getvalue())

    def log_message(self, *_):
        pass


@pytest.fixture
def tiles():
    with ThreadingHTTPServer(("127.0.0.1", 0), Tiles) as server:
        server.referrers, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
        yield server
        server.shutdown()


def test_a_map_keeps_its_view_and_tiles_while_the_courier_moves(browser, tiles):
    settings = [
        "--map-tiles",
        tiles.url + "/{z}/{x}/{y}.png",
        "--map-attribution",
        f"{CREDIT} https://tiles.test/terms",
    ]
    with Korzo("--demo", "--no-rate-limits", *settings) as korzo:
        phones, parcel, fetched = Phones(browser, korzo), Parcel(korzo), []
        page = phones()
        page.on("request", lambda sent: fetched.append(sent.url))
        page.goto(parcel.link)
        parcel.by_courier("accept", "pickup")
        expect(page.locator("#state")).to_contain_text("has your parcel")
        assert not any("leaflet" in url for url in fetched)

        parcel.move_courier(14.4540)
        expect(page.locator("korzo-map .leaflet-tile-loaded").first).to_be_attached()
        expect(page.get_by_role("link", name=CREDIT)).to_have_attribute("href", "https://tiles.test/terms")
        scale, courier = page.locator(".leaflet-control-scale-line"), page.locator("korzo-map .mark.courier")
        framed = scale.inner_text()
        tap(page, "Zoom out")
        expect(scale).not_to_have_text(framed)
        inspect(page, "map-with-tiles")
        zoomed_out, before = scale.inner_text(), courier.get_attribute("style")
        tile = page.locator("korzo-map img.leaflet-tile").last.element_handle()

        parcel.move_courier(14.4560)
        expect(courier).not_to_have_attribute("style", before)
        assert scale.inner_text() == zoomed_out and tile.evaluate("it => it.isConnected")
        expect(page.get_by_role("button", name="Zoom out")).to_be_focused()
        tap(page, "Show everything")
        expect(scale).not_to_have_text(zoomed_out)
        phones.close()
    assert set(tiles.referrers) == {korzo.url + "/"}
    assert [fault for fault in phones.faults if not fault.startswith(tiles.url)] == []
