"""Taking files out of the vault, and what must never come out of it."""

import pytest
from playwright.sync_api import expect
from vault_gallery import (
    bring,
    close_viewer,
    do,
    downloaded,
    more,
    noise,
    part,
    photo,
    select,
    tile,
    told,
    unzipped,
    video,
    write,
)

pytestmark = pytest.mark.whole_phone
MIB = 2**20


def test_one_file_many_and_everything_come_out_the_same_under_names_that_are_safe(open_vault):
    page, other = open_vault
    large = noise(7 * MIB)
    outer = other.album("../Ljeto")
    other.album("Empty", album=outer)
    other.add("čaša (1)'s.bin", large)
    names = ["../../etc/passwd", "C:\\x", "..", "a.jpg", "A.JPG", "a.jpg", "", "nul.txt", "Empty", "ž" * 300 + ".png"]
    for number, name in enumerate(names):
        other.add(name, b"x" * number, album=outer)
    other.add("binned", b"binned", deletedAt="2026-01-01T00:00:00Z")
    other.add("note.txt", b"note")
    open_vault.reopen()

    select(page, "čaša (1)'s.bin")
    one = downloaded(page, lambda: do(page, "export"))
    assert (one.suggested_filename, one.path().read_bytes()) == ("čaša (1)'s.bin", large)
    told(page, "Exported: 1")
    select(page, "čaša (1)'s.bin", "note.txt")
    top = {"čaša (1)'s.bin": large, "note.txt": b"note"}
    assert unzipped(downloaded(page, lambda: do(page, "export"))) == top
    told(page, "Exported: 2")
    everything = downloaded(page, lambda: more(page, "exportAll"))
    safe = ["__.._etc_passwd", "C__x", "_", "a.jpg", "A (2).JPG", "a (3).jpg", "_ (2)", "_nul.txt", "Empty (2)"]
    inside = {f"__Ljeto/{name}": b"x" * number for number, name in enumerate([*safe, "ž" * 100 + ".png"])}
    assert everything.suggested_filename == "Vault.zip"
    assert unzipped(everything) == top | inside | {"__Ljeto/": b"", "__Ljeto/Empty/": b""}
    told(page, "Exported: 12")


def test_an_interrupted_export_leaves_no_file_and_a_damaged_one_is_named_while_the_rest_opens(open_vault):
    page, other = open_vault
    large = noise(7 * MIB)
    other.add("large", large)
    open_vault.reopen()

    def withhold_end(route):
        if not route.request.headers["range"].startswith("bytes=6"):
            route.continue_()

    page.route("**/content", withhold_end)
    for interrupt in [lambda: part(page, "jobCancel").tap(), lambda: do(page, "lock")]:
        select(page, "large")
        with page.expect_request(lambda request: request.headers.get("range", "").startswith("bytes=6")):
            download = downloaded(page, lambda: do(page, "export"))
        interrupt()
        assert download.failure()
    page.unroute_all(behavior="ignoreErrors")

    other.add("rotten.jpg", noise(6 * MIB), type="image/jpeg", thumbnail=photo(), flipping=5 * MIB)
    other.add("unreadable", b"unreadable", spoiling_record=True)
    other.add("sound", b"sound")
    open_vault.unlock()
    tile(page, "rotten.jpg").tap()
    expect(part(page, "viewerRemark")).to_have_text("This file is damaged.")
    assert downloaded(page, lambda: do(page, "export")).failure()
    told(page, "Nothing was exported")
    close_viewer(page)
    assert unzipped(downloaded(page, lambda: more(page, "exportAll"))) == {"large": large, "sound": b"sound"}
    told(page, "Exported: 2 · Left out: 2")
    expect(part(page, "jobFaults").locator("strong")).to_have_text(["rotten.jpg", "Damaged item"])
    select(page, "Damaged item")
    do(page, "delete")
    told(page, "Moved to the bin: 1")


def test_html_and_svg_never_run_and_what_is_decrypted_is_no_document_and_ends_with_the_lock(open_vault, tmp_path):
    page, other = open_vault
    script = "<script>localStorage.ran = 1</script>"
    files = {
        "page.html": script.encode(),
        "drawing.svg": f'<svg xmlns="http://www.w3.org/2000/svg">{script}</svg>'.encode(),
    }
    other.add("disguised.jpg", files["drawing.svg"] + b" ", type="image/jpeg")
    other.add("clip.mp4", video(tmp_path / "v.mp4", 1).read_bytes(), type="video/html", thumbnail=photo())
    open_vault.reopen()
    bring(page, write(tmp_path, files))
    for name in [*files, "disguised.jpg"]:
        tile(page, name).tap()
        expect(part(page, "viewerRemark")).to_contain_text("This browser cannot show this file")
        expect(part(page, "stage")).to_be_empty()
        assert downloaded(page, lambda: do(page, "export")).path().read_bytes().strip() in files.values()
        told(page, "Exported: 1")
        close_viewer(page)

    tile(page, "clip.mp4").tap()
    expect(part(page, "stage").locator("video")).to_have_js_property("duration", 1)
    address = part(page, "stage").locator("video").get_attribute("src")
    ask = "(address) => fetch(address).then((it) => ({ status: it.status, ...Object.fromEntries(it.headers) }))"
    expected = {
        "status": 200,
        "cache-control": "no-store",
        "content-type": "video/mp4",
        "x-content-type-options": "nosniff",
    }
    assert expected.items() <= page.evaluate(ask, address).items()
    with page.expect_response(lambda it: it.request.is_navigation_request()) as opened:
        page.evaluate("(address) => location.assign(address)", address)
    assert opened.value.status == 204
    page.evaluate("dispatchEvent(new Event('pagehide'))")
    expect(page.locator(".library")).to_have_count(0)
    assert page.evaluate(ask, address)["status"] == 404
    assert page.evaluate("localStorage.ran") is None
    assert "clip.mp4" not in page.content()
