"""No command of the manual goes unchecked: a block is run or listed here, and what a mention names exists."""

import os
import re
from functools import cache

import pytest
from manual import Shell, block_with, blocks, commands_in, mentions
from support.backups import done
from support.program import run
from support.toolchain import REPOSITORY
from test_doc_blocks import RUN

# The commands of the blocks that test_doc_blocks.py cannot run, by the reason. Whoever changes one runs it by hand.
NOT_RUN = {
    "It is this suite, or a part of it": [
        "make test",
        "make format lint test",
        "swift test --filter TransferTests",
        ".tools/venv/bin/pytest Tests/Browser/test_purchase.py",
    ],
    "It builds the release for minutes. test_demo_history.py, test_behind_caddy.py and test_package.py do the rest": [
        "make demo",
        "KORZO_PUBLIC_URL=https://NAME.local:8443 KORZO_TRUSTED_PROXY=127.0.0.1 make demo",
        "make package",
    ],
    "It needs root, apt or systemd. test_package.py checks the package, and test_moving.py going back": [
        "sudo apt install ./korzo_*.deb caddy",
        "sudo -u korzo korzo admin create --login you@example.com",
        "sudo systemctl enable --now korzo",
        "sudo -u korzo korzo doctor",
        "sudo apt install ./korzo_VERSION_ARCH.deb",
        "sudo systemctl stop korzo",
        "sudo apt install --allow-downgrades ./korzo_OLDER_ARCH.deb",
        "sudo ls /var/lib/korzo/backups",
        "sudo -u korzo korzo restore --replace /var/lib/korzo/backups/before-upgrade-N.backup",
        "sudo systemctl start korzo",
    ],
    "It writes into the repository. test_released_data.py reads what it wrote": ["scripts/record-release"],
    "It builds into the repository. test_examples.py builds and runs a copy": [
        "swift run --package-path Examples/Tour Tour http://127.0.0.1:8080",
    ],
    "It takes minutes, and the tools or builds of `make bench` or `make soak`": [
        "DURABLE=1 scripts/with-postgres .tools/venv/bin/python Benchmarks/run.py rates pages",
        "TEST_KORZO=$PWD/.build/debug/korzo .tools/soak/bin/python Soak/schema.py --only 'POST /rides'",
        "SOAK_FUZZ_SECONDS=60 Soak/fuzz price-list",
        "scripts/with-postgres Soak/threads JobTests",
        "SOAK_SEED=17 SOAK_STEPS=2500 swift test --filter TownSimulationTests",
    ],
}
# These pages leave out the beginning of each command.
UNSAID = {"docs/operating.md": "korzo", "docs/vault-command-line.md": "korzo vault"}
OTHER_PROGRAMS_FLAGS = {"docs/compatibility.md", "docs/soak.md"}
FLAG = r"--[a-z][a-z-]*"


def test_each_block_is_run_or_listed():
    tested = {(page, block_with(page, words)) for page, words in RUN}
    left = {command for page, block in set(blocks()) - tested for command in commands_in(block)}
    listed = {command for commands in NOT_RUN.values() for command in commands}
    assert left - listed == set(), "run these in test_doc_blocks.py, or list them in NOT_RUN"
    assert listed - left == set(), "these are listed, but the manual no longer has them"


@pytest.mark.parametrize("words", ["https://example.com", "example.org", "127.0.0.1:8080", "--data /var", "../up"])
def test_a_block_that_names_something_outside_is_not_run(words, tmp_path):
    with pytest.raises(AssertionError, match="beyond the test"):
        Shell(tmp_path)(f"echo {words}")


@cache
def flags_of(command):
    return set(re.findall(rf"^  ({FLAG})", done(run("help", *command.split())), re.MULTILINE))


@pytest.fixture(scope="module")
def commands():
    return re.findall(r"^  ([a-z]+(?: [a-z]+)?)\b.*  [A-Z]", done(run("--help")), re.MULTILINE)


def is_in_the_help(words, commands):
    command = next((name for name in commands if f"{words} ".startswith(f"{name} ")), None)
    if command:
        return set(re.findall(FLAG, words)) <= flags_of(command)
    return words in {"--version", "…", "COMMAND", *(name.split()[0] for name in commands)}


def test_each_korzo_command_and_its_flags_are_in_the_help(commands):
    said = set()
    for page, text in mentions():
        if page in UNSAID and re.match(r"(?!korzo )[a-z]+ .*--", text):
            text = f"{UNSAID[page]} {text}"
        if match := re.match(r"(?:sudo -u korzo |\.build/release/)?korzo (?:help )?(.+?)(?: \| .*)?$", text):
            said.add((page, match[1]))
    assert {("docs/nodes.md", "migrate"), ("docs/vault-command-line.md", "vault sync --repair")} <= said
    assert sorted((page, words) for page, words in said if not is_in_the_help(words, commands)) == []


def test_each_flag_that_stands_alone_is_some_commands(commands):
    known = set().union(*map(flags_of, commands))
    said = {
        (page, match[0])
        for page, text in mentions()
        if page not in OTHER_PROGRAMS_FLAGS and (match := re.match(FLAG, text))
    }
    assert said and sorted((page, flag) for page, flag in said if flag not in known) == []


def named(pattern):
    found = {name for _, text in mentions() for name in re.findall(pattern, text)}
    assert found, pattern
    return found


def test_each_target_of_make_exists():
    targets = re.findall(r"^([a-z]+):", (REPOSITORY / "Makefile").read_text(), re.MULTILINE)
    assert set(" ".join(named(r"(?:^| )make ([a-z ]+)")).split()) - set(targets) == set()


def test_each_script_and_suite_exists():
    for script in named(r"(?:^| )((?:scripts|Soak)/[a-z-]+)(?= |$)"):
        assert os.access(REPOSITORY / script, os.X_OK), script
    for path in named(r" ((?:Benchmarks|Examples|Soak|Tests)/\S+)"):
        assert (REPOSITORY / path).exists(), path
    stories = "".join(file.read_text() for file in (REPOSITORY / "Tests" / "Stories").rglob("*.swift"))
    for suite in named(r"(?:--filter|Soak/threads) (\w+)"):
        assert re.search(rf"struct {suite}\b", stories), suite
