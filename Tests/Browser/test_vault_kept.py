"""Albums that are kept on the phone, and what else of the vault the browser's folder holds."""

import shutil

import pytest
import vault_steps
from playwright.sync_api import expect
from vault_gallery import (
    OpenLibrary,
    album,
    arrived,
    bring,
    close_viewer,
    do,
    downloaded,
    enter,
    more,
    new_album,
    noise,
    part,
    photo,
    select,
    tile,
    tiles,
    told,
    unzipped,
    video,
    write,
)
from vault_other_device import OtherDevice

pytestmark = pytest.mark.whole_phone
PARTS_KEPT = """() => new Promise((resolve) => indexedDB.open("korzo-vault-kept").onsuccess = ({ target }) =>
  target.result.transaction("parts").objectStore("parts").count().onsuccess = ({ target }) => resolve(target.result))"""


def test_a_kept_album_follows_changes_and_opens_with_no_server(korzo, open_vault, tmp_path):
    page, other = open_vault
    film, large = video(tmp_path / "film.mp4", 1).read_bytes(), noise(9 * 2**20)
    trip = other.album("Trip")
    other.add("large", large, album=other.album("Inside", album=trip))
    other.add("film.mp4", film, type="video/mp4", thumbnail=photo(), album=trip)
    other.add("unwanted", b"unwanted", album=trip)
    other.add("elsewhere", b"elsewhere", album=other.album("Not kept"))
    open_vault.reopen()
    enter(page, "Trip")
    more(page, "keep")
    told(page, "The album is kept on this device.")
    select(page, "unwanted")
    do(page, "delete")
    told(page, "Moved to the bin: 1")
    bring(page, write(tmp_path, {"later.jpg": photo("later")}))
    do(page, "up")
    expect(album(page, "Trip")).to_contain_text("Kept on this device")

    korzo.stop()
    page.goto("/")
    page.get_by_role("link", name="Vault").tap()
    vault_steps.screen(page, "ways")
    page.goto("/vault")
    vault_steps.use_recovery_key(page, open_vault.recovery_key)
    expect(page.locator(".library-album strong")).to_have_text(["Trip"])
    expect(page.locator(".library [data-do=import]")).to_be_hidden()
    enter(page, "Trip")
    expect(tiles(page).locator("img")).to_have_count(2)
    tile(page, "later.jpg").tap()
    expect(part(page, "stage").locator("img")).to_have_js_property("naturalWidth", 900)
    part(page, "next").tap()
    expect(part(page, "stage").locator("video")).to_have_js_property("ended", True)
    close_viewer(page)
    kept = {"Inside/": b"", "Inside/large": large, "film.mp4": film, "later.jpg": photo("later")}
    assert unzipped(downloaded(page, lambda: more(page, "exportAll"))) == kept
    told(page, "Exported: 3")
    assert page.evaluate(PARTS_KEPT) == 7
    more(page, "stopKeeping")
    told(page, "This is not kept on this device.")
    arrived(page, "Vault")
    assert page.evaluate(PARTS_KEPT) == 0


def keep_trip(library):
    trip = library.other.album("Trip")
    library.other.add("early.jpg", photo("early"), type="image/jpeg", thumbnail=photo(), album=trip)
    library.reopen()
    keep(library.page, "Trip")
    return trip


def keep(page, name):
    enter(page, name)
    more(page, "keep")
    told(page, "The album is kept on this device.")
    do(page, "up")
    arrived(page, "Vault")


def back_up(korzo, backup):
    korzo.stop()
    shutil.copytree(korzo.data, backup)
    korzo.start()


def restore(korzo, backup):
    korzo.stop()
    shutil.rmtree(korzo.data)
    shutil.copytree(backup, korzo.data)
    korzo.start()


def what_is_kept(library):
    library.page.goto("/vault/offline")
    vault_steps.use_recovery_key(library.page, library.recovery_key)
    arrived(library.page, "Vault")
    exported = unzipped(downloaded(library.page, lambda: more(library.page, "exportAll")))
    return {name: content for name, content in exported.items() if content}


