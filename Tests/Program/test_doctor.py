"""`korzo doctor`, with every service that it is told of on loopback."""

import base64
import re
import socket
import time
from contextlib import ExitStack
from email.utils import formatdate

import pytest
from cryptography.hazmat.primitives.serialization import Encoding
from stand_ins import MailServer, Twilio
from support import minio as bucket
from support import pass_chain
from support.program import Korzo, run
from support.push_stand_ins import PushService, new_key, pem_of, self_signed
from support.wallet_stand_ins import GoogleWallet
from support.web_stand_ins import Sentry, Service

MAIL_PASSWORD, STRIPE_KEY, WEBHOOK_SECRET = "mail-secret", "sk_test_doctor", "whsec_doctor"
PLACES_KEY = "places-secret"
SECRETS = [MAIL_PASSWORD, STRIPE_KEY, WEBHOOK_SECRET, PLACES_KEY, Twilio.auth_token, Sentry.key, pass_chain.PASSWORD]
SERVICES = ["Mail", "SMS", "APNs", "Cards", "Stripe", "Updates of Apple's passes", "Google Wallet"]
SERVICES += ["Photon", "OSRM", "Map tiles", "Error reports"]


@pytest.fixture(scope="module")
def korzo():
    with Korzo() as korzo:
        yield korzo


@pytest.fixture
def nowhere():
    """A port of our own on which nothing listens."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{closed.getsockname()[1]}"


def examine(korzo, *flags, env=None):
    """Each subject's verdict and text."""
    result = run("doctor", "--data", korzo.data, *flags, env=env)
    found = re.findall(r"^(ok|warning|FAULT) +(.+?): (.*)\n( +\S.*\n)?", result.stdout, re.MULTILINE)
    assert found and result.returncode == ("FAULT" in [verdict for verdict, *_ in found]), result.stderr
    assert all(advice for verdict, _, _, advice in found if verdict != "ok"), result.stdout
    assert [secret for secret in [*SECRETS, bucket.SECRET] if secret in result.stdout + result.stderr] == []
    return {subject: f"{verdict} {text}" for verdict, subject, text, _ in found}


def verdicts(findings, subjects):
    return {subject: findings[subject].split()[0] for subject in subjects}


def twilio_answer(call):
    login = base64.b64encode(f"{Twilio.account_sid}:{Twilio.auth_token}".encode()).decode()
    asked = (call.path, call.headers["Authorization"])
    is_right = asked == (f"/2010-04-01/Accounts/{Twilio.account_sid}.json", f"Basic {login}")
    return (200, {}, {"status": "active"}) if is_right else (401, {}, {"code": 20003})


def stripe_answer(call):
    if call.headers["Authorization"] == f"Bearer {STRIPE_KEY}" and call.path.startswith("/v1/balance_transactions"):
        return 200, {}, {"object": "list", "data": [], "has_more": False}
    error = {"type": "invalid_request_error", "message": f"Invalid API Key provided: {call.headers['Authorization']}"}
    return 401, {}, {"error": error}


