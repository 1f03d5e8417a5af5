"""`korzo vault sync` after deletions, damage on either side, and a server's return to a backup."""

import base64
import json
import os
import random
import shutil

from support import vault_peer as peer
from support.vault_folder import Folder, changes, flip_byte, write_files

GIF = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUwAOw==")


def restore(korzo, backup):
    korzo.stop()
    shutil.rmtree(korzo.data)
    shutil.copytree(backup, korzo.data)
    korzo.start()


def test_deletions_travel_both_ways_and_one_never_seen_in_the_bin_waits_there(app, vault):
    ids = vault.add({name: name.encode() for name in ["ours", "theirs", "sudden"]})
    app.join(vault)
    vault("rm", "--purge", "ours")
    app.edit(ids["theirs"], deletedAt="2999-01-01T00:00:00Z")
    vault("sync")
    assert "record" not in app.entry(ids["ours"]) and vault.paths("--bin") == ["theirs"]
    app.purge(ids["theirs"])
    app.purge(ids["sudden"])
    vault("sync")
    vault("sync", "--repair")
    assert (vault.paths(), vault.paths("--bin"), app.records()) == ([], ["sudden"], {})
    assert os.listdir(vault.path / "files") == [f"{ids['sudden']}.original"]
    vault("restore", "sudden")
    vault("sync")
    assert app.content(ids["sudden"]) == b"sudden"


def test_what_only_the_server_calls_deleted_is_listed_and_goes_only_by_a_purge(app, vault):
    ids = vault.add({"sudden": b"1", "bad record": b"2"})
    app.join(vault)
    for entry in ids.values():
        app.purge(entry)
    sound = vault.record_file(ids["bad record"]).read_bytes()
    flip_byte(vault.record_file(ids["bad record"]), 50)
    result = vault.run("sync")
    assert "sudden: The server says that it was deleted for good." in result.stdout and "1 binned" in result.stdout
    assert ids["bad record"] in result.stderr
    vault.record_file(ids["bad record"]).write_bytes(sound)
    assert changes(vault("sync")) == {"binned": ["bad record"]}

    file, label = vault.record_file(ids["sudden"]), f"{app.vault}/{ids['sudden']}/entry"
    stored = json.loads(peer.unseal(app.key, label, file.read_bytes()))
    stored["record"]["deletedAt"] = peer.LONG_AGO
    file.write_bytes(peer.seal(app.key, label, json.dumps(stored).encode()))
    assert changes(vault("sync", "--repair")) == {}
    assert "2020-01-01  sudden  (only in this folder, and kept until" in vault.run("ls", "--bin").stdout
    assert len(vault("verify")["verified"]) == 2
    vault("purge", "/")
    assert (changes(vault("sync")), os.listdir(vault.path / "files")) == ({}, [])


def test_a_file_that_was_skipped_outlives_a_deletion_that_the_folder_had_not_heard_of(app, vault, tmp_path):
    files = {name: name.encode() for name in ["binned", "purged", "piped"]}
    ids = vault.add(files)
    app.join(vault)
    app.bin(ids["binned"])
    app.purge(ids["purged"])
    app.purge(ids["piped"])
    card = write_files(tmp_path / "card", files)
    report = vault("add", card / "binned", card / "purged", "--delete-originals")
    assert len(report["skipped"]) == len(report["deleted"]) == 2
    assert len(vault("add", "/dev/stdin", input="piped")["skipped"]) == 1
    assert changes(vault("sync"))["conflicts"] == app.names() == sorted(files)
    assert vault.exported() == {name: app.content(entry) for name, entry in ids.items()} == files
    assert app.record(ids["binned"])["seenAt"] > app.record(ids["binned"])["addedAt"]


def test_a_missing_or_damaged_file_is_fetched_again_and_never_taken_for_a_deletion(app, vault):
    files = {name: name.encode() * 100 for name in ["file", "record", "both", "bad record", "bad file"]}
    ids = vault.add(files)
    app.join(vault)
    for name in ["file", "both"]:
        vault.file(ids[name]).unlink()
    for name in ["record", "both"]:
        vault.record_file(ids[name]).unlink()
    flip_byte(vault.record_file(ids["bad record"]), 50)
    flip_byte(vault.file(ids["bad file"]), 50)
    assert changes(vault("sync")) == {"mended": ["file"], "received": ["bad record", "both", "record"]}
    assert changes(vault("sync", "--repair")) == {"mended": ["bad file"]}
    assert vault.exported() == files and app.names() == sorted(files)


