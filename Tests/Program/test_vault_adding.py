"""What `korzo vault add` takes, passes over and deletes."""

import fcntl
import os
import random
import subprocess
import unicodedata

from support.program import BINARY
from support.vault_folder import TRIP, Folder, files_in, finish, flip_byte, write_files


def test_a_file_that_arrives_in_short_reads_is_exported_whole(vault, tmp_path):
    content = random.Random(2).randbytes(600_000)
    os.mkfifo(tmp_path / "trickle")
    adding = vault.start("add", tmp_path / "trickle")
    with open(tmp_path / "trickle", "wb", buffering=0) as pipe:
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 4096)  # No read can then return more.
        for start in range(0, len(content), 1009):
            pipe.write(content[start : start + 1009])
    finish(adding)
    assert vault.exported() == {"trickle": content}


def test_duplicates_are_skipped_and_one_bad_file_does_not_stop_the_rest(vault, tmp_path):
    vault.add({"first.raw": b"same"})
    source = write_files(tmp_path / "card", {"copy.raw": b"same", "new.raw": b"else", os.fsdecode(b"\xe8.raw"): b"old"})
    (source / "loop").symlink_to(source)
    os.mkfifo(source / "pipe")
    report = vault("add", tmp_path / "absent", source, vault.path, "--album", "Year/Spring", status=1)
    assert [(row["file"], row["message"]) for row in report["problems"]] == [
        (str(tmp_path / "absent"), "Cannot read it: No such file or directory.")
    ]
    reasons = {os.path.basename(row["file"]): row["message"] for row in report["skipped"]}
    assert sorted(reasons) == ["copy.raw", "loop", "pipe", "vault"] and "as first.raw" in reasons["copy.raw"]
    vault("add", source / "copy.raw", "--keep-duplicates")
    assert vault.exported() == {
        "first.raw": b"same",
        "copy.raw": b"same",
        "Year/Spring/card/new.raw": b"else",
        "Year/Spring/card/\ufffd.raw": b"old",
    }


def test_an_original_is_deleted_only_when_asked_and_only_when_its_copy_reads_back(vault, tmp_path):
    source = write_files(tmp_path / "card", TRIP)
    ids = {row["name"]: row["id"] for row in vault("add", source)["added"]}
    assert files_in(source) == TRIP
    flip_byte(vault.file(ids["beach.raw"]), 70_000)
    write_files(source, {"late.raw": b"late"})
    (source / "link").symlink_to(vault.home / "passphrase")
    report = vault("add", source, vault.home / "key", "--delete-originals", status=1)
    assert [row["name"] for row in report["mended"]] == ["beach.raw"]
    assert len(report["deleted"]) == 4 and list(files_in(source)) == ["link"] and (vault.home / "key").exists()
    assert [row["message"] for row in report["problems"]] == [
        "It is a link or a pipe, so it was not deleted.",
        "It opens the vault, so it was not deleted.",
    ]
    assert vault.exported().items() >= {f"card/{name}": content for name, content in TRIP.items()}.items()


def test_nothing_of_the_vault_is_added_to_it_or_deleted_by_any_path(vault, tmp_path):
    entry = vault.add(TRIP)["note.txt"]
    (vault.path / "files").rename(tmp_path / "other disk")
    (vault.path / "files").symlink_to(tmp_path / "other disk")
    (tmp_path / "alias").symlink_to(vault.path)
    links = tmp_path / "links"
    links.mkdir()
    for target in [vault.path / "vault.json", vault.file(entry), vault.record_file(entry)]:
        (links / target.name).symlink_to(target)
    paths = [*vault.path.iterdir(), *(tmp_path / "alias").iterdir(), vault.record_file(entry), vault.file(entry)]
    paths += [tmp_path / "other disk", links / "../alias/records", "vault.json", "."]
    before = files_in(tmp_path)
    report = vault("add", *paths, "--delete-originals", cwd=vault.path)
    assert (len(report["skipped"]), files_in(tmp_path)) == (len(paths), before)
    report = vault("add", links, "--delete-originals")
    assert [row["message"] for row in report["skipped"]] == ["It belongs to the vault's own folder."] * 3
    assert vault.exported() == TRIP


def test_names_are_composed_as_the_app_composes_them(vault):
    def as_on_a_mac(text):
        return unicodedata.normalize("NFD", text)

    vault.add({as_on_a_mac("Komiža/čamac"): b"1", "b": b"2"}, "--album", as_on_a_mac("Proljeće"))
    vault("mv", as_on_a_mac("Proljeće/b"), as_on_a_mac("Šolta/đak š"))
    assert vault.exported() == {"Proljeće/Komiža/čamac": b"1", "Šolta/đak š": b"2"}


def test_memory_does_not_grow_with_the_number_of_files(tmp_path):
    files = {f"{number}.raw": bytes([number]) * 3_400_000 for number in range(60)}
    paths = sorted(write_files(tmp_path / "source", files).iterdir())

    def peak_kib(count):
        command = ["time", "--format=%M", BINARY, *Folder(tmp_path / str(count)).words("add", *paths[:count])]
        return int(subprocess.run(command, check=True, capture_output=True, text=True).stderr.split()[-1])

    assert peak_kib(60) - peak_kib(6) < 3 * 1024
