"""axe on each screen of the library, on the narrowest phone."""

import pytest
import vault_steps
from inspection import LOOKS, NARROW
from playwright.sync_api import expect
from vault_gallery import (
    OpenLibrary,
    answer,
    close_viewer,
    do,
    enter,
    more,
    part,
    photo,
    pick,
    refusing,
    select,
    tile,
    write,
)

pytestmark = pytest.mark.whole_phone


@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
def test_axe_finds_nothing_in_the_library(korzo, phone, look, tmp_path):
    page, other = library = OpenLibrary(korzo, phone("shopper", **NARROW, **look))

    def check(name):
        vault_steps.check(page, f"library-{name}")

    expect(page.locator(".library .empty:visible")).to_be_visible()
    check("empty")
    trip = other.album("Ljetovanje na Visu s cijelom obitelji")
    other.add("inside.jpg", photo(), type="image/jpeg", thumbnail=photo(), album=trip)
    other.add("binned", b"binned", deletedAt="2026-01-01T00:00:00Z")
    library.reopen()
    refusing(page, "**/vault/blobs", 409, "overQuota", times=1)
    pick(page, write(tmp_path, {"refused": b"refused", "a.jpg": photo("a"), "Ugovor o najmu stana.pdf": b"pdf"}))
    expect(part(page, "jobFaults")).to_be_visible()
    check("imported")
    part(page, "jobClose").tap()
    select(page, "a.jpg")
    check("selecting")
    do(page, "move")
    expect(part(page, "destinations")).to_be_visible()
    check("move")
    answer(page, "")
    do(page, "stopSelecting")
    do(page, "newAlbum")
    part(page, "saveName").tap()
    expect(part(page, "albumNameError")).not_to_be_empty()
    check("name")
    answer(page, "")
    do(page, "camera")
    expect(part(page, "shutter")).to_be_enabled()
    check("camera")
    refusing(page, "**/vault/blobs", 409, "overQuota", times=1)
    part(page, "shutter").tap()
    expect(part(page, "unsaved").last).to_be_visible()
    check("camera-unsaved")
    close_viewer(page)
    check("unsaved")
    do(page, "discardCaptures")
    answer(page, "yes")
    enter(page, "Ljetovanje na Visu s cijelom obitelji")
    tile(page, "inside.jpg").tap()
    expect(part(page, "stage").get_by_alt_text("inside.jpg")).to_be_visible()
    check("viewer")
    close_viewer(page)
    do(page, "more")
    expect(page.locator(".library-sheet [data-answer=renameAlbum]")).to_be_visible()
    check("more")
    answer(page, "")
    do(page, "up")
    more(page, "bin")
    expect(tile(page, "binned")).to_be_visible()
    check("bin")
