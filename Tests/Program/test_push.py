"""What the running server sends to stand-ins for a Web Push service and for APNs."""

import json
import re
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from stand_ins import MailServer
from support.program import PATIENCE, Korzo, run
from support.push_stand_ins import HANG, PushService, Receiver, decoded, invite, new_key, pem_of, trusting, verified
from support.waiting import eventually

DEMO = ["--demo", "--no-rate-limits"]
APPLE_KEY = new_key()
DAY = 86400


@pytest.fixture
def service(tmp_path):
    with PushService(tmp_path, accepted=201) as service:
        yield service


@pytest.fixture
def apns(tmp_path):
    with PushService(tmp_path, accepted=200) as apns:
        (tmp_path / "AuthKey.p8").write_bytes(pem_of(APPLE_KEY))
        apns.flags = [
            *["--apns-key-file", tmp_path / "AuthKey.p8", "--apns-key-id", "abc123defg", "--apns-team", "TEAM567890"],
            *["--apns-topic", "com.example.korzo", "--apns-url", apns.url, "--push-ca-file", apns.certificate],
        ]
        yield apns


def subscribe_browser(korzo, endpoint, language="en"):
    token, receiver = korzo.sign_in("shopper"), Receiver(endpoint)
    assert (
        korzo.api("PUT", "/me/push/web", token, receiver.subscription, headers={"Accept-Language": language}).ok == {}
    )
    return token, receiver


def subscribe_app(korzo, device_token, person="shopper"):
    token = korzo.sign_in(person)
    assert korzo.api("PUT", "/me/push/apns", token, {"deviceToken": device_token}).ok == {}
    return token


def is_subscribed(korzo, token):
    return korzo.api("GET", "/me/push", token).ok["isSubscribed"]


def query(korzo, statement, *values):
    with closing(sqlite3.connect(korzo.data / "korzo.db")) as connection, connection:
        return connection.execute(statement, values).fetchall()


def settled(korzo):
    """Waits until each push is done or put off for long. Returns the waits by error, with None for given up."""
    deadline = time.monotonic() + PATIENCE
    while True:
        jobs = query(korzo, "SELECT last_error, run_at FROM jobs WHERE kind = 'notifications.push'")
        waits = [(error, run_at and run_at / 1000 - time.time()) for error, run_at in jobs]
        if all(error and (wait is None or wait > 20) for error, wait in waits):
            return dict(waits)
        assert time.monotonic() < deadline, jobs
        time.sleep(0.02)


def id_text(number):
    return "".join("0123456789abcdefghjkmnpqrstvwxyz"[number >> shift & 31] for shift in range(60, -1, -5))


def queue_urgently(korzo, until):
    """Queues the newest notice again, as an urgent job in its stored form."""
    [(notice, device)] = query(korzo, "SELECT max(notices.id), push_subscriptions.id FROM notices, push_subscriptions")
    moment = datetime.fromtimestamp(until, UTC).isoformat().replace("+00:00", "Z")
    job = json.dumps({"notice": id_text(notice), "device": id_text(device), "urgentUntil": moment})
    query(korzo, "INSERT INTO jobs (id, kind, payload, run_at) VALUES (1, 'notifications.push', ?, 0)", job)


def vapid_claims(korzo, push):
    token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", push.headers["authorization"]).groups()
    assert key == korzo.api("GET", "/me/push", korzo.sign_in("shopper")).ok["publicKey"]
    header, claims = verified(token, ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key)))
    assert header["alg"] == "ES256"
    return claims


@pytest.mark.parametrize("protocol", ["h2", "http/1.1"])
def test_http_ece_decrypts_what_the_server_sends(protocol, database, tmp_path):
    with (
        PushService(tmp_path, 201, protocol) as service,
        Korzo(*DEMO, *trusting(service), database=database) as korzo,
    ):
        token, receiver = subscribe_browser(korzo, f"{service.url}/send/abc?x=1", language="hr")
        shop = invite(korzo)["shopName"]
        [push] = service.wait_for()

        message = receiver.read(push)
        assert message["title"] == f"{shop} poziva vas da se pridružite osoblju"
        assert (message["link"], message["language"], message["isUrgent"]) == ("/invitations", "hr", False)
        assert message["id"] == korzo.api("GET", "/me/notifications", token).ok["items"][0]["id"]
        assert (push.method, push.path) == ("POST", "/send/abc?x=1")
        assert (push.headers["content-encoding"], push.headers["urgency"]) == ("aes128gcm", "normal")
        assert 3 * DAY - PATIENCE < int(push.headers["ttl"]) <= 3 * DAY
        claims = vapid_claims(korzo, push)
        assert claims["aud"] == service.url
        assert 0 < claims["exp"] - time.time() <= DAY


