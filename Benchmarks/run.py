"""Measures the release build from outside, with a peer beside each figure that has one. `make bench` runs it.

Arguments name the parts to measure. With none, it measures them all.
"""

import io
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
os.environ.setdefault("TEST_KORZO", str(ROOT / ".build" / "release" / "korzo"))
sys.path.insert(0, str(ROOT / "Tests"))

import approvals  # noqa: E402
import deliveries  # noqa: E402
import disturbances  # noqa: E402
import gallery  # noqa: E402
import memory  # noqa: E402
import pages  # noqa: E402
import places  # noqa: E402
import rates  # noqa: E402
import rides  # noqa: E402
import start  # noqa: E402
import vault  # noqa: E402

PARTS = {
    part.__name__: part
    for part in [rates, disturbances, rides, places, approvals, deliveries, start, memory, pages, vault, gallery]
}


def drop_from_page_cache(path):
    """As after a boot. The linker leaves the program cached in large pieces, and a touch makes a whole one resident."""
    with open(path) as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= PARTS.keys():
        raise SystemExit(f"usage: run.py [{' | '.join(PARTS)}]…")
    drop_from_page_cache(os.environ["TEST_KORZO"])
    for name in sys.argv[1:] or PARTS:
        with redirect_stdout(io.StringIO()):  # What the servers print is dropped.
            measured = PARTS[name].measure(os.environ["TEST_POSTGRES_URL"])
        PARTS[name].report(measured)
        print(flush=True)
