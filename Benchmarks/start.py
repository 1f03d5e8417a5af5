"""The time from starting the program to its first answer, and the memory that it then holds."""

import os
import subprocess
import time

from figures import Figures, print_table
from support.program import BINARY, PATIENCE
from workloads import demo, megabytes

NODE_SERVER = 'require("http").createServer((_, reply) => reply.end("ok")).listen(process.argv[1], "127.0.0.1")'


def first_answer(command, korzo):
    """The program listens where `korzo`, which is stopped, did."""
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while True:
                try:
                    assert korzo.request("GET", "/sign-in").status == 200
                    break
                except ConnectionRefusedError:
                    assert time.perf_counter() - began < PATIENCE, "it did not start"
                    time.sleep(0.001)
            milliseconds = (time.perf_counter() - began) * 1000
            time.sleep(1)
            return {"ms": milliseconds, "all": megabytes(process, "VmRSS"), "own": megabytes(process, "RssAnon")}
        finally:
            process.terminate()


def measure(_postgres):
    with demo() as korzo:
        assert korzo.stop() == 0
        os.sync()
        address = korzo.url.removeprefix("http://")
        commands = {
            "Korzo": [BINARY, "serve", "--demo", "--data", korzo.data, "--listen", address],
            "Node, one fixed page": ["node", "-e", NODE_SERVER, address.split(":")[1]],
        }
        return Figures("Start", lambda _: {name: first_answer(command, korzo) for name, command in commands.items()})


def report(figures):
    rows = [
        [work, figures.spread(work, "ms"), *(figures.spread(work, name, 1) for name in ["all", "own"])]
        for work in figures.works
    ]
    print_table(["", "ms to the first page", "MB resident", "MB of those that are not mapped files"], rows)