class Outside(ExitStack):
    """A stand-in for each service, and the `flags` and `env` that name them."""

    def __init__(self, folder, chain):
        super().__init__()
        start = self.enter_context
        self.mail, self.sentry = start(MailServer(login=("town", MAIL_PASSWORD))), start(Sentry())
        self.twilio, self.stripe = start(Service(twilio_answer)), start(Service(stripe_answer))
        self.places = start(Service(lambda _: (200, {}, {})))
        self.apple = start(PushService(folder, accepted=405))
        self.google = start(GoogleWallet(folder, chain))
        (folder / "apns.p8").write_bytes(pem_of(new_key()))
        self.settings = {
            "smtp-url": self.mail.url,
            "mail-from": "town@example.com",
            "twilio-url": self.twilio.url,
            "twilio-account": Twilio.account_sid,
            "twilio-token": Twilio.auth_token,
            "twilio-from": Twilio.number,
            "stripe-url": self.stripe.url,
            "stripe-secret-key": STRIPE_KEY,
            "stripe-publishable-key": "pk_test_doctor",
            "stripe-webhook-secret": WEBHOOK_SECRET,
            "apns-url": self.apple.url,
            "apns-key-file": folder / "apns.p8",
            "apns-key-id": "KEY1234567",
            "apns-team": pass_chain.TEAM,
            "apns-topic": "com.example.korzo",
            "push-ca-file": self.apple.certificate,
            "pass-push-url": self.apple.url,
            "pass-certificate-file": chain / "pass.p12",
            "pass-password": pass_chain.PASSWORD,
            "photon-url": self.places.url.replace("//", f"//town:{PLACES_KEY}@"),
            "osrm-url": f"{self.places.url}/{PLACES_KEY}",
            "map-tiles": f"{self.places.url}/{{z}}/{{x}}/{{y}}.png?key={PLACES_KEY}",
            "map-attribution": "Our town",
            "sentry-dsn": self.sentry.dsn,
        }

    def examine(self, korzo):
        return examine(korzo, *self.google.flags, *(f"--{name}={value}" for name, value in self.settings.items()))


@pytest.fixture
def outside(tmp_path, chain):
    with Outside(tmp_path, chain) as outside:
        yield outside


def test_services_that_work_are_ok_and_nobody_gets_a_message(korzo, outside):
    findings = outside.examine(korzo)
    subjects = [*SERVICES, "Key for APNs", "Certificate for Apple Wallet", "Database", "Books", "Jobs"]
    assert verdicts(findings, subjects) == dict.fromkeys(subjects, "ok"), findings
    assert "agrees with Stripe" in findings["Clock"]
    assert findings["Certificates in push-ca-file"].startswith("warning It expires on")
    assert outside.mail.tries == 0 and len(outside.google.grants) == 1
    calls = outside.twilio.calls + outside.stripe.calls + outside.apple.pushes
    assert {call.method for call in calls} == {"GET"}
    assert [event["transaction"] for event in outside.sentry.events] == ["korzo doctor"] * 2


def test_a_url_that_osrm_cannot_read_and_a_sentry_that_is_full_are_faults(korzo, outside):
    outside.places.answer = lambda _: (400, {}, {"code": "InvalidUrl"})
    outside.sentry.answer = lambda _: (429 if outside.sentry.calls else 200, {}, {})
    assert set(verdicts(outside.examine(korzo), ["OSRM", "Error reports"]).values()) == {"FAULT"}


def test_a_bucket_that_says_slow_down_is_given_time(korzo):
    times = []
    with Service(lambda _: times.append(time.monotonic()) or (503, {}, "<Code>SlowDown</Code>")) as s3:
        flags = [f"--bucket-url={s3.url}/town", "--bucket-key-id=id", "--bucket-secret=secret"]
        assert "SlowDown" in examine(korzo, *flags)["Bucket"]
    assert len(times) == 3 and times[-1] - times[0] > 2


def test_services_that_refuse_are_faults(korzo, outside):
    outside.mail.login = ("town", "another password")
    outside.settings |= {"twilio-token": f"{Twilio.auth_token}-old", "stripe-secret-key": f"{STRIPE_KEY}Old"}
    outside.apple.accepted = 503
    outside.places.answer = outside.sentry.answer = lambda call: (403, {}, {"path": call.path})
    outside.google.answer = lambda *_: (400, {"error": "invalid_grant"})
    assert verdicts(outside.examine(korzo), SERVICES) == dict.fromkeys(SERVICES, "FAULT") | {"Stripe": "ok"}


def test_services_that_are_away_are_faults(korzo, outside, nowhere, tmp_path):
    def moved(value):
        return re.sub(r"(127\.0\.0\.1|localhost):\d+", nowhere, str(value))

    outside.settings = {name: moved(value) for name, value in outside.settings.items()}
    outside.google.flags = list(map(moved, outside.google.flags))
    (tmp_path / "google.json").write_text(moved((tmp_path / "google.json").read_text()))
    assert verdicts(outside.examine(korzo), SERVICES) == dict.fromkeys(SERVICES, "FAULT")


