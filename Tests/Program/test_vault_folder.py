"""`korzo vault` on a folder, with no server."""

import json
import os
import pty
import random
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from support import vault_peer as peer
from support.program import run
from support.vault_folder import PASSPHRASE, TRIP, files_in, finish, flip_byte, write_files
from support.vault_script import unvault


def test_the_fixed_commands_give_back_what_went_in_and_the_folder_shows_none_of_it(tmp_path):
    source = write_files(tmp_path / "Holiday", TRIP | {"empty": b""})
    (source / "Nothing yet").mkdir()
    os.utime(source / "note.txt", (1e9, 1e9))
    (tmp_path / "pass").write_text("correct horse battery")
    flags = ["--vault", tmp_path / "deep/vault", "--passphrase-file", tmp_path / "pass"]
    commands = [["init"], ["add", source], ["ls"], ["verify"], ["export", tmp_path / "out"]]
    made, added, listed, verified, _ = results = [run("vault", *words, *flags) for words in commands]
    assert [(result.returncode, result.stderr) for result in results] == [(0, "")] * 5
    assert re.search(r"^(\w{4}-){12}\w{4}$", made.stdout, re.MULTILINE)
    assert "Added 4 items, 120.0 kB. The originals are still where they were." in added.stdout
    assert re.search(r"^120.0 kB  \d{4}-\d\d-\d\d  Holiday/Vis/beach.raw$", listed.stdout, re.MULTILINE)
    assert "4 items and 4 albums. Nothing is damaged." in verified.stdout
    assert files_in(tmp_path / "out/Holiday") == files_in(source) == TRIP | {"empty": b""}
    assert (tmp_path / "out/Holiday/Nothing yet").is_dir()
    assert (tmp_path / "out/Holiday/note.txt").stat().st_mtime == 1e9
    stored = b"".join(name.encode() + content for name, content in files_in(tmp_path / "deep/vault").items())
    assert not [word for word in [b"Holiday", b"beach", b"sandsand", b"remember", b"correct horse"] if word in stored]


def test_paths_as_people_type_them(tmp_path):
    card = write_files(tmp_path / "card", {"a": b"1", "-b": b"2", "c/d": b"3"})
    for words in ["init", "add a ./c/ -- -b", "add . --keep-duplicates", "export ../o/ c /a", "export e card/c/"]:
        command, *rest = words.split()
        result = run("vault", command, "--vault", "v", *rest, cwd=card, input=PASSPHRASE)
        assert result.returncode == 0, result.stderr
    assert (files_in(tmp_path / "o"), files_in(card / "e")) == ({"a": b"1", "c/d": b"3"}, {"card/c/d": b"3"})


def test_tink_reads_what_korzo_seals_and_korzo_what_tink_seals(vault):
    edges = [65_480, 65_480 + 65_520, 8 * 65_520 - 40, 4 << 20]
    lengths = [0, 1] + [edge + step for edge in edges for step in (-1, 0, 1)]
    files = {str(length): random.Random(length).randbytes(length) for length in lengths}
    for name, entry in vault.add(files).items():
        assert vault.content(entry) == files[name]
        assert vault.record(entry)["digest"] == peer.digest(files[name])
    for name, content in files.items():
        vault.put_item(f"from tink {name}", content)
    assert vault.exported() == files | {f"from tink {name}": content for name, content in files.items()}
    assert len(vault("verify")["verified"]) == 2 * len(files)


def test_the_script_in_the_docs_decrypts_a_whole_vault_from_the_recovery_key(vault, tmp_path):
    files = TRIP | {"film.raw": random.Random(1).randbytes(5 << 20), "empty": b""}
    vault.add(files)
    vault.put_item("../escape", b"kept inside")
    typed = (vault.home / "key").read_text().lower().replace("-", " ")
    result = unvault(vault.path, tmp_path / "out", typed)
    assert result.returncode == 0, result.stderr
    assert files_in(tmp_path / "out") == files | {".._escape": b"kept inside"}
    assert "The recovery key is wrong" in unvault(vault.path, tmp_path / "no", peer.written(bytes(32))).stderr


