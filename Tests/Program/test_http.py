import http.client
import json
import signal
import socket
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from support.program import DEMO_PASSWORD, PATIENCE, Korzo

SIGN_IN = json.dumps({"login": "shopper@demo.test", "password": DEMO_PASSWORD}).encode()


@pytest.fixture(scope="module")
def korzo():
    with Korzo("--demo", "--no-rate-limits") as korzo:
        yield korzo


def status_of(korzo, raw):
    address = urlsplit(korzo.url)
    with socket.create_connection((address.hostname, address.port), PATIENCE) as connection:
        connection.sendall(raw)
        with http.client.HTTPResponse(connection) as response:
            response.begin()
            return response.status


def pieces(body, size):
    return (body[start : start + size] for start in range(0, len(body), size))


@pytest.mark.parametrize(
    ("head", "status"),
    [
        ("GET /healthz HTTP/1.1\nHost: a", 200),
        ("GET /healthz HTTP/1.0", 200),
        ("GET /healthz HTTP/1.1", 400),
        ("GET /healthz HTTP/1.1\nHost: a\nHost: b", 400),
        ("GET /healthz%00x HTTP/1.1\nHost: a", 400),
        ("GET /healthz%zz HTTP/1.1\nHost: a", 400),
        ("GET /healthz?q=%ff HTTP/1.1\nHost: a", 400),
        (f"GET /healthz?q={'a' * 5000} HTTP/1.1\nHost: a", 400),
        ("GET /healthz HTTP/1.1\nHost: a\nContent-Length: 0\nContent-Length: 5", 400),
        ("GET /healthz HTTP/1.1\nHost: a\nContent-Length: 5\nTransfer-Encoding: chunked", 400),
        ("GET /healthz HTTP/1.1\nHost: a\nContent-Length : 5", 400),
        ("GET /healthz HTTP/1.1\nHost: a\nContent-Length: -1", 400),
        ("GET /healthz HTTP/1.1\nHost: a\nTransfer-Encoding: gzip", 400),
        ("POST /api/v1/sign-in HTTP/1.1\nHost: a\nContent-Length: 9999999999", 413),
        ("DELETE /api/v1/wallet HTTP/1.1\nHost: a", 405),
    ],
    ids=lambda value: str(value)[:90],
)
def test_a_request_that_could_be_read_two_ways_is_refused(korzo, head, status):
    assert status_of(korzo, f"{head}\n\n".replace("\n", "\r\n").encode()) == status


def test_headers_count_in_any_case_and_when_sent_twice(korzo):
    token = korzo.sign_in("shopper")
    heads = [
        f"GET /api/v1/wallet HTTP/1.1\r\nhOsT: a\r\nAUTHORIZATION: bearer  {token}",
        f"GET /wallet HTTP/1.1\r\nHost: a\r\nCookie: c; korzo_session={token}\r\ncookie: a=b\r\nX-Č: č",
        f"GET /api/v1/wallet HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\nAuthorization: Bearer {token}",
    ]
    assert [status_of(korzo, f"{head}\r\n\r\n".encode()) for head in heads] == [200, 200, 401]


def test_a_burst_of_connections_is_shared_between_the_two_threads(korzo):
    def connections_of_each_thread():
        watched = (file.read_text().count("tfd:") for file in Path(f"/proc/{korzo.process.pid}/fdinfo").iterdir())
        return sorted(watched)[-2:]

    with ExitStack() as stack:
        connections = [stack.enter_context(closing(korzo.connect())) for _ in range(200)]
        korzo.process.send_signal(signal.SIGSTOP)
        try:
            for connection in connections:
                connection.connect()
        finally:
            korzo.process.send_signal(signal.SIGCONT)
        for connection in connections:
            connection.request("GET", "/healthz")
            assert connection.getresponse().read() == b"ok\n"
        assert min(connections_of_each_thread()) > 50
    # Two threads on one socket would pass that now and then.
    assert Path("/proc/net/tcp").read_text().count(f":{urlsplit(korzo.url).port:04X} 00000000:0000 0A") == 2


def test_a_body_over_the_limit_is_refused_however_it_is_sent(korzo):
    largest = SIGN_IN.ljust(64 << 10)
    for send in [lambda body: body, lambda body: pieces(body, 1000)]:
        assert korzo.api("POST", "/sign-in", body=send(largest)).ok["token"]
        for excess in [1, 3 << 20]:
            reply = korzo.api("POST", "/sign-in", body=send(largest + b" " * excess))
            assert (reply.status, reply.json["code"]) == (413, "tooLarge")


def test_a_large_chunked_upload_arrives_whole_and_only_from_the_shop(korzo):
    token = korzo.sign_in("shop")
    path = f"/shops/{korzo.own_shop(token)['id']}/catalog"
    body = ("name,sku,price,notes\n" + "".join(f"Item {n},S{n},1.00,{'x' * 3000}\n" for n in range(300))).encode()
    assert korzo.api("POST", path, body=pieces(body, 7001)).status == 401
    assert korzo.api("POST", path, token, body=pieces(body, 7001)).ok["added"] == 300
    assert [file.name for file in (korzo.data / "tmp").iterdir()] == ["running"]


@pytest.mark.parametrize(("flags", "other_status"), [([], 429), (["--trusted-proxy", "::1,127.0.0.1"], 401)])
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(flags, other_status):
    with Korzo(*flags) as korzo:

        def guess(number, client):
            attempt = {"login": f"nobody{number}@example.com", "password": "a wrong guess"}
            return korzo.api("POST", "/sign-in", json=attempt, headers={"X-Forwarded-For": client}).status

        assert 429 in (guess(number, "192.0.2.1") for number in range(200))
        assert guess(200, "192.0.2.2") == other_status


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_the_server_cleanly_with_connections_open(number):
    with Korzo("--demo") as korzo, closing(korzo.connect()) as idle, closing(korzo.connect()) as listener:
        idle.request("GET", "/healthz")
        assert idle.getresponse().read() == b"ok\n"
        listener.request("GET", "/api/v1/events", headers={"Authorization": f"Bearer {korzo.sign_in('shopper')}"})
        events = listener.getresponse()
        korzo.process.send_signal(number)
        assert korzo.process.wait(PATIENCE) == 0
        assert events.read().startswith(b"retry:")
        assert not (korzo.data / "control.sock").exists()
