"""Albums, selecting, the bin, the viewer and the menu under a held finger."""

import re

import pytest
from playwright.sync_api import expect
from support.vault_peer import new_id
from vault_gallery import (
    Fingers,
    album,
    answer,
    arrived,
    close_viewer,
    do,
    enter,
    more,
    move_to,
    new_album,
    part,
    photo,
    select,
    tile,
    tiles,
    told,
    video,
)

pytestmark = pytest.mark.whole_phone


def test_albums_are_made_nested_renamed_covered_deleted_and_restored(open_vault):
    page, other = open_vault
    ids = {
        name: other.add(name, photo(name), thumbnail=photo(size=(side, side)))
        for name, side in [("a", 40), ("b", 50), ("c", 60)]
    }
    open_vault.reopen()
    do(page, "newAlbum")
    part(page, "saveName").tap()
    expect(part(page, "albumNameError")).to_have_text("Fill this in.")
    answer(page, "")
    new_album(page, "  <b>Sea</b>   2026 ")
    new_album(page, "Islands")
    select(page, "a", "b")
    do(page, "move")
    move_to(page, "Islands")
    told(page, "Moved: 2")
    expect(tiles(page)).to_have_count(1)
    expect(album(page, "Islands").locator("img")).to_have_js_property("naturalWidth", 50)

    enter(page, "Islands")
    tile(page, "a").tap()
    do(page, "cover")
    told(page, "This is now the album's cover.")
    close_viewer(page)
    more(page, "renameAlbum")
    part(page, "albumName").fill("Vis")
    part(page, "albumName").press("Enter")
    arrived(page, "Vis")
    more(page, "moveAlbum")
    move_to(page, "<b>Sea")
    told(page, "Moved: 1")
    do(page, "up")
    arrived(page, "<b>Sea</b> 2026")
    expect(album(page, "Vis").locator("img")).to_have_js_property("naturalWidth", 40)
    assert other.record("Vis")["cover"] == ids["a"]
    more(page, "moveAlbum")
    expect(part(page, "nowhere")).to_be_visible()
    answer(page, "")

    more(page, "deleteAlbum")
    answer(page, "yes")
    told(page, "Moved to the bin: 4")
    expect(page.locator(".library-album")).to_have_count(0)
    tile(page, "c").tap()
    do(page, "delete")
    expect(page.get_by_text("Your vault is empty")).to_be_visible()
    told(page, "Moved to the bin: 1")
    more(page, "bin")
    expect(tiles(page)).to_have_count(5)
    select(page, "<b>Sea</b> 2026")
    do(page, "restore")
    told(page, "Restored: 4")
    select(page, "c")
    do(page, "purge")
    answer(page, "yes")
    expect(page.get_by_text("The bin is empty")).to_be_visible()
    assert other.names() == ["<b>Sea</b> 2026", "Vis", "a", "b"]
    page.go_back()
    enter(page, "<b>Sea</b> 2026")
    enter(page, "Vis")
    expect(tiles(page)).to_have_count(2)


def test_edits_on_two_devices_lose_nothing_and_no_album_or_item_goes_missing(open_vault):
    page, other = open_vault
    ring = [new_id(), new_id()]
    other.album("Ring 1", id=ring[0], album=ring[1])
    other.album("Ring 2", id=ring[1], album=ring[0])
    other.album("Orphan", album=new_id())
    for name in ["renamed", "binned", "edited"]:
        other.add(name, name.encode(), album=new_id(), stars=5)
    open_vault.reopen()
    expect(page.locator(".library-album strong")).to_have_text(["Orphan", "Ring 1", "Ring 2"])
    expect(tiles(page)).to_have_count(3)

    other.edit("renamed", name="new name")
    other.edit("binned", deletedAt="2026-01-01T00:00:00Z")
    select(page, "renamed", "binned")
    do(page, "move")
    move_to(page, "Ring 1")
    told(page, "Moved: 2")
    for name in ["new name", "binned"]:
        assert {"album": ring[0], "deletedAt": None, "stars": 5}.items() <= other.record(name).items()
    other.edit("edited", name="wanted")
    select(page, "edited")
    do(page, "delete")
    told(page, "Moved to the bin: 0")
    expect(tile(page, "wanted")).to_be_visible()
    other.edit("wanted", stars={"of": 5, "given": 4})
    select(page, "wanted")
    do(page, "delete")
    arrived(page, "Vault")
    told(page, "Moved to the bin: 0")
    other.edit("wanted", stars={"given": 4, "of": 5}, seenAt=None)  # The same, written another way.
    select(page, "wanted")
    do(page, "delete")
    told(page, "Moved to the bin: 1")
    enter(page, "Orphan")
    other.edit("Orphan", name="Theirs")
    more(page, "renameAlbum")
    part(page, "albumName").fill("Ours")
    part(page, "saveName").tap()
    arrived(page, "Ours")
    assert other.record("Ours")["otherNames"] == ["Theirs"]