def test_a_passphrase_and_a_key_open_it_as_people_save_them_and_nothing_else_does(vault, tmp_path):
    vault.add({"secret.txt": b"x"})
    key = (vault.home / "key").read_text()
    for flag, saved, complaint in [
        ("passphrase", f"\ufeff{unicodedata.normalize('NFD', PASSPHRASE)}\r\n".encode(), None),
        ("passphrase", PASSPHRASE.encode("utf-16"), None),
        ("passphrase", PASSPHRASE[:-2].encode(), "The passphrase is wrong"),
        ("passphrase", b"\n", "There is no passphrase"),
        ("recovery-key", key.lower().replace("-", " \n").replace("0", "o").replace("1", "l").encode(), None),
        ("recovery-key", f"Your recovery key:\r\n\r\n{key}\r\n\r\nKeep it safe.".encode(), None),
        ("recovery-key", key[:-2].encode(), "has 52 characters, and this has 50"),
        ("recovery-key", peer.written(bytes(32)).encode(), "The recovery key is wrong"),
    ]:
        (tmp_path / "saved").write_bytes(saved)
        result = vault.run("ls", unlock=[f"--{flag}-file", tmp_path / "saved"])
        assert (result.returncode, "secret.txt" in result.stdout) == ((1, False) if complaint else (0, True)), saved
        assert (complaint or "") in result.stderr


def test_the_recovery_key_sets_a_new_passphrase(vault):
    vault("passphrase", input="a new and longer passphrase\n")
    assert "The passphrase is wrong" in vault.run("ls", unlock=vault.by_passphrase).stderr
    assert run("vault", "ls", "--vault", vault.path, input="a new and longer passphrase").returncode == 0


def test_init_takes_only_an_empty_folder_and_no_other_command_makes_one(vault, tmp_path):
    before = files_in(vault.home)
    for folder, complaint in [(vault.path, "There is a vault in"), (vault.home, "is not empty")]:
        result = run("vault", "init", "--vault", folder, *vault.by_passphrase)
        assert (result.returncode, result.stdout, complaint in result.stderr) == (1, "", True)
    assert files_in(vault.home) == before
    result = run("vault", "add", vault.home / "key", "--vault", tmp_path / "typo", *vault.by_passphrase)
    assert "There is no vault in" in result.stderr and not (tmp_path / "typo").exists()
    assert "TARGET is missing" in vault.run("mv", "a").stderr


def test_moving_renaming_and_the_bin(vault):
    ids = vault.add(TRIP)
    vault("mv", "note.txt", "Papers/keys.txt")
    vault("mv", "Vis/Komiža", "/")
    vault("mv", ids["Vis/beach.raw"], "Papers/keys.txt", "Komiža")
    vault("mv", "Komiža", "Vis/2024/")
    album = "Vis/2024/Komiža/"
    whole = ["Papers/", "Vis/", "Vis/2024/", album, album + "beach.raw", album + "boat.raw", album + "keys.txt"]
    assert vault.paths() == whole
    for words, complaint in [
        (["mv", "Vis", album + "Deeper/"], "cannot move into itself"),
        (["mv", album + "boat.raw", album + "keys.txt"], "There is an item at"),
        (["mv", "Papers", "/".join("a" * 65)], "nest at most 64"),
        (["rm", "Papers", "absent"], "There is no absent in the vault"),
        (["purge", "Papers"], "There is no Papers in the bin"),
    ]:
        result = vault.run(*words)
        assert result.returncode == 1 and complaint in result.stderr
    for command in ["rm", "restore"]:
        vault(command, album + "boat.raw")
    assert vault.paths() == whole
    vault("rm", "Vis")
    assert (vault.paths(), vault.paths("--bin"), vault.exported()) == (whole[:1], whole[1:], {})
    vault("purge", album + "boat.raw")
    vault("restore", "Vis")
    vault("rm", album + "keys.txt", "--purge")
    assert vault.exported() == {album + "beach.raw": TRIP["Vis/beach.raw"]}
    assert list(files_in(vault.path / "files")) == [f"{ids['Vis/beach.raw']}.original"]


def test_the_bin_keeps_an_item_for_30_days_and_a_rewrite_keeps_unknown_fields(vault):
    for days in (29, 31):
        vault.put_item(f"{days} days", b"x", deletedAt=(datetime.now(UTC) - timedelta(days=days)).isoformat())
    later = {"rating": 4.5, "faces": [{"at": [1, 2], "known": True, "name": None}]}
    entry = vault.put_item("a", b"y", **later)
    vault("mv", "a", "b")
    assert vault.paths("--bin") == ["29 days"] and len(files_in(vault.path / "files")) == 2
    assert vault.record(entry).items() >= (later | {"name": "b"}).items()


