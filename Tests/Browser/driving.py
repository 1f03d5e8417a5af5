"""Steps that the tests of the driver's pages share."""

import time
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from phones import fill, tap
from playwright.sync_api import expect
from support.clock import clock_at
from support.program import euros

ON_THE_ROAD = {"permissions": ["camera", "geolocation"], "geolocation": {"latitude": 45.49, "longitude": 15.55}}


def local_time(days=0, hours=0):
    """Days are the calendar's and hours are real ones, which differ on a night when the clocks change."""
    moment = (datetime.now(UTC) + timedelta(hours=hours)).astimezone(ZoneInfo("Europe/Zagreb"))
    return (moment + timedelta(days=days) if days else moment).replace(second=0, microsecond=0)


def boarding_day(ride, stop):
    """A later stop may be reached after midnight."""
    return f"{datetime.fromisoformat(ride['stops'][stop]['at']).astimezone(ZoneInfo('Europe/Zagreb')):%Y-%m-%d}"


def typed_time(**ahead):
    return f"{local_time(**ahead):%Y-%m-%dT%H:%M}"


def stop_field(page, label):
    return page.get_by_role("combobox", name=label)


def choose_town(page, label, town):
    stop_field(page, label).fill(town[:-1])
    page.get_by_role("option", name=town).first.tap()
    expect(stop_field(page, label)).to_have_value(town)


def unfold(page, title):
    page.locator("summary", has_text=title).first.tap()


def agreeing(page):
    """Says yes whenever the page asks."""
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def enter_code(page, code):
    fill(page, code=code)
    tap(page, "Check the code")


def publish(korzo, **changes):
    """Zagreb–Karlovac–Rijeka, in two hours."""
    ride = {
        "stops": [{"name": town} for town in ["Zagreb", "Karlovac", "Rijeka"]],
        "departsAt": local_time(hours=2).isoformat(),
        "seats": 3,
        "seatPrice": euros(1000),
        "smallParcels": 2,
        "parcelPrice": euros(500),
    }
    return korzo.api("POST", "/rides", korzo.sign_in("driver"), json=ride | changes).ok


def book(korzo, ride, login="shopper", **booking):
    return korzo.api("POST", f"/rides/{ride['id']}/bookings", korzo.sign_in(login), json=booking or {"seats": 1}).ok


def book_parcel(korzo, ride, login="courier1"):
    parcel = {"parcel": "small", "contents": "Knjige", "recipientName": "Ivo Ivić", "acceptsForbiddenGoods": True}
    return book(korzo, ride, login, **parcel)


def restart_ahead(korzo, hours):
    """Starts the server again under libfaketime, with its clock that far ahead of the machine's."""
    if "FAKETIME" in (korzo.env or {}):
        korzo.kill()  # With its clock already moved, a clean stop may never end.
    else:
        assert korzo.stop() == 0
    korzo.env = clock_at(time.time() + hours * 3600)
    korzo.start()
