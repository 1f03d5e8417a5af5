"""The browser and the command line at work on the same items."""

import re

import pytest
from playwright.sync_api import expect
from vault_gallery import (
    arrived,
    bring,
    do,
    enter,
    more,
    move_to,
    new_album,
    part,
    select,
    tile,
    told,
    write,
)

pytestmark = pytest.mark.whole_phone


def test_their_edits_merge_whichever_comes_first(open_vault, tmp_path):
    page, other = open_vault
    names = ["moved", "wanted", "seen here", "seen there", "plain"]
    paths = write(tmp_path / "files", {name: name.encode() for name in names})
    bring(page, paths)
    for name in ["Sea", "First", "Second"]:
        new_album(page, name)
    folder = open_vault.command_line(tmp_path / "computer")

    # The browser is first, and the command line merges.
    folder("mv", "moved", "renamed")
    folder("mv", "First", "First there")
    folder("rm", "wanted", "seen here")
    select(page, "moved", "wanted")
    do(page, "move")
    move_to(page, "Sea")
    told(page, "Moved: 2")
    bring(page, [paths[2]], "Added: 0 · Already in the vault: 1")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:]{8}Z", other.record("seen here")["seenAt"])
    rename(page, "First", "First here")
    folder("sync")
    assert other.record("First there")["otherNames"] == ["First here"]

    # The command line is first, and the browser merges.
    open_vault.reopen()
    expect(tile(page, "plain")).to_be_visible()
    folder("add", paths[3])
    folder("sync")
    select(page, "seen there", "plain")
    do(page, "delete")
    told(page, "Moved to the bin: 1")
    rename(page, "Second", "Second here", meanwhile=lambda: [folder("mv", "Second", "Second there"), folder("sync")])
    assert other.record("Second here")["otherNames"] == ["Second there"]
    folder("sync")
    albums = ["First there/", "Sea/", "Second here/"]
    assert folder.paths() == sorted([*albums, "Sea/renamed", "Sea/wanted", "seen here", "seen there"])


def rename(page, album, name, meanwhile=lambda: None):
    enter(page, album)
    meanwhile()
    more(page, "renameAlbum")
    part(page, "albumName").fill(name)
    part(page, "saveName").tap()
    arrived(page, name)
    do(page, "up")
    arrived(page, "Vault")


def test_the_command_line_fills_in_a_placeholder_and_the_browser_shows_it(open_vault, shared_data, tmp_path):
    page, other = open_vault
    bring(page, [shared_data / "vault" / "media" / "arrow.heic"])
    expect(tile(page, "arrow.heic").get_by_text("arrow.heic")).to_be_visible()
    assert other.record("arrow.heic")["thumbnail"] is None
    folder = open_vault.command_line(tmp_path / "computer")
    assert [row["path"] for row in folder("thumbnails")["made"]] == ["arrow.heic"]
    folder("sync")
    open_vault.reopen()
    expect(tile(page, "arrow.heic").locator("img")).to_have_js_property("naturalWidth", 384)
    tile(page, "arrow.heic").tap()
    expect(part(page, "viewerRemark")).to_contain_text("This browser cannot show this file")
    expect(part(page, "stage").locator("img")).to_have_js_property("naturalHeight", 512)