def test_hostile_names_stay_inside_the_export_and_replace_nothing(vault, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    target = write_files(tmp_path / "out", {"mine.txt": b"my own"})
    (target / "linked").symlink_to(outside)
    (target / "dangling").symlink_to(outside / "made")
    names = [
        "../outside/a",
        f"{outside}/b",
        "..",
        ".",
        "",
        "nul\0",
        "\x1b[2J\n",
        "ž" * 400 + ".jpg",
        "ž" * 401 + ".jpg",
    ]
    names += ["mine.txt", "dangling", "twin.jpg", "twin.jpg", "twin (2).jpg", "a/\u0301b", "\u202egpj.exe"]
    items = [{"name": name} for name in names]
    first, second = peer.new_id(), peer.new_id()
    vault.put(peer.album_record("first", album=second), first)
    vault.put(peer.album_record("second", album=first), second)
    albums = [vault.put(peer.album_record(name)) for name in ["..", "linked", "twin.jpg"]] + [first, peer.new_id()]
    items += [{"name": "inner", "album": album} for album in albums]
    contents = [b"%d" % number for number in range(len(items))]
    for item, content in zip(items, contents, strict=True):
        vault.put_item(content=content, **item)
    listing = vault.run("ls").stdout
    assert "\x1b" not in listing and "\u202e" not in listing and listing.count("\n") == len(items) + 5
    assert len(vault("export", target)["exported"]) == len(items)
    assert len(vault("export", target)["skipped"]) == len(items)
    assert sorted(files_in(target).values()) == sorted([b"my own", *contents])
    assert (target / "mine.txt").read_bytes() == b"my own"
    assert not any(outside.iterdir()) and sorted(os.listdir(tmp_path)) == ["home", "out", "outside"]
    assert "in the vault's own folder" in vault.run("export", vault.path / "plain").stderr


def test_each_damaged_file_is_named_and_the_rest_still_opens(vault):
    files = {name: name.encode() * 40_000 for name in ["flipped", "cut", "longer", "gone", "swapped", "record", "lost"]}
    ids = vault.add(files | {"sound": b"sound"})
    flip_byte(vault.file(ids["flipped"]), 200_000)
    os.truncate(vault.file(ids["cut"]), 65_536)
    os.truncate(vault.file(ids["longer"]), vault.file(ids["longer"]).stat().st_size + 1)
    vault.file(ids["gone"]).replace(vault.file(ids["swapped"]))
    flip_byte(vault.record_file(ids["record"]), 60)
    vault.record_file(ids["lost"]).unlink()
    report = vault("verify", status=1)
    assert [row["path"] for row in report["verified"]] == ["sound"]
    assert {row["id"]: row.get("path") for row in report["problems"]} == {
        ids[name]: None if name in ["record", "lost"] else name for name in files
    }
    assert f"korzo: flipped (files/{ids['flipped']}.original): It is damaged" in vault.run("verify").stderr
    assert vault.exported(status=1) == {"sound": b"sound"}
    vault("rm", "--purge", ids["record"], ids["lost"])
    vault.add(files)
    vault("verify")
    assert vault.exported() == files | {"sound": b"sound"}


def test_a_damaged_header_is_named_and_mended_from_its_twin(vault):
    vault.add({"a": b"a"})
    sound = vault.header
    for name in ["vault.json", "vault.spare.json"]:
        header = json.loads((vault.path / name).read_text())
        header["slots"][0]["argon2id"]["passes"] += 1
        (vault.path / name).write_text(json.dumps(header))
        assert [row["file"] for row in vault("verify", unlock=vault.by_passphrase, status=1)["problems"]] == [name]
        vault("mv", "a", "/")
        assert json.loads((vault.path / name).read_text()) == sound


def test_a_second_command_waits_for_the_first_and_both_hold(vault, tmp_path):
    os.mkfifo(tmp_path / "slow")
    first = vault.start("add", tmp_path / "slow", "--album", "Shared")
    with open(tmp_path / "slow", "wb") as pipe:  # It opens once the first command has the vault.
        second = vault.start("add", write_files(tmp_path, {"quick": b"2"}) / "quick", "--album", "Shared")
        assert "Waiting for another command" in second.stderr.readline()
        pipe.write(b"1")
    finish(first)
    finish(second)
    assert vault.exported() == {"Shared/slow": b"1", "Shared/quick": b"2"}


def test_a_terminal_gets_a_progress_bar_and_the_json_stays_clean(vault, tmp_path):
    source = write_files(tmp_path / "card", TRIP)
    for words in [["add", source], ["export", tmp_path / "out"]]:
        screen, terminal = pty.openpty()
        process = vault.start(*words, "--json", stderr=terminal)
        os.close(terminal)
        drawn = b""
        with open(screen, "rb", buffering=0) as reader, suppress(OSError):  # The end of a terminal is an error.
            while part := reader.read(4096):
                drawn += part
        assert json.loads(finish(process))["problems"] == []
        assert re.search(rb"\[-{20}\] 0%  file 1 of 3", drawn) and drawn.endswith(b"\r\x1b[K")