def test_what_is_damaged_or_too_large_is_named_and_the_rest_goes(app, vault):
    ids = vault.add({"a": b"a", "huge": bytes(31 << 20), "rotten here": b"rot", "z": b"z"})
    flip_byte(vault.file(ids["rotten here"]), 41)
    app.add("rotten there", b"rot too", damaged=True)
    app.add("sound", b"sound")
    report = app.join(vault, status=1)
    assert changes(report) == {
        "sent": ["a", "z"],
        "received": ["sound"],
        "problems": ["huge", "rotten here", "rotten there"],
    }
    assert [row["path"] for row in report["problems"] if "MB free" in row["message"]] == ["huge"]
    assert vault.paths() == ["a", "huge", "rotten here", "sound", "z"]


def test_a_server_that_is_down_or_restored_from_a_backup_takes_nothing_away(app, vault, tmp_path):
    vault.add({"early": b"early"})
    app.join(vault)
    app.korzo.stop()
    shutil.copytree(app.korzo.data, tmp_path / "backup")
    late = vault.add({"late": b"late"})["late"]
    vault("mv", "early", "renamed")
    assert "Run it again" in vault("sync", status=1)["problems"][0]["message"]
    app.korzo.start()
    vault("sync")
    restore(app.korzo, tmp_path / "backup")
    assert changes(vault("sync")) == {"sent": ["late", "renamed"]}
    assert app.names() == vault.paths() == ["late", "renamed"] and app.content(late) == b"late"


def test_edits_on_a_restored_server_that_reach_the_same_version_undo_nothing(app, vault, tmp_path):
    ids = vault.add({"a": b"a", "b": b"b", "c": b"c"})
    app.join(vault)
    app.korzo.stop()
    shutil.copytree(app.korzo.data, tmp_path / "backup")
    app.korzo.start()
    for old, new in [("a", "ours"), ("b", "b2"), ("b2", "wanted"), ("c", "kept")]:
        vault("mv", old, new)
        vault("sync")
    restore(app.korzo, tmp_path / "backup")
    app.edit(ids["a"], name="theirs", stars=5)
    app.purge(ids["b"])
    app.bin(ids["c"])
    vault("sync", "--repair")
    assert app.names() == vault.paths() == ["kept", "ours", "wanted"] and app.content(ids["b"]) == b"b"
    assert app.record(ids["a"]).items() >= {"otherNames": ["theirs"], "stars": 5}.items()


def test_repair_gives_the_server_what_it_has_lost(app, vault, empty, tmp_path):
    files = {"Vis/film": random.Random(5).randbytes(peer.PIECE + 7000), "rotten": b"r" * 3000, "dot.gif": GIF}
    ids = vault.add(files | {"sound": b"sound"})
    app.join(vault)
    album = app.record(ids["Vis/film"])["album"]
    app.edit(album, cover=ids["Vis/film"])
    stored = {path.read_bytes(): path for path in (app.korzo.data / "files").iterdir()}
    stored[vault.file(ids["Vis/film"]).read_bytes()[peer.PIECE :]].unlink()
    stored[vault.file(ids["dot.gif"], "thumbnail").read_bytes()].unlink()
    flip_byte(stored[vault.file(ids["rotten"]).read_bytes()], 100)

    assert changes(vault("sync", "--repair"))["mended"] == sorted(files)
    now = {row["path"]: row["id"] for row in vault("ls")["items"]}
    assert {name: app.content(entry) for name, entry in now.items()} == files | {"sound": b"sound"}
    assert app.record(album)["cover"] == now["Vis/film"] and now["dot.gif"] == ids["dot.gif"]
    assert app.content(ids["dot.gif"], "thumbnail").startswith(b"\xff\xd8")
    assert vault.paths("--bin") == ["film", "rotten"] and changes(vault("sync", "--repair")) == {}
    vault("purge", "/")
    vault("sync")
    other = Folder(tmp_path / "other", copy_of=empty)
    app.join(other)
    assert other.exported() == files | {"sound": b"sound"}
