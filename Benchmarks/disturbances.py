"""What heavy work beside them does to payments."""

import tempfile
import uuid
from pathlib import Path

import workloads
from figures import SECONDS, Figures, print_table
from support.paired_phone import PASSWORD, Person
from support.traffic import repeating

SIGNING_IN_AT_ONCE = 32
ALONE = "Nothing"


def transfers_during(wallets, work, threads=1):
    """`work` is repeated for as long as the payments go on."""
    with repeating([work] * threads):
        return wallets.transfers(SECONDS)


def measure(_postgres):
    with tempfile.TemporaryDirectory(prefix="korzo-bench-") as scratch:
        prices = workloads.price_list(Path(scratch), 200_000)

        def measure_round(_):
            with workloads.demo() as korzo:
                wallets, shop = workloads.Wallets(korzo), workloads.Shop(korzo, prices)
                visitor = Person(korzo)

                def back_up():
                    korzo.run("backup", path := Path(scratch) / uuid.uuid4().hex).check_returncode()
                    path.unlink()

                return {
                    ALONE: wallets.transfers(SECONDS),
                    "An import": transfers_during(wallets, shop.import_prices),
                    "A backup": transfers_during(wallets, back_up),
                    "Sign-ins": transfers_during(
                        wallets, lambda: korzo.sign_in(visitor.login, PASSWORD), SIGNING_IN_AT_ONCE
                    ),
                }

        return Figures("Disturbances", measure_round)


def report(figures):
    def row(work):
        growth = figures.median(work, "p99") / figures.median(ALONE, "p99")
        return [work, figures.spread(work, "rate"), figures.spread(work, "p99", 1), f"{growth:.2f}"]

    print_table(["Beside the transfers", "Transfers a second", "p99 in ms", "Ratio"], map(row, figures.works))
