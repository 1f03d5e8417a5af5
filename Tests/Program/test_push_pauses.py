"""A push that its service puts off waits for as long as it should, and is then sent."""

import time

import pytest
from support.program import PATIENCE, Korzo
from support.push_stand_ins import PushService, invite, trusting
from support.tickets import Booked
from support.waiting import eventually
from support.wallet_stand_ins import Device
from test_passes import town
from test_push import DEMO, query, subscribe_browser


def put_off(korzo, kind):
    """The error of the one job that has failed, and the seconds until its next try."""
    failed = "SELECT last_error, run_at FROM jobs WHERE kind = ? AND last_error IS NOT NULL"
    eventually(lambda: query(korzo, failed, kind))
    [(error, run_at)] = query(korzo, failed, kind)
    return error, run_at / 1000 - time.time()


def end_the_pause(korzo, kind):
    query(korzo, "UPDATE jobs SET run_at = 0 WHERE kind = ?", kind)
    eventually(lambda: not query(korzo, "SELECT 1 FROM jobs WHERE kind = ?", kind))


def test_a_429_from_a_push_service_is_waited_out_for_its_retry_after(tmp_path):
    with PushService(tmp_path, accepted=201) as service, Korzo(*DEMO, *trusting(service)) as korzo:
        service.answers["/a"] = [(429, {"retry-after": "600"}, b"")]
        _, receiver = subscribe_browser(korzo, f"{service.url}/a")
        invite(korzo)

        error, wait = put_off(korzo, "notifications.push")
        assert "HTTP 429" in error and wait == pytest.approx(600, abs=PATIENCE)
        end_the_pause(korzo, "notifications.push")
        refused, taken = service.pushes
        assert receiver.read(refused) == receiver.read(taken)


@pytest.mark.parametrize("status", [500, 503])
def test_a_pass_is_pushed_again_15_minutes_after_a_5xx(tmp_path, chain, status):
    with town(tmp_path, chain) as (korzo, apns, _):
        seat = Booked(korzo)
        device = Device(korzo, seat.open("applePass"))
        assert device.register() == 201
        apns.answers[device.push_path] = [(status, {}, b"")]
        seat.move("Kolodvor")

        error, wait = put_off(korzo, "pushPass")
        assert f"APNs answered {status}" in error and wait == pytest.approx(900, abs=PATIENCE)
        end_the_pause(korzo, "pushPass")
        assert [push.path for push in apns.pushes] == [device.push_path] * 2
        assert device.changed() == [seat.id]
