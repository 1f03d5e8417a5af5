"""The vault's camera, of whose photos and videos the page has the only copy."""

import io
import re

import pytest
import vault_steps
from PIL import Image
from playwright.sync_api import expect
from vault_gallery import OpenLibrary, answer, close_viewer, do, downloaded, part, photo, refusing, tiles, told

pytestmark = pytest.mark.whole_phone
ASKS_BEFORE_LEAVING = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
COUNT_BLOBS = """() => {
  window.blobsMade = 0;
  for (const kind of ["Blob", "File"]) {
    window[kind] = new Proxy(window[kind], { construct: (real, parts) => (blobsMade++, new real(...parts)) });
  }
  const start = MediaRecorder.prototype.start;
  MediaRecorder.prototype.start = function (slice) { start.call(this, window.slice = slice); };
}"""


def film(page):
    """Starts recording, and waits until there is something."""
    part(page, "record").tap()
    expect(part(page, "cameraRemark")).to_contain_text("Recording: 0:")
    expect(part(page, "cameraRemark")).not_to_contain_text(re.compile("0:0[01]"))


def test_the_camera_puts_a_photo_and_a_video_straight_into_the_vault(korzo, phone, camera):
    page, other = OpenLibrary(korzo, phone("shopper", permissions=["camera"]))
    camera.show(Image.open(io.BytesIO(photo(size=(640, 480)))))
    page.evaluate(COUNT_BLOBS)
    do(page, "camera")
    part(page, "shutter").tap()
    expect(part(page, "cameraRemark")).to_have_text("Saved to the vault: 1")
    [name] = other.names()
    assert Image.open(io.BytesIO(other.read(name))).convert("RGB").getpixel((100, 100))[0] > 200
    film(page)
    part(page, "record").tap()
    expect(part(page, "cameraRemark")).to_have_text("Saved to the vault: 2")
    track = part(page, "viewfinder").evaluate_handle("(video) => video.srcObject.getTracks()[0]")
    close_viewer(page)
    expect(part(page, "viewfinder")).to_have_js_property("srcObject", None)
    assert track.evaluate("(track) => track.readyState") == "ended"
    tiles(page).first.tap()
    expect(page.locator("[data-part=stage] video")).to_have_js_property("videoWidth", 640)
    part(page, "next").tap()
    expect(part(page, "stage").get_by_alt_text(name)).to_have_js_property("naturalWidth", 640)
    close_viewer(page)
    expect(tiles(page).locator("img")).to_have_count(2)
    # A browser may write a Blob to its disk, so the page made none of what it took and showed.
    assert page.evaluate("[blobsMade, slice]") == [0, 1000]

    page.context.clear_permissions()
    do(page, "camera")
    expect(part(page, "cameraRemark")).to_contain_text("The camera is not allowed here")
    with page.expect_file_chooser() as chooser:
        part(page, "shutter").tap()
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": photo()})
    expect(part(page, "cameraRemark")).to_have_text("Saved to the vault: 1")


def test_a_photo_that_is_refused_stays_until_it_goes_in_or_is_discarded(open_vault):
    page, other = open_vault
    card = part(page, "camera").locator("[data-part=unsaved]")
    refusing(page, "**/vault/blobs", 409, "overQuota")
    do(page, "camera")
    part(page, "shutter").tap()
    expect(card).to_contain_text("Not in the vault yet: 1")
    expect(card).to_contain_text("overQuota")
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    saved = downloaded(page, lambda: do(page, "saveCaptures"))
    close_viewer(page)

    # An export is no leaving, and the lock loses nothing.
    other.add("note", b"note")
    do(page, "lock")
    vault_steps.screen(page, "unlock")
    assert page.evaluate(ASKS_BEFORE_LEAVING)
    vault_steps.draw(page, vault_steps.PATTERN)
    card = part(page, "unsaved").first
    expect(card).to_contain_text("overQuota")
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))
    tiles(page).tap()
    assert (downloaded(page, lambda: do(page, "export")).path().read_bytes(), questions) == (b"note", [])
    close_viewer(page)

    page.unroute("**/vault/blobs")
    refusing(page, "**/parts/0", 503, "unavailable")
    do(page, "retryCaptures")
    expect(card).to_contain_text("The server cannot take it right now.")
    page.unroute("**/parts/0")
    expect(tiles(page)).to_have_count(2)
    told(page, "Added: 1")
    assert other.read(saved.suggested_filename) == saved.path().read_bytes()
    assert not page.evaluate(ASKS_BEFORE_LEAVING)

    refusing(page, "**/vault/searches", 409, "conflict")
    do(page, "camera")
    part(page, "shutter").tap()
    expect(part(page, "unsaved").last).to_be_visible()
    do(page, "discardCaptures")
    answer(page, "yes")
    expect(part(page, "unsaved").last).to_be_hidden()
    assert not page.evaluate(ASKS_BEFORE_LEAVING)


def test_a_recording_that_the_lock_ends_goes_in_at_the_next_unlock(open_vault):
    page, other = open_vault
    do(page, "camera")
    film(page)
    assert page.evaluate(ASKS_BEFORE_LEAVING)
    page.evaluate("dispatchEvent(new Event('pagehide'))")
    vault_steps.screen(page, "unlock")
    assert page.evaluate(ASKS_BEFORE_LEAVING)
    assert other.names() == []
    vault_steps.draw(page, vault_steps.PATTERN)
    tiles(page).tap()
    expect(page.locator("[data-part=stage] video")).to_have_js_property("ended", True)