def test_a_passkey_opens_a_kept_album_with_no_server_and_revoking_removes_it(korzo, phone):
    page, _ = library = OpenLibrary(korzo, vault_steps.with_reader(phone))
    keep_trip(library)
    vault_steps.open_settings(page)
    vault_steps.do(page, "addPasskey")
    expect(vault_steps.news(page)).to_have_text("The passkey now unlocks the vault.")
    korzo.stop()
    page.goto("/vault")
    vault_steps.do(page, "passkey")
    enter(page, "Trip")
    tile(page, "early.jpg").tap()
    expect(part(page, "stage").get_by_alt_text("early.jpg")).to_have_js_property("naturalWidth", 900)

    korzo.start()
    library.other.revoke_others()
    page.context.add_cookies([{"name": "korzo_session", "value": korzo.sign_in("shopper"), "url": page.url[:-5]}])
    assert page.evaluate(PARTS_KEPT) == 2
    page.goto("/vault")
    vault_steps.screen(page, "ways")
    assert page.evaluate(PARTS_KEPT) == 0


def test_what_a_restored_server_has_lost_stays_until_it_is_imported_again_or_deleted(korzo, open_vault, tmp_path):
    page, other = open_vault
    trip = keep_trip(open_vault)
    back_up(korzo, tmp_path / "backup")
    other.add("late", b"late", album=trip)
    other.add("later", b"later", album=other.album("New"))
    open_vault.unlock()
    keep(page, "New")
    expect(album(page, "Trip")).to_contain_text("Kept on this device")
    restore(korzo, tmp_path / "backup")

    notice = page.get_by_text("This device keeps items that the server has lost.")
    open_vault.unlock()
    expect(notice).to_be_visible()
    vault_steps.check(page, "library-stranded")
    assert what_is_kept(open_vault) == {"Trip/early.jpg": photo("early"), "Trip/late": b"late", "New/later": b"later"}
    open_vault.unlock()
    expect(notice).to_be_visible()
    other.edit("early.jpg", deletedAt="2026-01-01T00:00:00Z")
    other.edit("Trip", deletedAt="2026-01-01T00:00:00Z")
    bring(page, write(tmp_path, {"late": b"late", "later": b"later"}))
    expect(notice).to_be_hidden()
    assert page.evaluate(PARTS_KEPT) == 0


def test_a_server_that_has_lost_the_device_and_the_vault_takes_nothing_away(korzo, phone, tmp_path):
    page = phone("shopper")
    back_up(korzo, tmp_path / "backup")
    library = OpenLibrary(korzo, page)
    keep_trip(library)
    restore(korzo, tmp_path / "backup")
    vault_steps.set_up(page)
    assert what_is_kept(library) == {"Trip/early.jpg": photo("early")}


def test_the_browsers_folder_holds_nothing_that_was_decrypted(korzo, browser, tmp_path):
    """A profile on disk, since the other tests' contexts keep everything in memory."""
    profile = tmp_path / "profile"
    film = video(tmp_path / "film.mp4", 2).read_bytes()
    files = {"Zvonimira.jpg": photo("Marker-in-the-photo"), "Krunoslav.mp4": film}
    options = {"executable_path": shutil.which("chromium"), "base_url": korzo.url, "has_touch": True, "locale": "en-GB"}
    with browser.browser_type.launch_persistent_context(profile, args=["--no-sandbox"], **options) as context:
        context.add_cookies([{"name": "korzo_session", "value": korzo.sign_in("shopper"), "url": korzo.url}])
        page = context.new_page()
        key = vault_steps.set_up(page)
        new_album(page, "Lastovo")
        enter(page, "Lastovo")
        bring(page, write(tmp_path, files))
        more(page, "keep")
        told(page, "The album is kept on this device.")
        tile(page, "Zvonimira.jpg").tap()
        expect(part(page, "stage").get_by_alt_text("Zvonimira.jpg")).to_be_visible()
        part(page, "previous").tap()
        expect(part(page, "stage").locator("video")).to_have_js_property("ended", True)
        page.evaluate("localStorage.control = 'Left-on-purpose'")
        thumbnail = OtherDevice(korzo, "shopper", key).read("Zvonimira.jpg", "thumbnail")

    stored = b"".join(path.read_bytes() for path in profile.rglob("*") if path.is_file())
    assert b"Left-on-purpose" in stored
    words = ["Zvonimira", "Krunoslav", "Lastovo", "Marker-in-the-photo", key]
    secrets = [word.encode(encoding) for word in words for encoding in ["utf-8", "utf-16-le"]]
    secrets += [thumbnail[-80:], film[:64], film[-200:]]
    assert [secret for secret in secrets if secret in stored] == []
