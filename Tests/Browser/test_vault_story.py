"""The vault from end to end: the browser, the command line, and what the server is left holding."""

import base64
import hashlib
import io
from urllib.parse import quote

import pytest
import vault_gallery as gallery
from checkout import open_basket, pay_basket
from paired import in_page
from phones import tap
from PIL import Image
from playwright.sync_api import expect
from support.tickets import Booked
from support.vault_folder import Folder, files_in
from vault_steps import (
    ANSWER,
    OTHER_PATTERN,
    check,
    choose_pattern,
    device_code,
    draw,
    go_on,
    library,
    screen,
    set_up,
    unlock,
)

pytestmark = pytest.mark.whole_phone
ALBUM = "Tajni izlet na Vis"
SEEK = """(video) => new Promise((resolve) => {
  video.pause();
  video.onseeked = () => resolve([video.currentTime, video.readyState >= video.HAVE_CURRENT_DATA]);
  video.currentTime = 4;
})"""
WAITING = """
  const [{ token }] = await (await load("vault-keys-device")).allDevices();
  const answer = await fetch("/api/v1/vault/keepsakes", { headers: { Authorization: `Bearer ${token}` } });
  return (await answer.json()).items;
"""


def spellings(secret):
    """The ways in which bytes could lie in a database, a file or a log."""
    shifted = [base64.b64encode(secret[skipped:])[: (len(secret) - skipped) // 3 * 4] for skipped in range(3)]
    return [secret, secret.hex().encode(), quote(secret).encode(), *shifted]


def known_to_server(korzo, texts, contents=()):
    """Which of the texts, or of the files by a piece or a digest, are in the data folder or the log."""
    stored = files_in(korzo.data)
    everything = b"\n".join([korzo.log.encode(), *map(str.encode, stored), *stored.values()])
    secrets = [text.encode() for text in texts]
    for content in contents:
        digest = hashlib.sha256(content).digest()
        secrets += [content[len(content) // 2 :][:24], content[-48:-24], digest, hashlib.sha256(digest).digest()]
    return [secret for secret in secrets if any(spelling in everything for spelling in spellings(secret))]


def test_real_media_through_the_browser_and_the_command_line_unseen_by_the_server(korzo, phone, shared_data, tmp_path):
    media = files_in(shared_data / "vault" / "media")
    page = phone("shopper")
    key = set_up(page)
    gallery.new_album(page, ALBUM)
    gallery.enter(page, ALBUM)
    gallery.bring(page, [shared_data / "vault" / "media" / name for name in media])
    gallery.do(page, "up")
    gallery.do(page, "lock")

    for left in ["2 tries are left.", "1 try is left."]:
        draw(page, OTHER_PATTERN)
        expect(page.locator(".pattern-status")).to_have_text(f"Wrong pattern. {left}")
    draw(page, OTHER_PATTERN)
    expect(screen(page, "answer")).to_contain_text("Three wrong patterns")
    go_on(page, answer="  c\N{COMBINING CARON}UPA VI\N{NO-BREAK SPACE}medo ")
    choose_pattern(page, "2587")
    library(page)

    gallery.enter(page, ALBUM)
    gallery.tile(page, "flower.mp4").tap()
    video = page.locator("[data-part=stage] video")
    expect(video).to_have_js_property("videoWidth", 960)
    assert video.evaluate(SEEK) == [4, True]
    gallery.close_viewer(page)
    assert gallery.unzipped(gallery.downloaded(page, lambda: gallery.more(page, "exportAll"))) == media

    # A folder that has an item of its own joins, and each side opens what the other added.
    folder, typed = Folder(tmp_path / "computer"), gallery.photo("from the command line")
    folder.add({"Iz terminala.jpg": typed}, "--no-thumbnails")
    (tmp_path / "code").write_text(device_code(page))
    folder("sync", "--join", korzo.url, "--code-file", tmp_path / "code")
    expect(page.locator("#messages")).to_have_text("“korzo vault” can now open the vault.")
    assert folder.exported() == {f"{ALBUM}/{name}": content for name, content in media.items()} | {
        "Iz terminala.jpg": typed
    }
    unlock(page, "2587")
    gallery.tile(page, "Iz terminala.jpg").tap()
    expect(page.locator("[data-part=stage] img")).to_have_js_property("naturalWidth", 900)
    gallery.close_viewer(page)
    gallery.select(page, "Iz terminala.jpg")
    assert gallery.downloaded(page, lambda: gallery.do(page, "export")).path().read_bytes() == typed

    names = [*media, ALBUM, "Iz terminala", "video/mp4", key, ANSWER, "čupavimedo"]
    assert known_to_server(korzo, names, [*media.values(), typed]) == []
    assert sum(map(len, files_in(korzo.data).values())) > sum(map(len, media.values()))
    # The search can find: these are in the database and in the log.
    assert len(known_to_server(korzo, ["shopper@demo.test", "running at"])) == 2


def test_a_ticket_and_a_confirmation_are_saved_in_one_tap_even_before_set_up(korzo, phone):
    seat, page = Booked(korzo), phone("shopper")
    page.goto(seat.path)
    check(page, "ticket")
    tap(page, "Save to the vault")
    expect(page.locator("#messages")).to_have_text("Done. It goes into your vault when you next unlock it.")
    expect(page).to_have_url(seat.path)
    open_basket(page, korzo)
    pay_basket(page)
    tap(page, "Save to the vault")
    expect(page.locator("#messages")).to_contain_text("It goes into your vault")
    # This is no page, and it never ends.
    assert korzo.api("POST", "/me/vault/keepsakes", seat.rider, {"link": "/events"}).status == 200

    set_up(page)
    news = ["Saved to the vault: Ticket Karlovac", "Saved to the vault: Confirmation", "no longer there"]
    expect(page.locator("#messages .callout")).to_contain_text(news)
    pictures = gallery.unzipped(gallery.downloaded(page, lambda: gallery.more(page, "exportAll")))
    confirmation, ticket = (pictures[name] for name in sorted(pictures))
    assert korzo.api("POST", "/barcode-readings", seat.driver, body=ticket).ok["codes"] == [seat.code]
    darkest, lightest = Image.open(io.BytesIO(confirmation)).convert("L").getextrema()
    assert darkest < 50 and lightest > 240
    assert known_to_server(korzo, pictures, pictures.values()) == []
    assert in_page(page, WAITING) == []
