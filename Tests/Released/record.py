"""Records what a release stores and offers. Run it as scripts/record-release."""

import argparse
import json
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from Released import libraries, observing
from Released.activity import Activity
from Released.release import HERE, PUBLIC_URL, Release
from support import program
from support.backups import done
from support.clock import clock_at
from support.program import PATIENCE, Korzo
from support.vault_folder import PASSPHRASE, TRIP, Folder

EIGHT_DAYS = 8 * 86_400


def wait_for_due_jobs(korzo):
    deadline = time.monotonic() + PATIENCE
    with closing(sqlite3.connect(korzo.data / "korzo.db")) as database:
        while database.execute("SELECT 1 FROM jobs WHERE run_at < ?", [(time.time() + 40) * 1000]).fetchall():
            assert time.monotonic() < deadline, "jobs are still due"
            time.sleep(0.05)


def live(korzo, folder):
    """Fills the town, and returns what to expect of it."""
    # The first sale is long enough ago for its money to be paid out.
    korzo.env = clock_at(time.time() - EIGHT_DAYS)
    Activity(korzo.start()).buy(20)
    korzo.kill()  # With its clock moved, a clean stop may never end.
    korzo.env = None
    town = Activity(korzo.start())
    for step in [town.payout, town.shopping, town.money, town.vouchers, town.approvals, town.delivery, town.ride]:
        step()
    folder.add(TRIP)
    device = town.vault(folder)
    wait_for_due_jobs(korzo)

    tokens = {login: korzo.sign_in(login, password) for login, password in town.passwords.items()}
    blobs = [row["original"]["id"] for row in device.get("/vault/changes?after=0")["items"] if row.get("original")]
    files = town.files + [("device", f"/vault/blobs/{blob}/content") for blob in blobs]
    return {
        "recordedAt": round(time.time()),
        "passwords": town.passwords,
        "sessions": tokens,
        "deviceToken": device.token,
        "answers": observing.answers(korzo, tokens, town.reads),
        "files": observing.stored_files(korzo, tokens | {"device": device.token}, files),
        "vault": {
            "passphrase": PASSPHRASE,
            "recoveryKey": (folder.home / "key").read_text(),
            "files": observing.digests(folder.exported()),
        },
    }


def record(release, work, modules, backup_program):
    folder = Folder(work / "vault")
    with Korzo("--demo", "--no-rate-limits", "--public-url", PUBLIC_URL, serving=False) as korzo:
        expected = live(korzo, folder)
        release.write("openapi.json", korzo.api("GET", "/openapi.json").body)
        assert korzo.stop() == 0
        shutil.rmtree(korzo.data / "tmp", ignore_errors=True)
        release.pack("data", korzo.data)
        if backup_program:
            program.BINARY = backup_program
            assert korzo.start().stop() == 0  # It backs up only a database that it has upgraded.
        done(korzo.run("backup", work / "backup"))
    release.write("town.backup", (work / "backup").read_bytes())
    release.pack("vault", folder.path)
    release.write("libraries.json", json.dumps(libraries.public_api(modules, work)).encode())
    (release.path / "expected.json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n")


def main():
    def path(text):
        return str(Path(text).resolve())

    parser = argparse.ArgumentParser(prog="scripts/record-release", description="Write Tests/Released/VERSION.")
    parser.add_argument("--program", type=path, default=program.BINARY, help="default .build/debug/korzo")
    parser.add_argument("--modules", type=path, default=libraries.MODULES, help="default .build/debug/Modules")
    parser.add_argument("--backup-program", type=path, help="a later program, if that one has no `backup`")
    parser.add_argument("--replace", action="store_true", help="record a version again, before it is released")
    options = parser.parse_args()

    program.BINARY = options.program
    target = HERE / done(program.run("--version")).split()[1]
    if target.exists() and not options.replace:
        parser.exit(1, f"{target.name} is already recorded. Raise the version, or add --replace if it is not out.\n")
    with tempfile.TemporaryDirectory(prefix="korzo-release-") as work:
        (draft := Path(work) / "release").mkdir()
        record(Release(draft), Path(work), options.modules, options.backup_program)
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(draft, target)
    print(f"Recorded {target}")


if __name__ == "__main__":
    main()
