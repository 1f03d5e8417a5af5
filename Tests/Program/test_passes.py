"""Tickets in Wallet, from a real booking: signed with a test chain, read by others' code, and updated by stand-ins."""

import io
import json
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from support import pass_chain
from support.pass_readers import Rejected, by_all, by_edutap, by_kde, by_openssl, files_of
from support.program import Korzo, run
from support.tickets import PLACE, Booked
from support.waiting import eventually
from support.wallet_stand_ins import Device, GoogleWallet, PassPushService

PUBLIC = ["--public-url", "https://korzo.test"]


@contextmanager
def town(folder, chain, database=None, certificate=("keychain.p12", "pass.key"), public=PUBLIC):
    with PassPushService(folder, chain) as apns, GoogleWallet(folder, chain) as google:
        flags = ["--pass-certificate-file", chain / certificate[0], "--pass-key-file", chain / certificate[1]]
        flags += ["--pass-intermediate-file", chain / "wwdr.cer", "--pass-password", pass_chain.PASSWORD]
        flags += ["--pass-push-url", apns.url, "--push-ca-file", apns.certificate, *google.flags]
        with Korzo("--demo", *public, *flags, database=database) as korzo:
            yield korzo, apns, google


def rezipped(pkpass, changes):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, contents in (files_of(pkpass) | changes).items():
            archive.writestr(name, contents)
    return buffer.getvalue()


def test_a_device_registers_is_pushed_fetches_the_change_and_unregisters(tmp_path, chain, database):
    with town(tmp_path, chain, database) as (korzo, apns, _):
        seat = Booked(korzo)
        device = Device(korzo, seat.open("applePass"))
        read = by_all(device.pkpass, chain / "root.pem")
        for one in read.values():
            assert (one["codes"], one["relevantAt"]) == ([seat.code], seat.departs_text)
            assert one["fields"]["departs"]["value"] == seat.departs_text
            assert one["fields"]["place"]["value"] == f"{PLACE}, Karlovac" and one["places"] == [[45.49, 15.55]]
        assert by_edutap(device.pkpass).voided is False
        assert device.service == "https://korzo.test/private/passes"
        assert (device.register(), device.register()) == (201, 200)
        assert (device.changed(), device.fetch(), device.changed()) == ([seat.id], 304, [])

        seat.move("Željeznički kolodvor", hours_later=1)
        [push] = apns.wait_for(1)
        assert (push.path, push.body, push.headers["apns-topic"]) == (device.push_path, b"{}", pass_chain.PASS_TYPE)
        assert (("userId", pass_chain.PASS_TYPE),) in apns.connections[0].getpeercert()["subject"]
        assert (device.changed(), device.fetch(), device.fetch()) == ([seat.id], 200, 304)
        fields = by_all(device.pkpass, chain / "root.pem")["en"]["fields"]
        assert fields["departs"]["value"] == seat.departs_text and "%@" not in fields["departs"]["alert"] != ""
        assert fields["place"]["alert"] == "Meeting point has changed: Željeznički kolodvor, Karlovac"

        seat.cancel()
        apns.wait_for(2)
        assert (device.changed(), device.fetch()) == ([seat.id], 200)
        void = by_all(device.pkpass, chain / "root.pem")["en"]
        assert by_edutap(device.pkpass).voided is True
        assert void["fields"]["status"]["alert"] == "Ticket has changed: No longer valid"

        device.tag = None
        assert (device.unregister(), device.changed()) == (200, [])
        report = {"logs": [f"Get pass task failed\nfor device {device.name} with {device.token}"]}
        assert korzo.request("POST", "/private/passes/v1/log", json.dumps(report)).status == 200
        assert "Get pass task failed for device" in korzo.log
        assert not any(secret in korzo.log for secret in [device.name, device.token, device.push_token])


def test_a_parcels_pass_speaks_both_languages(tmp_path, chain):
    with town(tmp_path, chain) as (korzo, _, _):
        goods = {"parcel": "small", "contents": "Knjige", "recipientName": "Iva", "acceptsForbiddenGoods": True}
        parcel = Booked(korzo, payWith="cash", **goods)
        read = by_all(parcel.open("applePass").body, chain / "root.pem")
        for language, one in read.items():
            said = korzo.api("GET", parcel.path, parcel.rider, headers={"Accept-Language": language}).ok
            assert one["codes"] == [parcel.code] and one["fields"]["status"]["value"] == said["title"]
            for detail in said["details"]:
                field = one["fields"][f"detail.{detail['key']}"]
                assert (field["label"], field["value"]) == (detail["label"], detail["value"])
        assert [one["fields"]["detail.cash"]["value"] for one in read.values()] == ["€3.00", "3,00\xa0€"]


def test_each_reader_rejects_a_broken_pass(tmp_path, chain):
    with town(tmp_path, chain) as (korzo, _, _):
        sound = Booked(korzo).open("applePass").body
    files, root = files_of(sound), chain / "root.pem"
    said = json.loads(files["pass.json"])
    by_all(rezipped(sound, {}), root)

    with pytest.raises(Rejected, match="does not match"):
        by_openssl(rezipped(sound, {"pass.json": json.dumps(said | {"voided": True})}), root)
    with pytest.raises(Rejected, match="verify"):
        by_openssl(rezipped(sound, {"manifest.json": files["manifest.json"] + b"\n"}), root)
    with pytest.raises(Rejected, match="issuer"):
        by_openssl(sound, chain / "wwdr-g3.pem")
    with pytest.raises(Rejected, match="serialNumber"):
        by_edutap(rezipped(sound, {"pass.json": json.dumps(said | {"serialNumber": None})}))
    del said["boardingPass"]
    with pytest.raises(Rejected):
        by_kde(rezipped(sound, {"pass.json": json.dumps(said)}), "en")