def test_an_urgent_push_says_so_and_ends_with_its_deadline(service):
    with Korzo(*DEMO, *trusting(service)) as korzo:
        _, receiver = subscribe_browser(korzo, f"{service.url}/a")
        invite(korzo)
        queue_urgently(korzo, until=int(time.time()) + 120)
        [push] = [push for push in service.wait_for(2) if receiver.read(push)["isUrgent"]]
        assert push.headers["urgency"] == "high"
        assert 120 - PATIENCE < int(push.headers["ttl"]) <= 120


@pytest.mark.parametrize(
    ("flags", "contact"),
    [
        (["--public-url=https://korzo.example", "--push-contact=ops@town.example"], "mailto:ops@town.example"),
        (["--public-url=https://korzo.example"], "https://korzo.example"),
        (["--public-url=https://korzo.local"], "mailto:town@town.example"),
    ],
)
def test_the_contact_is_the_setting_or_the_public_url_or_the_sender_of_mail(service, flags, contact):
    with MailServer() as mail:
        mailing = ["--smtp-url", mail.url, "--mail-from", "Our Town <town@town.example>"]
        with Korzo(*DEMO, *trusting(service), *flags, *mailing) as korzo:
            subscribe_browser(korzo, f"{service.url}/a")
            invite(korzo)
            assert vapid_claims(korzo, service.wait_for()[0])["sub"] == contact


def test_each_answer_of_a_push_service(service):
    extra = {307: {"location": f"{service.url}/elsewhere"}, 503: {"retry-after": "600"}}
    statuses = [201, 307, 400, 403, 404, 410, 413, 429, 500, 503]
    service.answers = {f"/secret-{status}": [(status, extra.get(status, {}), b"")] for status in statuses}
    with Korzo(*DEMO, *trusting(service)) as korzo:
        tokens = {status: subscribe_browser(korzo, f"{service.url}/secret-{status}")[0] for status in statuses}
        invite(korzo)
        waits = {int(re.search(r"HTTP (\d+)", error)[1]): wait for error, wait in settled(korzo).items()}

        put_off = {429: pytest.approx(60, abs=40), 503: pytest.approx(600, abs=PATIENCE)}
        assert waits == dict.fromkeys([307, 400, 403, 413]) | put_off
        assert sorted(push.path for push in service.pushes) == [f"/secret-{s}" for s in sorted([*statuses, 500])]
        assert [status for status in statuses if not is_subscribed(korzo, tokens[status])] == [404, 410]
        assert "secret-" not in korzo.log


def test_a_name_that_leads_to_a_private_address_gets_no_connection(service):
    with Korzo(*DEMO, *trusting(service)) as korzo:
        token, receiver = subscribe_browser(korzo, f"{service.url}/a")
        korzo.stop()
        korzo.flags = [*DEMO, "--push-ca-file", service.certificate]
        invite(korzo.start())

        [(error, wait)] = settled(korzo).items()
        assert ("not at a public address" in error, wait) == (True, None)
        assert not is_subscribed(korzo, token)
        assert "endpoint" in korzo.api("PUT", "/me/push/web", token, receiver.subscription).json["errors"]
        assert service.connections == []


def test_a_certificate_that_nobody_vouches_for_gets_no_push(service):
    with Korzo(*DEMO, "--push-private-hosts", "localhost") as korzo:
        subscribe_browser(korzo, f"{service.url}/a")
        invite(korzo)
        eventually(lambda: "certificate" in korzo.log)
        assert service.pushes == []


def test_a_service_that_hangs_holds_up_no_mail_and_is_tried_again(service):
    service.answers = {f"/{number}": [HANG] for number in range(10)}
    with (
        MailServer() as mail,
        Korzo(*DEMO, *trusting(service), "--smtp-url", mail.url, "--mail-from", "town@town.example") as korzo,
    ):
        for path in service.answers:
            subscribe_browser(korzo, service.url + path)
        invite(korzo)
        service.wait_for(10)
        assert korzo.api("POST", "/password-resets", json={"login": "driver@demo.test"}).ok
        mail.wait_for(2)
        assert "notifications.push" not in korzo.log, "the mail left before any push had timed out"
        assert (settled(korzo), len(service.pushes)) == ({}, 20)


