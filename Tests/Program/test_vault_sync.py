"""`korzo vault sync` with a running server, and another device that shares no code with Korzo."""

import base64
import os
import random
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import vault_peer as peer
from support.program import Korzo
from support.vault_app import App
from support.vault_folder import Folder, changes, files_in, write_files
from support.vault_script import unvault

FILM = random.Random(4).randbytes(9 << 20)


@contextmanager
def unreliable_way_to(korzo):
    """A proxy that notes each request. It loses the answers to those for which its `loses(line)` is true."""

    class Relay(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = korzo.request(self.command, self.path, body or None, dict(self.headers))
            proxy.seen.append(f"{self.command} {self.path}")
            if not proxy.loses(proxy.seen[-1]):
                self.send_response_only(reply.status)
                self.end_headers()
                self.wfile.write(reply.body)

        do_GET = do_POST = do_PUT = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.url, proxy.seen, proxy.loses = f"http://127.0.0.1:{proxy.server_port}", [], lambda _: False
        threading.Thread(target=proxy.serve_forever, args=(0.02,)).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()


def test_joining_puts_both_sides_items_on_both_and_every_key_still_opens_the_folder(app, vault, tmp_path):
    ours = {"Komiža/film.raw": FILM, "empty": b""}
    theirs = {"Phone/scan.raw": FILM[::-1], ".._.._escape": b"inside"}
    ids = vault.add(ours)
    app.add("scan.raw", FILM[::-1], album=app.add_album("Phone"))
    app.add("../../escape", b"inside")
    slots = vault.header["slots"]
    assert changes(app.join(vault)) == {
        "sent": ["Komiža", "Komiža/film.raw", "empty"],
        "received": [".._.._escape", "Phone", "Phone/scan.raw"],
    }
    assert {name: app.content(entry) for name, entry in ids.items()} == ours
    assert app.entry(ids["Komiža/film.raw"])["tag"] == app.tag(FILM)
    assert vault.header["vault"] == app.vault and os.listdir(vault.path / "records") == [app.vault]
    assert changes(vault("sync")) == {}

    assert vault.exported(unlock=vault.by_passphrase) == ours | theirs
    for number, key in enumerate([(vault.home / "key").read_text(), app.recovery_key]):
        vault("verify", unlock=["--recovery-key-file", write_files(tmp_path, {"key": key.encode()}) / "key"])
        assert unvault(vault.path, tmp_path / str(number), key).returncode == 0
        assert files_in(tmp_path / str(number)) == ours | theirs

    held = b"".join(files_in(app.korzo.data).values()) + app.korzo.log.encode()
    private = ["Komiža".encode(), b"film.raw", FILM[:32], peer.digest(FILM).encode()]
    private += [form for slot in slots for form in (slot["sealed"].encode(), base64.b64decode(slot["sealed"]))]
    assert [secret for secret in private if secret in held] == []


def test_a_code_works_once_and_a_revoked_folder_keeps_its_items_and_can_join_again(app, vault, empty, tmp_path):
    vault.add({"a": b"a"})
    before, code = files_in(vault.path), app.code()
    for words, typed, complaint in [
        ([], "", "has not joined a server"),
        (["--join", "ftp://x"], code, "--join needs the server's address"),
        (["--join", app.korzo.url], code[:-2], "has 26 characters"),
        (["--join", app.korzo.url], peer.written(bytes(16)), "code"),
    ]:
        result = vault.run("sync", *words, input=typed)
        assert result.returncode and complaint in result.stderr and files_in(vault.path) == before
    vault("sync", "--join", app.korzo.url + "/vault#settings", input=code.lower().replace("-", " "))
    assert Folder(tmp_path / "other", copy_of=empty).run("sync", "--join", app.korzo.url, input=code).returncode == 1
    app.revoke_others()
    vault.add({"b": b"b"})
    assert "no longer knows this device" in vault("sync", status=1)["problems"][0]["message"]
    assert changes(app.join(vault)) == {"sent": ["b"]}
    assert app.names() == vault.paths() == ["a", "b"]


def test_a_joined_folder_goes_to_another_account_only_when_told_to(app, vault):
    vault.add({"private": b"private"})
    app.join(vault)
    other, before = App(app.korzo, "driver"), files_in(vault.path)
    result = vault.run("sync", "--join", app.korzo.url, input=other.code())
    assert result.returncode == 1 and "add --change-account" in result.stderr
    assert (other.records(), len(other.get("/vault/devices")["items"]), files_in(vault.path)) == ({}, 1, before)
    vault("sync", "--join", app.korzo.url, "--change-account", input=other.code())
    assert other.names() == app.names() == vault.paths() == ["private"]


def test_what_both_sides_add_between_two_syncs_is_kept_twice(app, vault):
    app.join(vault)
    app.add("a", b"same", album=app.add_album("Vis"))
    vault.add({"Vis/a": b"same"})
    vault("sync")
    assert vault.exported() == {"Vis/a": b"same", "Vis (2)/a": b"same"}


def test_edits_on_two_devices_lose_nothing(app, vault):
    names = ["apart", "renamed", "moved", "binned here", "binned there", "purged here", "purged there", "Old/kept"]
    ids = vault.add({name: name.encode() for name in names})
    app.join(vault)
    phone, old = app.add_album("Phone"), app.record(ids["Old/kept"])["album"]

    app.edit(ids["apart"], album=phone, stars=5)
    vault("mv", "apart", "apart, renamed")
    app.edit(ids["renamed"], name="their name")
    vault("mv", "renamed", "our name")
    app.edit(ids["moved"], album=phone)
    vault("mv", "moved", "Desk/")
    app.edit(ids["binned here"], name="wanted 1")
    vault("rm", "binned here", "Old")
    app.bin(ids["binned there"])
    vault("mv", "binned there", "wanted 2")
    app.edit(ids["purged here"], name="wanted 3")
    vault("rm", "--purge", "purged here")
    app.purge(ids["purged there"])
    vault("mv", "purged there", "wanted 4")
    app.add("late", b"late", album=old)

    wanted = ["wanted 1", "wanted 2", "wanted 3", "wanted 4"]
    assert changes(vault("sync"))["conflicts"] == ["Desk/moved", "our name", *wanted]
    assert vault.exported() == {
        "Phone/apart, renamed": b"apart",
        "our name": b"renamed",
        "Desk/moved": b"moved",
        "late": b"late",
    } | {new: name.encode() for new, name in zip(wanted, names[3:7], strict=True)}
    assert app.names() == ["Desk", "Phone", "apart, renamed", "late", "moved", "our name", *wanted]
    assert "our name  (also named their name)" in vault.run("ls").stdout
    assert app.record(ids["renamed"])["otherNames"] == ["their name"]
    assert app.record(ids["apart"]).items() >= {"album": phone, "stars": 5}.items()
    assert app.content(ids["purged there"]) == b"purged there"
    assert vault.paths("--bin") == ["Old/", "Old/kept"] and changes(vault("sync")) == {}


def test_an_upload_resumes_at_its_next_part_and_a_lost_answer_makes_no_second_item(app, vault):
    film = vault.add({"film": FILM})["film"]
    with unreliable_way_to(app.korzo) as proxy:
        proxy.loses = lambda line: line.endswith("/parts/1")
        vault("sync", "--join", proxy.url, input=app.code(), status=1)
        assert app.names() == []
        proxy.seen, proxy.loses = [], lambda line: line.endswith("/vault/entries")
        vault("sync", status=1)
        assert [line.rsplit("/", 1)[1] for line in proxy.seen if line.startswith("PUT")] == ["2"]
        vault("mv", "film", "renamed")
        proxy.loses = lambda _: False
        assert changes(vault("sync")) == {"sent": ["renamed"]}
    assert app.names() == ["renamed"] and app.content(film) == FILM


def test_many_entries_and_a_thumbnail_reach_a_second_folder_within_the_rate_limits(app, vault, empty, tmp_path):
    for number in range(505):  # More than a page of changes, and than a batch of writes.
        vault.put(peer.album_record(f"Album {number}"))
    gif = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUwAOw==")
    dot = vault.add({"dot.gif": gif}, "--no-thumbnails")["dot.gif"]
    other = Folder(tmp_path / "other", copy_of=empty)
    for folder in [vault, other]:
        app.join(folder)
    for folder in [vault, other]:
        assert len(folder("thumbnails")["made"]) == 1
    for folder in [vault, other]:
        folder("sync")
    assert len(other("verify")["verified"]) == 506
    assert other.file(dot, "thumbnail").read_bytes() == vault.file(dot, "thumbnail").read_bytes()
    assert app.content(dot, "thumbnail").startswith(b"\xff\xd8")


@pytest.mark.parametrize("fault", ["kill -9", "full disk"])
def test_joining_and_syncing_can_stop_at_any_write(failing_disk, vault_town, empty, tmp_path, fault):
    with Korzo("--demo", "--no-rate-limits", copy_of=vault_town.korzo.data) as korzo:
        app = vault_town.on(korzo)
        app.add("theirs", b"theirs")

        def prepare(step):
            vault = Folder(tmp_path / str(step), copy_of=empty)
            vault.key = empty.key
            vault.ours = vault.put_item("ours", b"ours")
            write_files(vault.home, {"code": app.code().encode()})
            return vault, ["sync", "--join", korzo.url, "--code-file", vault.home / "code"]

        for vault, _ in failing_disk.each_stop(prepare, fault):
            assert "ours" in [row["path"] for row in vault("verify")["verified"]]
            vault("sync") if vault.header["vault"] == app.vault else app.join(vault)
            assert (vault.exported(), app.names()) == ({"ours": b"ours", "theirs": b"theirs"}, ["ours", "theirs"])
            assert (os.listdir(vault.path / "records"), os.listdir(vault.path / "tmp")) == ([app.vault], [])
            app.purge(vault.ours)
            app.revoke_others()
