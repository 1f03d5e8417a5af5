"""How many transfers, checkouts and scans a second, and how long an import takes."""

import os
import shutil
import tempfile
import time
from pathlib import Path

import chart
import history
import peers
import workloads
from figures import ROUNDS, SECONDS, Figures, print_table
from workloads import demo, new_database

STORED = int(os.environ.get("STORED", "2000000"))
# Each work, with what it is compared to.
ROWS = {
    "Transfers, SQLite": "pgbench",
    "Transfers, SQLite, with a long past": "Transfers, SQLite",
    "Transfers, PostgreSQL": "pgbench",
    "Checkouts of 10 lines": "pgbench",
    "Scans": "Node",
}
BARE_SCANS = "One lookup, in C"
TIGERBEETLE = (
    {"TigerBeetle, one at a time": 1, "TigerBeetle, in batches of 32": 32} if shutil.which("tigerbeetle") else {}
)


def measure(postgres):
    with tempfile.TemporaryDirectory(prefix="korzo-bench-") as scratch, demo() as old:
        prices = workloads.price_list(Path(scratch), 200_000)
        old_wallets = workloads.Wallets(old)
        history.fill_transfers(old_wallets, STORED)
        os.sync()

        def transfers(database=None):
            with demo(database) as korzo:
                return workloads.Wallets(korzo).transfers(SECONDS)

        def measure_round(number):
            results = {
                "Transfers, SQLite": transfers(),
                "Transfers, SQLite, with a long past": old_wallets.transfers(SECONDS),
                "pgbench": peers.pgbench(postgres, SECONDS),
                "Transfers, PostgreSQL": transfers(new_database(postgres, f"korzo_{number}")),
            }
            with demo() as korzo:
                shop = workloads.Shop(korzo, prices)
                results["import"] = shop.import_prices()
                time.sleep(1)
                results["import"]["kept"] = workloads.megabytes(korzo.process, "VmRSS")
                results["Checkouts of 10 lines"] = shop.checkouts(SECONDS, workloads.Wallets(korzo).senders)
                os.sync()
                results["Scans"] = shop.scans(SECONDS)
                results["Node"] = peers.node(SECONDS)
                results[BARE_SCANS] = peers.bare_scans(shop, SECONDS)
            results |= {work: peers.tigerbeetle(Path(scratch), batch) for work, batch in TIGERBEETLE.items()}
            os.sync()
            return results | {"Python": peers.python_import(prices)}

        return Figures("Rates", measure_round)


def report(figures):
    def row(work, peer):
        ratio = figures.median(work, "rate") / figures.median(peer, "rate")
        rates = [figures.spread(work, "rate"), figures.spread(work, "p99", 1)]
        return [work, *rates, f"{peer} {figures.spread(peer, 'rate')}", f"{ratio:.2f}"]

    rows = [*ROWS.items(), (BARE_SCANS, "Node"), *(("Transfers, SQLite", peer) for peer in TIGERBEETLE)]
    rows = [row(*pair) for pair in rows]
    print(f"Median of {ROUNDS} rounds (lowest–highest), on {os.cpu_count()} cores. The past is {STORED:,} transfers.\n")
    print_table(["Work", "Each second", "p99 in ms", "Beside", "Ratio"], rows)
    if not TIGERBEETLE:
        print("\nThere is no tigerbeetle program on the path, so it was not measured.")
    ours, theirs = (figures.spread(work, "seconds", 2) for work in ["import", "Python"])
    peak, kept = (figures.spread("import", name) for name in ["megabytes", "kept"])
    print(f"\nAn import takes {ours} s, and Python {theirs} s. The server peaks at {peak} MB, and then holds {kept}.")
    groups = [[*list(ROWS)[:4], "pgbench", *list(TIGERBEETLE)[:1]], ["Scans", BARE_SCANS, "Node"]]
    path = Path(__file__).parents[1] / ".build" / "performance.svg"
    path.write_text(chart.bars([[(work, figures.median(work, "rate"), work in ROWS) for work in x] for x in groups]))
    print(f"The chart is in {path}.")
