"""The time from sending a phone's answer until the first screen knows, while a crowd waits."""

import http.client
import json
import os
import socket
import statistics
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from crowd import PEOPLE, WAITING, crowd, poll_request, request, stream_request
from peers import serving
from support.paired_phone import Person, Phone
from support.program import PATIENCE, euros
from workloads import demo, new_database

APPROVALS = int(os.environ.get("APPROVALS", "1000"))
EVENT = b"data: approvals\n"


def connect(url, first=b""):
    address = urlsplit(url)
    connection = socket.create_connection((address.hostname, address.port), PATIENCE)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.sendall(first)
    return connection


def read_until(connection, awaited):
    seen = b""
    while awaited not in seen:
        piece = connection.recv(4096)
        assert piece, f"it ended with {seen}"
        seen += piece


def time_answer(phone, answer, screen, awaited):
    began = time.perf_counter()
    phone.sendall(answer)
    read_until(screen, awaited)
    milliseconds = (time.perf_counter() - began) * 1000
    reply = http.client.HTTPResponse(phone)
    reply.begin()
    assert json.load(reply)["status"] == "accepted"
    return milliseconds


def time_both(url, token, ask_to_pay, ask_the_bank):
    """`ask_to_pay` returns the phone's answer, and `ask_the_bank` a transaction and its answer."""
    times = {"event": [], "poll": []}
    with connect(url) as phone:
        with connect(url, stream_request(token)) as stream:
            read_until(stream, b"retry:")
            for _ in range(APPROVALS):
                answer = ask_to_pay(stream)
                time.sleep(0.003)
                times["event"].append(time_answer(phone, answer, stream, EVENT))
        for _ in range(APPROVALS):
            transaction, answer = ask_the_bank()
            with connect(url, poll_request(token, transaction)) as poll:
                time.sleep(0.003)  # It begins to wait. If it is late, the time only grows.
                times["poll"].append(time_answer(phone, answer, poll, b'"Status":2'))
    return times


def create_transaction(person):
    data = {"Amount": 25, "Currency": "EUR", "Destination": "HR1210010051863000160"}
    body = json.dumps({"OperationID": "1", "TransactionId": 1, "TransactionData": data})
    headers = {"Authorization": f"Bearer {person.token}"}
    return person.korzo.request("POST", "/private/trustfactor/create-transaction", body, headers).ok["TransactionID"]


@contextmanager
def korzo_crowd(server):
    others = [Person(server) for _ in range(PEOPLE)]
    for person in others:
        Phone(person)
    # The crowd's requests must outlast the measuring.
    admin = server.sign_in("admin")
    rules = server.api("GET", "/office/approval-rules", admin).ok | {"lifetimeSeconds": 300}
    assert server.api("PUT", "/office/approval-rules", admin, json=rules).status == 200
    with crowd(server.url, server.process.pid, [(person.token, create_transaction(person)) for person in others]):
        yield


@contextmanager
def crowded_relay():
    """Yields the peer's address."""
    people = [(number, "") for number in range(PEOPLE)]
    with serving("node", Path(__file__).with_name("relay.js")) as (url, pid), crowd(url, pid, people):
        yield url


def korzo(database=None):
    with demo(database) as server:
        payer = Person(server)
        phone = Phone(payer)
        admin = server.sign_in("admin")
        server.api("POST", "/office/credits", admin, json={"to": payer.login, "amount": euros(APPROVALS)})
        before = server.balance(admin)
        times = among_crowd(server, payer, phone)
        assert server.balance(admin) - before == APPROVALS, "the balance does not match the answers"
        for record in ["ledger", "approvals"]:
            server.run(record, "verify").check_returncode()
        return times


def among_crowd(server, payer, phone):
    def answer(approval, number=None):
        path, body = phone.answer(approval, number)
        return request("POST", f"/api/v1{path}", phone.token, body)

    def ask_to_pay(stream):
        approval = payer.api("POST", "/transfers", {"to": "admin@demo.test", "amount": euros(1)}).ok["approval"]
        read_until(stream, EVENT)  # The one for asking, which must not be taken for the answer's.
        return answer(approval, payer.api("GET", f"/approvals/{approval}").ok.get("number"))

    def ask_the_bank():
        transaction = create_transaction(payer)
        return transaction, answer(transaction)

    with korzo_crowd(server):
        return time_both(server.url, payer.token, ask_to_pay, ask_the_bank)


def node():
    body = {"signature": "x" * 96}
    payment, transaction = (request("POST", path, "payer", body) for path in ["/payment", "/transaction"])
    with crowded_relay() as url:
        return time_both(url, "payer", lambda _: payment, lambda: ("", transaction))


def measure(postgres):
    database = new_database(postgres, "korzo_approvals")
    runs = {"Korzo, SQLite": korzo, "Korzo, PostgreSQL": lambda: korzo(database), "Node relay": node}
    results = {}
    for name, run in runs.items():
        print(f"Approvals: {name}", file=sys.stderr, flush=True)
        results[name] = run()
    return results


def report(results):
    print(
        f"Milliseconds from the phone's answer, over {APPROVALS:,} approvals each, with {WAITING:,} others waiting.\n"
    )
    print("| | Live event, p50 | p99 | Long poll, p50 | p99 |\n|---|---|---|---|---|")
    for name, times in results.items():
        cuts = [statistics.quantiles(times[way], n=100) for way in ["event", "poll"]]
        print(f"| {name} | {' | '.join(f'{cut[49]:.1f} | {cut[98]:.1f}' for cut in cuts)} |")
