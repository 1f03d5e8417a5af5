"""Bringing files into the vault. What the browser wrote is read back by another device, with Tink."""

import io

import pytest
import vault_steps
from PIL import Image
from playwright.sync_api import expect
from support.vault_peer import digest
from vault_gallery import (
    CORNERS,
    bring,
    close_viewer,
    do,
    downloaded,
    enter,
    holding,
    noise,
    part,
    photo,
    pick,
    tile,
    tiles,
    told,
    video,
    write,
)

pytestmark = pytest.mark.whole_phone
MIB = 2**20


def assert_upright(jpeg):
    picture = Image.open(io.BytesIO(jpeg))
    assert (picture.format, picture.size) == ("JPEG", (512, 341))
    for spot, colour in zip([(128, 85), (384, 85), (128, 255), (384, 255)], CORNERS, strict=True):
        assert picture.getpixel(spot) == pytest.approx(colour, abs=12)


def test_photos_arrive_upright_a_known_file_is_skipped_and_a_bad_one_does_not_stop_the_rest(open_vault, tmp_path):
    page, other = open_vault
    files = {f"{turn}.jpg": photo(orientation=turn) for turn in range(1, 9)}
    files |= {"empty": b"", "torn.jpg": b"not a picture", "clip.mp4": video(tmp_path / "v.mp4", 1).read_bytes()}
    paths = write(tmp_path, {"first": b"first", "gone.jpg": photo("gone"), **files, "copy.jpg": files["1.jpg"]})
    held = holding(page, "**/blobs/*/parts/0")
    pick(page, paths)
    route = held()
    told(page, "File 1 of 14")
    paths[1].unlink()
    route.continue_()

    told(page, "Added: 12 · Already in the vault: 1 · Not added: 1")
    expect(part(page, "jobFaults")).to_contain_text("gone.jpg The file could not be read")
    expect(part(page, "jobDetail")).to_contain_text("still in your gallery. Not all of them are in the vault.")
    expect(tiles(page)).to_have_count(12)
    expect(tiles(page).locator("img")).to_have_count(9)
    for name, content in files.items():
        assert (other.read(name), other.record(name)["digest"]) == (content, digest(content))
    for turn in range(1, 9):
        assert_upright(other.read(f"{turn}.jpg", "thumbnail"))
    assert len(Image.open(io.BytesIO(other.read("clip.mp4", "thumbnail"))).getcolors(MIB)) > 100
    assert other.record("torn.jpg")["thumbnail"] is None

    folder = {"Trip/a.jpg": photo("a"), "Trip/Day 1/b.jpg": photo("b"), "Trip/Day 1/c.jpg": photo("c")}
    write(tmp_path, folder)
    pick(page, tmp_path / "Trip")
    told(page, "Added: 3")
    expect(part(page, "jobDetail")).to_contain_text("The originals are still in your gallery. Delete them there")
    write(tmp_path, {"Trip/Day 1/d.jpg": photo("d")})
    bring(page, tmp_path / "Trip", "Added: 1 · Already in the vault: 3")
    enter(page, "Trip")
    expect(tiles(page)).to_have_count(1)
    enter(page, "Day 1")
    expect(tiles(page)).to_have_count(3)


def test_an_import_outlasts_a_lost_connection_and_the_lock_and_a_cancelled_one_leaves_nothing(open_vault, tmp_path):
    page, other = open_vault
    files = {"large": noise(9 * MIB), "changing": noise(10 * MIB), "small": b"small"}
    large, changing, small = write(tmp_path, files)
    held = holding(page, "**/blobs/*/parts/0")
    pick(page, [changing, small])
    held()
    told(page, "File 1 of 2")
    part(page, "jobCancel").tap()
    told(page, "Cancelled · Added: 0")
    held = holding(page, "**/blobs/*/parts/0")
    pick(page, [changing])
    route = held()
    changing.write_bytes(bytes(10 * MIB))
    route.continue_()
    told(page, "Added: 0 · Not added: 1")
    assert (other.names(), other.used()) == ([], 0)

    held = holding(page, "**/blobs/*/parts/0")
    pick(page, [large])
    held()
    do(page, "lock")
    sent = []
    page.on("request", lambda request: "/parts/" in request.url and sent.append(request.url[-1]))
    page.route("**/parts/1", lambda route: route.abort())
    vault_steps.screen(page, "unlock")
    vault_steps.draw(page, vault_steps.PATTERN)
    expect(part(page, "jobDetail")).to_have_text("No connection. It goes on when you have a signal.")
    page.unroute("**/parts/1")
    told(page, "Added: 1")
    assert (sent[0], set(sent[1:-1]), sent[-1]) == ("0", {"1"}, "2")
    assert (other.read("large"), other.record("large")["digest"]) == (files["large"], digest(files["large"]))
    assert other.used() < 10 * MIB


def test_short_reads_are_exported_whole_and_a_blank_canvas_gives_a_placeholder_that_is_repaired(open_vault, tmp_path):
    page, other = open_vault
    page.evaluate("""() => {
      const read = Blob.prototype.arrayBuffer;
      Blob.prototype.arrayBuffer = function () { return read.call(this.slice(0, 70_001)); };
      CanvasRenderingContext2D.prototype.drawImage = () => {};
    }""")
    content = noise(5 * MIB)
    bring(page, write(tmp_path, {"trickle": content, "blank.jpg": photo(orientation=6)}))
    expect(tile(page, "blank.jpg").get_by_text("blank.jpg")).to_be_visible()
    assert other.record("blank.jpg")["thumbnail"] is None
    tile(page, "trickle").tap()
    assert downloaded(page, lambda: do(page, "export")).path().read_bytes() == content
    close_viewer(page)

    other.add("clip.mp4", video(tmp_path / "v.mp4", 1).read_bytes(), type="video/mp4")
    open_vault.unlock()
    expect(tiles(page).locator("img")).to_have_count(2)
    assert_upright(other.read("blank.jpg", "thumbnail"))
