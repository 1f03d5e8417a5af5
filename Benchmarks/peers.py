"""Other programs, doing work of the same kind."""

import csv
import glob
import re
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

from load import wrk

NODE_SERVER = """
const body = process.argv[1];
const answer = (_, reply) => reply.setHeader("Content-Type", "application/json").end(body);
const server = require("http").createServer(answer);
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
"""


def pgbench(url, seconds):
    """The built-in TPC-B-like script at scale 1, which also has one busy row, at its better number of clients."""
    program = shutil.which("pgbench") or max(glob.glob("/usr/lib/postgresql/*/bin/pgbench"))

    def rate(clients):
        subprocess.run([program, "--initialize", "--scale=1", url], check=True, capture_output=True)
        command = [program, f"--client={clients}", "--jobs=2", f"--time={seconds}", url]
        return float(
            re.search(r"tps = ([\d.]+)", subprocess.run(command, check=True, capture_output=True, text=True).stdout)[1]
        )

    return {"rate": max(rate(4), rate(64))}


def tigerbeetle(folder, batch):
    """Its own benchmark, with its most clients and as many wallets as Korzo's, one of them busy."""
    path, count = folder / "ledger.tigerbeetle", min(12_000 * batch, 200_000)
    sizes = [
        f"--transfer-count={count}",
        f"--transfer-batch-count={batch}",
        "--account-count=7",
        "--account-count-hot=1",
    ]
    command = ["tigerbeetle", "benchmark", *sizes, "--clients=32", f"--file={path}"]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    path.unlink()
    return {"rate": float(re.search(r"load accepted = (\d+) tx/s", printed)[1])}


@contextmanager
def serving(*command):
    """Runs a server that prints its port, and yields its address and process id."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f"http://127.0.0.1:{int(server.stdout.readline())}", server.pid
        finally:
            server.terminate()


@contextmanager
def node_server(body):
    """Node's `http` with a fixed reply: no sign-in, and no database. Yields its address."""
    with serving("node", "-e", NODE_SERVER, body) as (url, _):
        yield url


def bare_scans(shop, seconds):
    """`bare_scan.c` on the shop's own database, which shows what the kernel, libmicrohttpd and SQLite leave to gain."""
    program, database = shop.prices.with_name("bare_scan"), shop.korzo.data / "korzo.db"
    source = Path(__file__).with_name("bare_scan.c")
    subprocess.run(["cc", "-O2", source, "-o", program, "-lmicrohttpd", "-lsqlite3"], check=True)
    with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as tables:
        (edition,) = tables.execute("SELECT max(edition) FROM catalogs").fetchone()
    with serving(program, database, str(edition)) as (url, _):
        return shop.scans(seconds, url)


def node(seconds):
    with node_server('{"name":"Mlijeko 2,8% 1 l","price":{"amount":129,"currency":"EUR"}}') as url:
        return wrk(url, seconds, "plain")


def python_import(path):
    """Python's `csv` into SQLite in one transaction, with two indexes: no checks, and it blocks every other writer."""
    target = path.with_suffix(".db")
    began = time.perf_counter()
    with path.open(encoding="cp1250", newline="") as file, closing(sqlite3.connect(target)) as database:
        database.execute("CREATE TABLE products (name, sku UNIQUE, brand, unit, price, unit_price, barcode UNIQUE)")
        with database:
            database.executemany("INSERT INTO products VALUES (?, ?, ?, ?, ?, ?, ?)", csv.reader(file, delimiter=";"))
    seconds = time.perf_counter() - began
    target.unlink()
    return {"seconds": seconds}