def test_six_apns_messages_share_one_token_and_one_connection(apns):
    with Korzo(*DEMO, *apns.flags) as korzo:
        token = subscribe_app(korzo, "AB" * 32)
        for _ in range(6):
            shop = invite(korzo)["shopName"]
            assert settled(korzo) == {}
        notice = korzo.api("GET", "/me/notifications", token).ok["items"][0]

        [authorization] = {push.headers["authorization"] for push in apns.pushes}
        assert (len(apns.pushes), len(apns.connections)) == (6, 1)
        header, claims = verified(authorization.removeprefix("bearer "), APPLE_KEY.public_key())
        assert header == {"alg": "ES256", "kid": "ABC123DEFG"}
        assert claims == {"iss": "TEAM567890", "iat": pytest.approx(time.time(), abs=PATIENCE)}
        push = apns.pushes[-1]
        assert (push.method, push.path) == ("POST", "/3/device/" + "ab" * 32)
        assert int(push.headers.pop("apns-expiration")) == pytest.approx(time.time() + 3 * DAY, abs=PATIENCE)
        assert {name: value for name, value in push.headers.items() if name.startswith("apns-")} == {
            "apns-topic": "com.example.korzo",
            "apns-push-type": "alert",
            "apns-priority": "10",
            "apns-collapse-id": notice["id"],
        }
        payload = json.loads(push.body)
        assert payload["aps"]["alert"] == {"title": f"{shop} invites you to its staff", "body": notice["text"]}
        assert (payload["id"], payload["link"]) == (notice["id"], "/invitations")

        apns.hang_up()
        until = int(time.time()) + 120
        queue_urgently(korzo, until)
        urgent = apns.wait_for(7)[-1]
        assert urgent.headers["apns-expiration"] == str(until)
        levels = [json.loads(one.body)["aps"]["interruption-level"] for one in (push, urgent)]
        assert levels == ["active", "time-sensitive"]
        assert "notifications.push" not in korzo.log, "a closed connection costs no try"


def test_each_answer_of_apns(apns):
    # The status, the reason, the tries, the wait that is left (None if given up), and whether the token is kept.
    done = "done"
    cases = [
        (400, "BadDeviceToken", 1, None, False),
        (400, "DeviceTokenNotForTopic", 1, None, False),
        (400, "BadTopic", 1, None, True),
        (400, "IdleTimeout", 2, done, True),
        (403, "Forbidden", 1, None, True),
        (403, "ExpiredProviderToken", 2, done, True),
        (403, "InvalidProviderToken", 2, done, True),
        (404, "BadPath", 1, None, True),
        (405, "MethodNotAllowed", 1, None, True),
        (410, "ExpiredToken", 1, done, False),
        (410, "Unregistered", 1, done, False),
        (413, "PayloadTooLarge", 1, None, True),
        (429, "TooManyRequests", 1, pytest.approx(60, abs=40), True),
        (429, "TooManyProviderTokenUpdates", 1, pytest.approx(60, abs=40), True),
        (500, "InternalServerError", 1, pytest.approx(900, abs=40), True),
        (503, "ServiceUnavailable", 1, pytest.approx(900, abs=40), True),
    ]
    people = ["shopper", "driver"]
    with Korzo(*DEMO, *apns.flags) as korzo:
        devices = []
        for number, (status, reason, *_) in enumerate(cases):
            path = f"/3/device/{number:064x}"
            apns.answers[path] = [(status, {}, json.dumps({"reason": reason}).encode())]
            devices.append((status, reason, path, subscribe_app(korzo, path[-64:], people[number % 2])))
        for person in people:
            invite(korzo, person)
        waits = {re.search(r"\d (\w+)", error)[1]: wait for error, wait in settled(korzo).items()}

        paths = [push.path for push in apns.pushes]
        assert [
            (status, reason, paths.count(path), waits.get(reason, done), is_subscribed(korzo, token))
            for status, reason, path, token in devices
        ] == cases
        assert "0" * 60 not in korzo.log


def test_without_apns_a_device_token_is_refused():
    with Korzo(*DEMO) as korzo:
        token = korzo.sign_in("shopper")
        assert korzo.api("GET", "/me/push", token).ok["hasAPNs"] is False
        reply = korzo.api("PUT", "/me/push/apns", token, {"deviceToken": "ab" * 32})
        assert reply.json["errors"] == {"deviceToken": "This server is not set up for APNs."}


APNS_IDS = ["--apns-key-id=ABC123DEFG", "--apns-team=TEAM567890", "--apns-topic=com.example.korzo"]


@pytest.mark.parametrize(
    ("name", "value", "others", "fix"),
    [
        ("push-contact", "mailto:a@localhost", ["--public-url=https://korzo.example"], "Apple refuses"),
        ("push-private-hosts", "https://push.lan", [], "no scheme or port"),
        ("push-ca-file", __file__.replace("test_push", "stand_ins"), [], "no certificate"),
        ("apns-team", "TEAM", [], "ten letters and digits"),
        ("apns-topic", "com.example.korzo", [], "Also set apns-key-file and apns-key-id and apns-team"),
        ("apns-url", "http://localhost", [], "https://api.push.apple.com"),
        ("apns-key-file", __file__, APNS_IDS, "no P-256 key"),
        ("apns-key-file", pem_of(APPLE_KEY).decode(), APNS_IDS, "Give the path"),
    ],
    ids=range(8),
)
def test_a_wrong_setting_stops_start_up(name, value, others, fix, tmp_path):
    result = run("serve", "--data", tmp_path / "data", "--listen=127.0.0.1:0", f"--{name}={value}", *others)
    assert result.returncode == 1
    assert f"{name} (from the flag --{name}): " in result.stderr
    assert fix in result.stderr
    assert "PRIVATE KEY" not in result.stderr
    assert not (tmp_path / "data").exists()