def test_a_suspended_account_and_bad_key_files_are_faults(korzo, outside, chain):
    outside.twilio.answer = lambda _: (200, {}, {"status": "suspended"})
    outside.settings |= {
        "apns-key-file": chain / "pass.key",
        "pass-certificate-file": chain / "pass-expired.pem",
        "pass-key-file": chain / "pass.key",
        "pass-intermediate-file": chain / "wwdr.pem",
        "webhook-ca-file": chain / "wwdr-expired.pem",
    }
    findings = outside.examine(korzo)
    assert findings["SMS"].startswith("FAULT") and "suspended" in findings["SMS"]
    assert findings["Key for APNs"].startswith("FAULT")
    assert findings["Certificate for Apple Wallet"] == "FAULT It expired on 2021-01-01."
    assert findings["Certificates in webhook-ca-file"] == "FAULT It expired on 2023-02-07."


def test_the_bucket_is_tried_and_left_empty(korzo, minio):
    settings = minio.settings("doctor")
    assert examine(korzo, env=settings)["Bucket"].startswith("ok") and minio.sizes("doctor") == []
    wrong = examine(korzo, env=settings | {"KORZO_BUCKET_SECRET": f"{bucket.SECRET}-old"})["Bucket"]
    assert wrong.startswith("FAULT") and "SignatureDoesNotMatch" in wrong


@pytest.mark.parametrize(("seconds", "words"), [(3600, "behind Photon"), (-3600, "ahead of Photon")])
def test_a_clock_that_differs_from_a_service_is_a_fault(korzo, seconds, words):
    with Service(lambda _: (200, {"Date": formatdate(time.time() + seconds, usegmt=True)}, {})) as photon:
        clock = examine(korzo, "--photon-url", photon.url)["Clock"]
    assert clock.startswith("FAULT") and words in clock


def test_the_public_url_must_lead_to_this_installation(korzo, nowhere):
    def finding(url):
        return examine(korzo, "--public-url", url)["Public URL"]

    with Korzo() as other, Service(lambda _: (200, {}, "Welcome to nginx")) as stranger:
        assert re.match("FAULT .* another installation", finding(other.url))
        assert re.match("FAULT .* not as a Korzo", finding(stranger.url))
    assert re.match("FAULT .* cannot be reached", finding(f"http://{nowhere}"))
    assert re.match("warning .* not HTTPS", finding(korzo.url))


def test_a_proxy_that_is_not_believed_and_whose_certificate_is_ending(korzo, tmp_path):
    def relay(call):
        reply = korzo.request("GET", call.path, headers={"X-Forwarded-For": "192.0.2.1"})
        return reply.status, {name: value for name, value in reply.headers.items() if name.startswith("Korzo")}, ""

    certificate, key_file, key = tmp_path / "proxy.pem", tmp_path / "proxy.key", new_key()
    key_file.write_bytes(pem_of(key))
    certificate.write_bytes(self_signed(key, days_old=89).public_bytes(Encoding.PEM))
    with Service(relay, tls=(certificate, key_file)) as proxy:
        findings = examine(korzo, "--public-url", proxy.url, "--ca-file", certificate)
        untrusted = examine(korzo, "--public-url", proxy.url)
    assert findings["Public URL"].startswith("ok") and untrusted["Public URL"].startswith("FAULT")
    assert findings["Certificate of the public URL"].startswith("warning It expires on")
    assert re.match("FAULT .* not believed", findings["Proxy"])


def test_postgresql_is_checked_and_its_password_is_not_shown(postgres, nowhere):
    with Korzo(database=postgres) as korzo:
        findings = examine(korzo, "--database", postgres)
        assert "agrees with PostgreSQL" in findings["Clock"] and findings["Books"].startswith("ok")
        away = examine(korzo, "--database", f"postgres://korzo:{MAIL_PASSWORD}@{nowhere}/korzo")
        assert away["Database"].startswith("FAULT")
