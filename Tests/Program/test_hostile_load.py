"""What is too large, too deep, too slow or too much is refused, within 512 MB, while others are served.

The measure is the kernel's record of the server's peak resident memory, since a test cannot count on making a cgroup.
"""

import io
import resource
import socket
import struct
import zipfile
import zlib
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import openpyxl
import pytest
from PIL import Image
from support.program import PATIENCE, Korzo, memory
from support.traffic import Traffic
from support.waiting import eventually

MEMORY = 512 << 20
MOST_REQUESTS, MOST_CONNECTIONS = 2048, 5000
POST = b"POST /api/v1/sign-in HTTP/1.1\r\nHost: a\r\nContent-Length: 65536\r\n\r\n"


@pytest.fixture
def korzo():
    with Korzo("--demo", "--no-rate-limits") as korzo:
        korzo.owner = korzo.sign_in("shop")
        yield korzo
        assert memory(korzo.process, "VmHWM") < MEMORY


@pytest.fixture
def connect(korzo):
    """Opens a connection that has sent these bytes, and lasts as long as the test."""
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    # The server takes connections with half of its files.
    if 0 <= most < 2 * MOST_CONNECTIONS:
        pytest.skip("this machine lets a process have too few open files")
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * MOST_CONNECTIONS, most))
    address = urlsplit(korzo.url)
    with ExitStack() as connections:

        def connect(start):
            connection = socket.create_connection((address.hostname, address.port), PATIENCE)
            connections.enter_context(connection).sendall(start)
            connection.setblocking(False)
            return connection

        yield connect
    resource.setrlimit(resource.RLIMIT_NOFILE, (usual, most))


def is_open(connection):
    try:
        return connection.recv(4096) != b""
    except BlockingIOError:
        return True
    except ConnectionError:
        return False


def beside_payments(korzo, path, body):
    """The answer to a POST, during which no payment may fail."""
    traffic = Traffic(korzo)
    with traffic.flowing(korzo, clients=2):
        reply = korzo.api("POST", path, korzo.owner, body=body)
        traffic.wait_for_more(2)
    assert not traffic.unanswered
    return reply


def zip_bomb():
    """A workbook of under 1 MB whose sheet unpacks to 600."""
    openpyxl.Workbook().save(sound := io.BytesIO())
    with zipfile.ZipFile(sound) as parts, zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in parts.namelist():
            with archive.open(name, "w") as part:
                part.write(parts.read(name))
                for _ in range(600 if name.endswith("sheet1.xml") else 0):
                    part.write(b" " * (1 << 20))
    return bomb.getvalue()


def xml_bomb():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
    product = "<product><name>&e10;</name><price>1.00</price></product>"
    return f'<?xml version="1.0"?><!DOCTYPE list [<!ENTITY e0 "lol">{entities}]><list>{product * 2}</list>'.encode()


def deep_xml():
    return b'<?xml version="1.0"?>' + b"<a>" * 1_000_000


def white_png(side):
    """A whole picture, of one bit for each pixel."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    rows = zlib.compress((b"\0" + b"\xff" * (side // 8)) * side)
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def jpeg_that_claims(side):
    Image.new("RGB", (8, 8)).save(small := io.BytesIO(), "JPEG", progressive=True)
    frame = b"\xff\xc2\x00\x11\x08"
    assert frame + struct.pack(">HH", 8, 8) in small.getvalue()
    return small.getvalue().replace(frame + struct.pack(">HH", 8, 8), frame + struct.pack(">HH", side, side))


def catalog(korzo):
    return f"/shops/{korzo.own_shop(korzo.owner)['id']}/catalog"


def test_a_price_list_past_its_limit(korzo):
    reply = beside_payments(korzo, catalog(korzo), (bytes(1 << 20) for _ in range(80)))
    assert (reply.status, reply.json["code"]) == (413, "tooLarge")


def test_a_body_that_never_ends_is_cut_off(korzo):
    with pytest.raises(ConnectionError):
        beside_payments(korzo, "/transfers", (bytes(1 << 20) for _ in range(2 * MEMORY >> 20)))
    assert korzo.api("GET", "/wallet", korzo.owner).ok


def test_deep_json(korzo):
    reply = beside_payments(korzo, "/transfers", b"[" * 32_000 + b"]" * 32_000)
    assert reply.status == 400 and "16 levels" in reply.text


@pytest.mark.parametrize(("bomb", "words"), [(zip_bomb, "once unpacked"), (xml_bomb, "The XML"), (deep_xml, "nested")])
def test_a_bomb_as_a_price_list(korzo, bomb, words):
    reply = beside_payments(korzo, catalog(korzo), bomb())
    assert reply.status == 422 and words in reply.text, reply.text


def test_a_huge_image(korzo):
    for image in [white_png(30_000), white_png(16_000), jpeg_that_claims(19_000)]:
        reply = beside_payments(korzo, "/barcode-readings", image)
        assert (reply.status, reply.json["code"]) == (422, "unreadableFile")
    assert beside_payments(korzo, "/barcode-readings", white_png(7200)).ok["codes"] == []


def test_a_thousand_stalled_connections_are_hung_up_on(korzo, connect):
    starts = [b"", b"GET /hea", b"GET /healthz HTTP/1.1\r\nHost: a\r\nX-Drip: ", POST + b"{"]
    stalled = [connect(start) for start in starts for _ in range(250)]
    dripping = [connect(start) for start in starts[2:]]

    assert korzo.api("GET", "/wallet", korzo.owner).ok and is_open(stalled[-1])

    def are_all_closed():
        for connection in dripping:
            with suppress(ConnectionError):
                connection.send(b"a")
        return not any(map(is_open, dripping + stalled))

    eventually(are_all_closed)


def test_past_the_most_requests_at_once_others_are_told_to_come_back(korzo, connect):
    def refusal():
        reply = korzo.api("GET", "/wallet", korzo.owner)
        return reply if reply.status != 200 else None

    # Nearly whole bodies and headers, so that the server holds about all that it ever would.
    crowd = [connect(POST + bytes(65_535)) for _ in range(MOST_REQUESTS)]
    unfinished_headers = b"GET /healthz HTTP/1.1\r\nX-Long: " + b"a" * 30_000
    # The kernel deals connections at random, so a tenth is left free, lest one thread's half fill up.
    crowd += [connect(unfinished_headers) for _ in range(MOST_CONNECTIONS * 9 // 10 - MOST_REQUESTS)]
    refused = eventually(refusal)
    assert (refused.status, refused.headers["Retry-After"]) == (503, "1")

    for connection in crowd:
        connection.close()
    eventually(lambda: not refusal())


def test_a_caller_past_a_rate_limit_is_told_to_wait_and_others_are_not():
    with Korzo("--demo") as korzo:
        hasty, other = korzo.sign_in("shopper"), korzo.sign_in("driver")

        def read(token):
            return korzo.api("POST", "/barcode-readings", token, body=white_png(8))

        refused = next(reply for _ in range(5000) if (reply := read(hasty)).status != 200)
        assert (refused.status, refused.headers["Retry-After"]) == (429, "1")
        assert read(other).ok["codes"] == []
