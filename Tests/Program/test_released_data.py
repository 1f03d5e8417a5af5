"""What each release stored opens in today's program."""

import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
from Released import observing
from Released.release import PUBLIC_URL, RELEASES
from support.clock import clock_at
from support.program import PATIENCE, Korzo, euros, run
from support.vault_folder import files_in, flip_byte

WEEK = 7 * 86_400
SHOPPER = "shopper@demo.test"


@pytest.fixture(params=RELEASES, ids=str)
def release(request):
    return request.param


def town(release, database=None):
    """Its clock goes on from the recording, or else bookings would end and pictures expire as the years pass."""
    clock = clock_at(release.expected["recordedAt"] + 10)
    return Korzo("--public-url", PUBLIC_URL, env=clock, database=database, serving=False)


def backup_of(release, folder):
    (folder / "town.backup").write_bytes(release.read("town.backup"))
    return folder / "town.backup"


def sql(file, statement, *values):
    with closing(sqlite3.connect(file, timeout=PATIENCE)) as database, database:
        return database.execute(statement, values).fetchall()


def succeed(result):
    assert result.returncode == 0, result.stdout + result.stderr


def signed_in(korzo, expected):
    return {login: korzo.sign_in(login, password) for login, password in expected["passwords"].items()}


def differences(korzo, expected, tokens):
    """The reads that no longer give what was recorded. They may give more."""
    answers = observing.answers(korzo, tokens, map(str.split, expected["answers"]))
    tokens = tokens | {"device": expected["deviceToken"]}
    files = observing.stored_files(korzo, tokens, map(str.split, expected["files"]))
    changed = [name for name, facts in expected["answers"].items() if not facts.items() <= answers[name].items()]
    return changed + [name for name, digest in expected["files"].items() if files[name] != digest]


def assert_it_works_on(korzo, token):
    before = korzo.balance(token)
    assert korzo.api("POST", "/transfers", token, {"to": "driver@demo.test", "amount": euros(100)}).ok
    assert korzo.balance(token) == before - 100
    for record in ["ledger", "approvals"]:
        succeed(korzo.run(record, "verify"))


def test_there_is_a_release():
    assert "0.1.0" in map(str, RELEASES)


def test_the_clock_is_set_for_a_process_that_has_the_id_of_a_killed_one():
    variables = [f"{name}={value}" for name, value in clock_at(WEEK).items()]
    script = 'touch /dev/shm/sem.faketime_sem_$$ && exec env "$@" date +%s'
    with subprocess.Popen(["sh", "-c", script, "sh", *variables], stdout=subprocess.PIPE) as date:
        printed = date.stdout.read()
    Path(f"/dev/shm/sem.faketime_sem_{date.pid}").unlink()
    assert date.returncode == 0 and abs(int(printed) - WEEK) < PATIENCE


def test_its_data_folder_opens_with_the_same_money_files_and_sessions(release):
    expected = release.expected
    with town(release) as korzo:
        release.unpack("data", korzo.data)
        assert differences(korzo.start(), expected, expected["sessions"]) == []
        assert_it_works_on(korzo, korzo.sign_in(SHOPPER))


def test_its_backup_restores_with_the_same_money_and_files(release, database, tmp_path):
    with town(release, database) as korzo:
        succeed(korzo.run("restore", backup_of(release, tmp_path)))
        tokens = signed_in(korzo.start(), release.expected)
        assert differences(korzo, release.expected, tokens) == []
        assert_it_works_on(korzo, tokens[SHOPPER])


def test_the_jobs_that_it_left_are_done_when_their_time_comes(release):
    later = release.expected["recordedAt"] + WEEK
    with town(release) as korzo:
        file = release.unpack("data", korzo.data) / "korzo.db"
        due = "SELECT kind, last_error FROM jobs WHERE run_at IS NULL OR last_error IS NOT NULL OR run_at < ?"
        assert sql(file, due, later * 1000)
        korzo.env = clock_at(later + 60)
        korzo.start()
        deadline = time.monotonic() + PATIENCE
        while left := sql(file, due, later * 1000):
            assert time.monotonic() < deadline and not any(error for _, error in left), left
            time.sleep(0.02)
        assert_it_works_on(korzo, korzo.sign_in(SHOPPER))


def test_a_changed_balance_or_file_is_noticed(release):
    expected = release.expected
    with town(release) as korzo:
        release.unpack("data", korzo.data)
        expected["answers"][f"{SHOPPER} /wallet"]["/available/amount"] += 1
        for file in (korzo.data / "files").iterdir():
            flip_byte(file, -1)
        assert differences(korzo.start(), expected, expected["sessions"]) == [f"{SHOPPER} /wallet", *expected["files"]]


def test_a_damaged_backup_is_noticed(release, tmp_path):
    sql(backup := backup_of(release, tmp_path), "UPDATE users SET first_name = 'Else'")
    result = run("restore", backup, "--check", "--data", tmp_path / "data")
    assert result.returncode == 1 and "the table users is not as it was written" in result.stderr


def test_a_data_folder_from_a_newer_program_is_refused_and_left_as_it_is(release):
    with town(release) as korzo:
        file = release.unpack("data", korzo.data) / "korzo.db"
        sql(file, "INSERT INTO migrations VALUES ('later.1')")
        before = file.read_bytes()
        result = korzo.run("serve", "--listen=127.0.0.1:0")
        assert result.returncode == 1 and "from a newer Korzo" in result.stderr
        assert file.read_bytes() == before


def vault_command(release, home, key, *words):
    (home / "secret").write_text(release.expected["vault"][key])
    flag = {"passphrase": "--passphrase-file", "recoveryKey": "--recovery-key-file"}[key]
    return run("vault", *words, "--vault", home / "vault", flag, home / "secret")


@pytest.mark.parametrize("key", ["passphrase", "recoveryKey"])
def test_its_vault_verifies_and_exports_the_same_bytes(release, key, tmp_path):
    release.unpack("vault", tmp_path / "vault")
    succeed(vault_command(release, tmp_path, key, "verify"))
    succeed(vault_command(release, tmp_path, key, "export", tmp_path / "export"))
    assert observing.digests(files_in(tmp_path / "export")) == release.expected["vault"]["files"] != {}


def test_a_damaged_vault_is_noticed(release, tmp_path):
    flip_byte(min((release.unpack("vault", tmp_path / "vault") / "files").iterdir()), -1)
    result = vault_command(release, tmp_path, "recoveryKey", "verify")
    assert result.returncode == 1 and "damaged" in (result.stdout + result.stderr).lower()