def test_a_long_album_keeps_few_tiles_and_all_of_it_can_be_selected(open_vault):
    page, other = open_vault
    other.add_many([(f"{number}", str(number).encode()) for number in range(230)])
    open_vault.reopen()
    expect(tiles(page).first).to_have_accessible_name("229")
    assert tiles(page).count() < 40
    do(page, "select")
    do(page, "selectAll")
    arrived(page, "Selected: 230")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(tiles(page).last).to_have_accessible_name("0")
    assert tiles(page).count() < 40
    tile(page, "0").tap()
    do(page, "delete")
    told(page, "Moved to the bin: 229")
    expect(tiles(page)).to_have_count(1)
    more(page, "bin")
    expect(tiles(page).first).to_have_accessible_name("1")
    page.evaluate("new ResizeObserver(() => scrollTo(0, document.body.scrollHeight)).observe(document.body)")
    expect(tile(page, "229")).to_be_visible()


def test_the_viewer_swipes_and_zooms_and_a_video_seeks_without_being_fetched_whole(open_vault, tmp_path):
    page, other = open_vault
    film = video(tmp_path / "film.mp4", 40).read_bytes()
    other.add("film.mp4", film, type="video/mp4", thumbnail=photo())
    for name in ["second", "first"]:
        other.add(name, photo(name, orientation=6), type="image/jpeg", thumbnail=photo(size=(90, 60)))
    open_vault.reopen()
    fingers, name, stage = Fingers(page), part(page, "viewerName"), part(page, "stage")
    tile(page, "first").tap()
    expect(stage.locator("img")).to_have_js_property("naturalWidth", 900)
    fingers.drag((300, 300), (100, 300))
    expect(name).to_have_text("second")
    expect(stage.locator("img")).to_have_js_property("naturalWidth", 900)
    fingers.down((170, 300), (220, 300))
    fingers.move((145, 300), (245, 300))
    fingers.lift()
    expect(stage.locator("img")).to_have_css("scale", "2")
    fingers.drag((300, 300), (150, 300))
    expect(stage.locator("img")).to_have_css("translate", re.compile(r"^-1(49|50)[.p]"))
    expect(name).to_have_text("second")
    part(page, "zoom").tap()
    expect(stage.locator("img")).to_have_css("scale", "1")
    page.keyboard.press("ArrowLeft")
    expect(name).to_have_text("first")
    fingers.drag((200, 200), (200, 500))
    expect(tile(page, "first")).to_be_focused()

    # The middle of the film never arrives, so a player that needed it would never get to the end.
    def withhold_middle(route):
        first, last = map(int, re.findall(r"\d+", route.request.headers["range"]))
        if last < len(film) * 0.3 or first > len(film) * 0.7:
            route.continue_()

    page.route("**/content", withhold_middle)
    tile(page, "film.mp4").tap()
    player = stage.locator("video")
    expect(player).to_have_js_property("duration", 40)
    expect(player).not_to_have_js_property("currentTime", 0)
    player.evaluate("(video) => { video.currentTime = 39; }")
    expect(player).to_have_js_property("ended", True)
    page.unroute_all(behavior="ignoreErrors")


def test_a_held_finger_opens_the_main_menu_and_letting_go_chooses(open_vault):
    page, other = open_vault
    other.add_many([(f"{number}", str(number).encode()) for number in range(30)])
    open_vault.reopen()
    expect(tiles(page).first).to_be_visible()
    fingers, menu = Fingers(page), part(page, "heldMenu")

    def hold_and_choose(spot, choice):
        fingers.down(spot)
        expect(menu).to_be_visible()
        box = menu.locator(f"[data-choice={choice}] .disc").bounding_box()
        fingers.move((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
        expect(menu.locator("[data-aimed]")).to_have_attribute("data-choice", choice)
        fingers.lift()

    fingers.down((200, 400))
    expect(menu.locator("> div")).to_have_text(["Import", "Camera", "New album", "Settings"])
    expect(menu).to_be_visible()
    fingers.lift()
    expect(menu).to_be_hidden()
    with page.expect_file_chooser():
        hold_and_choose((200, 400), "import")
    hold_and_choose((20, 90), "newAlbum")
    expect(part(page, "albumName")).to_be_focused()
    answer(page, "")
    assert page.evaluate("scrollY") == 0
    hold_and_choose((370, 700), "settings")
    expect(page.locator(".library")).to_be_hidden()


def test_the_library_says_when_the_phone_is_offline(open_vault):
    page, _ = open_vault
    notice = page.get_by_text("You are offline")
    page.context.set_offline(True)
    expect(notice).to_be_in_viewport()
    expect(page.locator(".top h1")).to_be_hidden()
    page.context.set_offline(False)
    expect(notice).to_be_hidden()
