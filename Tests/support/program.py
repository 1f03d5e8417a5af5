"""Runs the built `korzo`, and calls it over HTTP."""

import http.client
import json as json_module
import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

BINARY = os.environ.get("TEST_KORZO") or str(Path(__file__).resolve().parents[2] / ".build" / "debug" / "korzo")
DEMO_PASSWORD = "korzo-demo"
PATIENCE = 60


def euros(cents):
    return {"amount": cents, "currency": "EUR"}


def environment(extra=None):
    """Ours, without any setting that the developer has made."""
    return {name: value for name, value in os.environ.items() if not name.startswith("KORZO_")} | (extra or {})


def run(*args, env=None, input="", cwd=None):
    """Runs one command to its end, and returns its `CompletedProcess`."""
    command = [BINARY, *map(str, args)]
    return subprocess.run(
        command, env=environment(env), input=input, cwd=cwd, capture_output=True, encoding="utf-8", timeout=PATIENCE
    )


def memory(process, field):
    """The bytes in a line of a process's status in /proc, such as VmRSS."""
    return int(re.search(rf"{field}:\s+(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())[1]) << 10


def psql(url, statement):
    subprocess.run(["psql", "--quiet", "--no-psqlrc", "--dbname", url, "--command", statement], check=True)


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json_module.loads(self.body)

    @property
    def ok(self):
        """The JSON of a reply that must be a success."""
        assert self.status == 200, self.text
        return self.json


class Korzo:
    """A server with a data folder of its own, on a free port. It runs for as long as the `with` block.

    With `serving=False` it waits for `start()`, so that commands can come first. `copy_of` names data to begin with.
    """

    def __init__(self, *flags, env=None, database=None, serving=True, copy_of=None):
        self.flags = list(flags)
        self.env = env
        self.database = database
        # A command that ends by executing the server, whose own command follows it.
        self.launcher = []
        self.url = None
        self.process = None
        self._serving = serving
        self._folder = tempfile.TemporaryDirectory(prefix="korzo-test-")
        self.data = Path(self._folder.name) / "data"
        self._log = Path(self._folder.name) / "log"
        if copy_of:
            shutil.copytree(copy_of, self.data)

    def __enter__(self):
        return self.start() if self._serving else self

    def __exit__(self, failure, *_):
        try:
            if self.process and "FAKETIME" in (self.env or {}):
                self.kill()  # libfaketime shifts its timers too, so a wait for an open request might last days.
            if self.process and self.process.returncode is None:
                status = self.stop()
                print(self.log)
                assert failure or status == 0, "the server did not end cleanly"
        finally:
            self._folder.cleanup()

    @property
    def log(self):
        """All that the server has printed since it last started."""
        return self._log.read_text()

    def start(self):
        """Starts the server and waits until it serves. Started again, it has the same address."""
        address = urlsplit(self.url).netloc if self.url else "127.0.0.1:0"
        listen = [] if "--listen" in self.flags else ["--listen", address]
        command = [*self.launcher, BINARY, "serve", *map(str, [*self._whereabouts(), *listen, *self.flags])]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                command, env=environment(self.env), stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        deadline = time.monotonic() + PATIENCE
        while not (greeting := re.search(r"running at (\S+)\n", self.log)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"the server did not start:\n{self.log}")
            time.sleep(0.01)
        self.url = greeting[1]
        return self

    def stop(self):
        """Sends SIGTERM, and returns the exit status."""
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.kill()

    def kill(self):
        """As `kill -9` does."""
        self.process.kill()
        self.process.wait()

    def run(self, *args, input=""):
        """Runs a command on the same data and database."""
        return run(*args, *self._whereabouts(), env=self.env, input=input)

    def connect(self):
        return http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE)

    def request(self, method, path, body=None, headers=None):
        with closing(self.connect()) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())

    def api(self, method, path, token=None, json=None, body=None, key=None, headers=None):
        """Calls `path` under /api/v1. `key` is the idempotency key."""
        own = {
            "Authorization": token and f"Bearer {token}",
            "Idempotency-Key": key,
            "Content-Type": "application/json" if json is not None else None,
        }
        headers = {name: value for name, value in own.items() if value} | (headers or {})
        return self.request(method, "/api/v1" + path, body if json is None else json_module.dumps(json), headers)

    def sign_in(self, login, password=DEMO_PASSWORD):
        """Returns the token. A login such as `shopper` is that account of the demo."""
        login = f"{login}@demo.test" if login.isalnum() and not login.isdigit() else login
        return self.api("POST", "/sign-in", json={"login": login, "password": password}).ok["token"]

    def balance(self, token):
        return self.api("GET", "/wallet", token).ok["available"]["amount"]

    def own_shop(self, token):
        return self.api("GET", "/me/shops", token).ok["items"][0]

    def _whereabouts(self):
        return ["--data", self.data, *(["--database", self.database] if self.database else [])]
