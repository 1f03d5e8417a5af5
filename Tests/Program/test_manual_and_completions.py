"""What `make install` puts beside the program, read by groff and by each shell."""

import os
import pty
import re
import select
import subprocess

import pytest
from support.program import BINARY, PATIENCE, run
from support.toolchain import REPOSITORY

# How to start each with no settings of this machine, and to load the completions.
SHELLS = {
    "bash": (["bash", "--norc", "--noprofile", "-i"], "source $SHARE/bash-completion/completions/korzo"),
    "zsh": (["zsh", "-f", "-i"], "fpath=($SHARE/zsh/site-functions $fpath); autoload compinit; compinit -u -D"),
}
COMPLETIONS = {
    "doc": "doctor",
    "help doc": "help doctor",
    "vault ver": "vault verify",
    "doctor --ca-f": "doctor --ca-file",
    "admin create --login ana --first-n": "admin create --login ana --first-name",
    "restore --replace tow": "restore --replace town.backup",
    "serve --config tow": "serve --config town.backup",
    "manual --ca-f": "manual --ca-f",
}


@pytest.fixture(scope="module")
def share(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("prefix")
    subprocess.run([REPOSITORY / "scripts" / "install-program", BINARY, prefix], check=True, timeout=PATIENCE)
    return prefix / "share"


@pytest.fixture
def at_home(share, tmp_path):
    (tmp_path / "town.backup").touch()
    env = {"PATH": f"{share.parent}/bin:{os.environ['PATH']}", "HOME": tmp_path, "SHARE": share, "TERM": "vt100"}
    return {"cwd": tmp_path, "env": env | {"XDG_DATA_DIRS": share, "LANG": "C.UTF-8"}}


def test_the_manual_renders_with_no_warning_and_has_every_command_and_setting(share):
    groff = ["groff", "-man", "-Tutf8", "-ww", "-P-cbou", share / "man/man1/korzo.1"]
    page = subprocess.run(groff, capture_output=True, encoding="utf-8", timeout=PATIENCE)
    assert (page.returncode, page.stderr) == (0, "")
    commands = re.findall(r"^  ([a-z]+(?: [a-z]+)?)\b.*  [A-Z]", run("--help").stdout, re.MULTILINE)
    flags = re.findall(r"^ +(--[a-z-]+)", run("help", "serve").stdout, re.MULTILINE)
    assert {"serve", "vault sync", "completions"} <= set(commands) and "--public-url" in flags
    assert [name for name in commands if f"\n   korzo {name}" not in page.stdout] == []
    assert [flag for flag in flags if flag not in page.stdout] == []


def read_until(terminal, pattern):
    seen = b""
    while not (match := re.search(pattern, seen, re.DOTALL)):
        assert select.select([terminal], [], [], PATIENCE)[0], seen
        seen += os.read(terminal, 4096)
    return match


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_in(shell, at_home):
    command, setup = SHELLS[shell]
    terminal, theirs = pty.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    process = subprocess.Popen(["setsid", "--ctty", *command], **streams, **at_home)
    os.close(theirs)
    try:
        # The quotes keep the echo of this line from being taken for its output.
        os.write(terminal, f"""{setup}; korzo() {{ echo "<""<$*>"">"; }}; PS1='rea''dy> '\n""".encode())
        read_until(terminal, b"ready> ")
        completed = {}
        for typed in COMPLETIONS:
            os.write(terminal, f"korzo {typed}\t\n".encode())
            completed[typed] = read_until(terminal, b"<<(.*?)>>.*ready> ")[1].decode()
    finally:
        process.kill()
        process.wait()
        os.close(terminal)
    assert completed == COMPLETIONS


def test_fish_finds_its_completions_and_offers_the_same(at_home):
    script = "for line in $argv; echo (complete --do-complete $line | string split -f1 \\t); end"
    command = ["fish", "--private", "--command", script, *(f"korzo {typed}" for typed in COMPLETIONS)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **at_home)
    assert result.stderr == ""
    # It also offers looser matches, after the best one.
    best = [offers.partition(" ")[0] for offers in result.stdout.splitlines()]
    assert best == [whole.split()[-1] if whole != typed else "" for typed, whole in COMPLETIONS.items()]
