"""The commands in the repository's Markdown, and a shell that runs them in a scratch folder."""

import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from support.program import BINARY, PATIENCE
from support.toolchain import REPOSITORY
from support.waiting import eventually

NOT_SHELL = {"caddyfile", "ini", "json", "python", "swift", "yaml"}
LIKE_A_COMMAND = re.compile(r"^(\$|sudo|curl|make|swift|korzo) \S", re.MULTILINE)
TOOLS = ["curl", "date", "hledger", "jq"]
# A URL, a host, a port, and a path that leaves the scratch folder.
OUTSIDE = re.compile(
    r"""\S*://\S*|(?<![@\w.-])[\w.-]+\.(?:com|org|net|hr|local|example)\b|\w:\d{4,5}\b|(?<![^\s=<>"'@])/\S*|\.\./"""
)


@cache
def _pages():
    files = [*REPOSITORY.glob("*.md")]
    files += [file for folder in ["docs", "Examples", "Sources"] for file in (REPOSITORY / folder).rglob("*.md")]
    parser = MarkdownIt().enable("table")
    pages = {str(file.relative_to(REPOSITORY)): file for file in sorted(files)}
    return {page: parser.parse(file.read_text()) for page, file in pages.items() if "/.build/" not in page}


def blocks():
    """Each shell block, as its page and its text. One with no language counts if it looks like a command."""
    return [
        (page, token.content)
        for page, tokens in _pages().items()
        for token in tokens
        if token.type in ("fence", "code_block")
        and (token.info not in NOT_SHELL if token.info else LIKE_A_COMMAND.search(token.content))
    ]


def block_with(page, words):
    found = [text for its_page, text in blocks() if its_page == page and words in text]
    assert len(found) == 1, f"{page} has {len(found)} blocks with {words!r}"
    return found[0]


def commands_in(block):
    """Each on one line, without its comment."""
    lines = (re.sub(r"(^| )#.*", "", line).split() for line in block.replace("\\\n", "").splitlines())
    return [" ".join(words) for words in lines if words]


def mentions():
    """Each piece of inline code and each command of a block, with its page."""
    inline = [
        (page, child.content)
        for page, tokens in _pages().items()
        for token in tokens
        for child in token.children or []
        if child.type == "code_inline"
    ]
    return inline + [(page, command) for page, block in blocks() for command in commands_in(block)]


class Shell:
    """Bash in `home`, with only the program under test and `TOOLS` on its PATH."""

    def __init__(self, home):
        self.home = home
        self._process = None
        self._bin, self._output, self._errors = home / ".bin", home / ".output", home / ".errors"
        self._bin.mkdir()
        for name, program in ({name: shutil.which(name) for name in TOOLS} | {"korzo": BINARY}).items():
            assert program, f"{name} is missing; `make test` installs it"
            (self._bin / name).symlink_to(Path(program).resolve())

    def __call__(self, block, **options):
        """What a block that must succeed prints."""
        with self.running(block, **options):
            return self.finish()

    @contextmanager
    def running(self, block, *, swap=None, unopened="", typed=(), env=None):
        """`swap` replaces addresses with the test's own. `unopened` is a URL that Korzo stores and never calls."""
        rest = block.replace(unopened, "")
        for theirs, ours in (swap or {}).items():
            assert theirs in block and re.match(r"\w+://(\w+@)?(127\.0\.0\.1|localhost)[:/]", ours), (theirs, ours)
            block, rest = block.replace(theirs, ours), rest.replace(theirs, "URL")
        assert not OUTSIDE.findall(rest), "the block reaches beyond the test"

        command = [shutil.which("bash"), "--norc", "-euo", "pipefail", "-c", block]
        env = {"HOME": self.home, "TMPDIR": self.home, "PATH": self._bin, "LANG": "C.UTF-8"} | (env or {})
        # A read gets one line, as at a terminal. From a pipe, the first command would take them all.
        keyboard, lines = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with keyboard, lines, self._output.open("w") as output, self._errors.open("w") as errors:
            for line in typed:
                keyboard.send(f"{line}\n".encode())
            streams = {"stdin": lines, "stdout": output, "stderr": errors}
            self._process = subprocess.Popen(command, cwd=self.home, env=env, start_new_session=True, **streams)
        try:
            yield
        finally:
            if self._process.poll() is None:
                os.killpg(self._process.pid, signal.SIGKILL)
                self._process.wait()
            print(self._output.read_text(), self._errors.read_text())

    def wait_for(self, pattern):
        """Its match in what the running block prints."""

        def look():
            assert self._process.poll() is None, "the block has ended"
            return re.search(pattern, self._output.read_text())

        return eventually(look)

    def finish(self):
        assert self._process.wait(PATIENCE) == 0, self._errors.read_text()
        return self._output.read_text()
