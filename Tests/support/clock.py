"""Ways to choose what time it is for a server."""

import atexit
import ctypes
import os
import time
import uuid
from pathlib import Path


def clock_at(moment):
    """The variables that start a program's clock at this Unix time."""
    library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
    assert library, "install Debian's faketime, or run `make test`"
    return {
        "LD_PRELOAD": str(library),
        "FAKETIME": f"{round(moment - time.time()):+d}",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        # The library would add this variable, and so move `environ`, by which Swift finds the program's arguments.
        "FAKETIME_SHARED": shared_state(),
    }


def shared_state():
    """A semaphore and memory for libfaketime. It names its own by the process id, and fails on a killed one's."""
    name, libc = f"korzo-clock-{uuid.uuid4().hex}", ctypes.CDLL(None)
    libc.sem_open.restype = ctypes.c_void_p
    assert libc.sem_open(f"/{name}".encode(), os.O_CREAT, 0o600, 1), "/dev/shm is not writable"
    atexit.register(libc.sem_unlink, f"/{name}".encode())
    memory = Path("/dev/shm", name)
    memory.write_bytes(b"\xff" * 4096)  # A start time of -1 is one that the library has yet to set.
    atexit.register(memory.unlink)
    return f"/{name} /{name}"


def noon_zone():
    """The flags for a zone in which it is about noon, so that "today" lasts as long as a test."""
    return ["--time-zone", f"Etc/GMT{time.gmtime().tm_hour - 12:+d}"]