def test_a_dead_token_is_forgotten_and_a_closed_connection_is_tried_again(tmp_path, chain):
    with town(tmp_path, chain) as (korzo, apns, _):
        seat = Booked(korzo)
        dead, living = (Device(korzo, seat.open("applePass")) for _ in range(2))
        assert (dead.register(), living.register()) == (201, 201)
        apns.answers[dead.push_path] = [(410, {}, b'{"reason": "Unregistered"}')]
        apns.answers[living.push_path] = [(400, {}, b'{"reason": "IdleTimeout"}')]

        seat.cancel()
        assert sorted(push.path for push in apns.wait_for(3)) == sorted([dead.push_path, *[living.push_path] * 2])
        eventually(lambda: korzo.request("GET", dead.list_path).status == 204)
        assert living.changed() == [seat.id]


def test_google_gets_a_ticket_only_when_asked_and_then_every_change(tmp_path, chain, database):
    with town(tmp_path, chain, database) as (korzo, _, google):
        seat = Booked(korzo)
        seat.move("Kolodvor")
        assert korzo.api("GET", seat.ticket()["googlePass"], seat.driver).status == 404
        google.failures = [403]
        assert seat.open("googlePass").status == 503 and "google-wallet-issuer" in korzo.log
        assert google.objects == {}

        link = seat.open("googlePass").headers["Location"]
        claims = google.claims(link.removeprefix("https://pay.google.com/gp/v/save/"))
        assert (claims["aud"], claims["typ"], claims["origins"]) == ("google", "savetowallet", ["https://korzo.test"])
        assert len(link) < 1800
        [named] = claims["payload"]["genericObjects"]
        saved = google.objects[named["id"]]
        assert (saved["classId"], saved["state"], saved["barcode"]["value"]) == (named["classId"], "ACTIVE", seat.code)
        departs = saved["textModulesData"][0]["localizedBody"]
        [croatian] = departs["translatedValues"]
        assert croatian["language"] == "hr" and croatian["value"] != departs["defaultValue"]["value"]

        seat.move("Trg bana")
        google.wait_until(lambda: "Trg bana" in json.dumps(google.objects))
        assert len(google.grants) == 1
        google.failures = [401]
        seat.cancel()
        google.wait_until(lambda: google.objects[named["id"]]["state"] == "INACTIVE" and len(google.grants) == 2)
        assert len(google.objects) == 1


def test_google_is_called_at_most_20_times_a_second(tmp_path, chain):
    with town(tmp_path, chain) as (korzo, _, _), ThreadPoolExecutor(5) as pool:
        seat = Booked(korzo)
        assert seat.open("googlePass").status == 303
        link, began = seat.ticket()["googlePass"], time.monotonic()
        assert set(pool.map(lambda _: korzo.api("GET", link, seat.rider).status, range(25))) == {303}
        assert time.monotonic() - began > 24 / 20


@pytest.mark.parametrize(
    ("setup", "reason"),
    [({"public": []}, "https://"), ({"certificate": ("pass-expired.pem", "pass.key")}, "expired at 2021-01-01")],
)
def test_the_operator_is_told_why_no_pass_is_offered(tmp_path, chain, setup, reason):
    with town(tmp_path, chain, **setup) as (korzo, _, _):
        assert reason in korzo.log.split("No Apple Wallet passes are offered.")[1].splitlines()[0]
        assert "applePass" not in Booked(korzo).ticket()


@pytest.mark.parametrize(
    ("flags", "blamed", "reason"),
    [
        (
            "pass-certificate-file keychain-open.p12 pass-intermediate-file wwdr-g3.pem",
            "pass-intermediate-file",
            "did not issue",
        ),
        ("pass-certificate-file keychain-open.p12", "pass-intermediate-file", "G4"),
        ("pass-certificate-file pass.p12 pass-password hunter2", "pass-password", "wrong"),
        ("pass-certificate-file pass.pem pass-key-file other.key", "pass-key-file", "not the pass certificate's"),
        ("pass-certificate-file hunter2", "pass-certificate-file", "can read"),
        ("pass-password hunter2", "pass-password", "Also set pass-certificate-file"),
        ("google-wallet-issuer 338", "google-wallet-issuer", "Also set google-wallet-key-file"),
        ("google-wallet-issuer BCR2DN4", "google-wallet-issuer", "merchant id"),
        ("google-wallet-issuer 338 google-wallet-key-file pass.key", "google-wallet-key-file", "JSON key"),
    ],
)
def test_a_wrong_setting_stops_start_up_with_the_reason(tmp_path, chain, flags, blamed, reason):
    words = [word if index % 2 else f"--{word}" for index, word in enumerate(flags.split())]
    result = run("serve", "--data", tmp_path / "data", "--listen", "127.0.0.1:0", *words, cwd=chain)
    assert result.returncode == 1 and not (tmp_path / "data").exists()
    assert blamed in result.stderr and reason in result.stderr and "hunter2" not in result.stderr


def test_without_the_legacy_provider_it_says_how_to_convert(tmp_path, chain):
    flags = ["--listen", "127.0.0.1:0", "--pass-certificate-file", chain / "keychain-open.p12"]
    result = run("serve", "--data", tmp_path / "data", *flags, env={"OPENSSL_MODULES": str(tmp_path)})
    assert result.returncode == 1 and "openssl pkcs12 -in" in result.stderr
