"""Ways to choose what time it is for a server."""

import time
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
        "FAKETIME_SHARED": "/korzo-none /korzo-none",
    }


def noon_zone():
    """The flags for a zone in which it is about noon, so that "today" lasts as long as a test."""
    return ["--time-zone", f"Etc/GMT{time.gmtime().tm_hour - 12:+d}"]
