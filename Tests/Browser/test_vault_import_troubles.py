"""Imports that meet a damaged twin, a full vault, a server that is away, or a reload."""

import unicodedata

import pytest
import vault_steps
from playwright.sync_api import expect
from vault_gallery import bring, do, holding, noise, part, pick, refusing, select, told, write

pytestmark = pytest.mark.whole_phone
MIB = 2**20
COUNT_WAKE_LOCKS = """navigator.wakeLock.request = async () => {
  const count = (change) => document.body.dataset.wakeLocks = Number(document.body.dataset.wakeLocks ?? 0) + change;
  count(1);
  return { release: () => count(-1) };
}; null"""


def test_a_file_is_skipped_only_if_its_twin_reads_back(korzo, open_vault, tmp_path):
    page, other = open_vault
    files = {"lost": noise(MIB + 1), "rotten": noise(5 * MIB), "sound": noise(6 * MIB)}
    other.add("old lost", files["lost"])
    [stored] = (path for path in korzo.data.rglob("*") if MIB < path.stat().st_size < MIB + 999)
    stored.unlink()
    other.add("old rotten", files["rotten"], flipping=5 * MIB)
    other.add("old sound", files["sound"])
    open_vault.reopen()
    bring(page, write(tmp_path, files), "Added: 2 · Already in the vault: 1")
    assert [other.read(name) for name in ["lost", "rotten"]] == [files["lost"], files["rotten"]]
    bring(page, write(tmp_path, files), "Added: 0 · Already in the vault: 3")
    # Its own note on the twin is no rival edit.
    select(page, "old sound")
    do(page, "delete")
    told(page, "Moved to the bin: 1")


def test_a_folder_goes_into_the_album_of_its_name_however_that_is_composed(open_vault, tmp_path):
    page, other = open_vault
    album = other.album(unicodedata.normalize("NFD", "Čiovo"))
    write(tmp_path, {"Čiovo/a": b"a"})
    bring(page, tmp_path / "Čiovo", "Added: 1")
    assert other.record("a")["album"] == album


def test_a_file_over_the_quota_is_named_and_the_rest_go_on(korzo, open_vault, tmp_path):
    page, other = open_vault
    korzo.stop()
    korzo.flags += ["--vault-quota", "3MB"]
    korzo.start()
    pick(page, write(tmp_path, {"first": noise(MIB), "huge": noise(5 * MIB), "last": b"last"}))
    told(page, "Added: 2 · Not added: 1")
    expect(part(page, "jobFaults")).to_contain_text("huge The vault has 1 MB free, and this needs 6 MB.")
    expect(part(page, "jobDetail")).to_contain_text("Not all of them are in the vault.")
    assert other.names() == ["first", "last"]


def test_an_import_waits_out_a_503_and_meanwhile_lets_the_screen_sleep_and_the_vault_lock(open_vault, tmp_path):
    page, other = open_vault
    page.clock.install()
    open_vault.unlock()
    page.evaluate(COUNT_WAKE_LOCKS)
    first, second = write(tmp_path, {"first": noise(5 * MIB), "second": b"second"})
    refusing(page, "**/parts/0", 503, "unavailable")
    held = holding(page, "**/parts/1")
    pick(page, [first])
    expect(part(page, "jobDetail")).to_contain_text("The server cannot take it right now.")
    expect(page.locator("body")).to_have_attribute("data-wake-locks", "0")
    page.unroute("**/parts/0")
    route = held()
    expect(page.locator("body")).to_have_attribute("data-wake-locks", "1")
    route.continue_()
    told(page, "Added: 1")
    assert other.read("first") == first.read_bytes()

    page.route("**/parts/0", lambda route: route.abort())
    pick(page, [second])
    expect(part(page, "jobDetail")).to_contain_text("No connection.")
    page.clock.fast_forward("05:01")
    vault_steps.screen(page, "unlock")
    expect(page.locator("body")).to_have_attribute("data-wake-locks", "0")


def test_the_next_import_gives_back_what_a_reload_left_and_spares_another_tab(open_vault, tmp_path):
    page, other = open_vault
    left, live, small = write(tmp_path, {"left": noise(3 * MIB), "live": noise(MIB), "small": b"small"})
    tab = page.context.new_page()
    vault_steps.unlock(tab)
    routes = []
    for importing, path in [(tab, live), (page, left)]:
        held = holding(importing, "**/parts/0")
        pick(importing, [path])
        routes.append(held())
    open_vault.unlock()
    assert other.used() > 4 * MIB
    bring(page, [small])
    assert MIB < other.used() < 2 * MIB
    routes[0].continue_()
    told(tab, "Added: 1")
