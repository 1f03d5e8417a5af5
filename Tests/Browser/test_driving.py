"""The pages of a ride's driver, of the operator, and of a shop that sends a delivery by ride."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from driving import (
    ON_THE_ROAD,
    agreeing,
    book,
    book_parcel,
    choose_town,
    enter_code,
    local_time,
    publish,
    restart_ahead,
    stop_field,
    typed_time,
    unfold,
)
from inspection import NARROW, faults_of, inspect
from phones import error_of, fill, follow, tap
from playwright.sync_api import expect
from support.program import euros
from town import demo_shop

COUNT_READINGS = """window.readings = 0;
const read = navigator.geolocation.getCurrentPosition.bind(navigator.geolocation);
navigator.geolocation.getCurrentPosition = (...given) => (window.readings++, read(...given));"""


def shown_ride(korzo, page):
    page.wait_for_url("/rides/*/drive")
    return korzo.api("GET", urlsplit(page.url).path.removesuffix("/drive"), korzo.sign_in("driver")).ok


def rides_of(korzo, login):
    return korzo.api("GET", "/me/rides", korzo.sign_in(login)).ok["items"]


def points(ride):
    return [(stop["latitude"], stop["longitude"]) for stop in ride["stops"]]


def test_a_ride_is_published_at_the_suggested_price_with_a_stop_from_the_map(korzo, phone):
    rules = {"suggestedPrice": euros(600), "highestPrice": euros(900)}
    assert korzo.api("PUT", "/office/ride-rules", korzo.sign_in("admin"), json=rules).ok
    page = phone("driver", **ON_THE_ROAD)
    page.goto("/rides/new")
    inspect(page, "ride-new")
    choose_town(page, "Where from", "Zagreb")
    choose_town(page, "Where to", "Rijeka")
    unfold(page, "A stop on the way")
    between = page.get_by_role("group", name="Stop 1")
    tap(between, "Use my position")
    expect(stop_field(page, "Stop 1")).to_have_value("Karlovac")
    between.get_by_label("Address or meeting point").fill("Kod kolodvora")
    expect(page.locator("#suggestion")).to_contain_text("The operator allows")
    inspect(page, "ride-stop-on-map")

    fill(page, departsAt=typed_time(days=2))
    tap(page, "Publish the ride")
    ride = shown_ride(korzo, page)
    assert [stop["name"] for stop in ride["stops"]] == ["Zagreb", "Karlovac", "Rijeka"]
    assert (points(ride)[1], ride["stops"][1]["address"]) == ((45.49, 15.55), "Kod kolodvora")
    assert ride["seatPrice"]["amount"] == pytest.approx(ride["distance"]["metres"] * 600 / 100_000, abs=15)
    inspect(page, "ride-published")


def test_without_script_a_series_is_published_and_each_error_is_at_its_own_field(korzo, phone):
    page = phone("courier3", java_script_enabled=False)
    page.goto("/rides/new")
    page.locator("[name='stops.0.name']").fill("Osijek")
    page.locator("[name='stops.9.name']").fill("Qqqqq")
    tap(page, "Suggest a price")
    expect(error_of(page, "'stops.9.name'")).to_contain_text("This place was not found")
    page.locator("[name='stops.9.name']").fill("Vukovar")
    tap(page, "Suggest a price")
    expect(page.locator("#suggestion")).to_contain_text("A fair share of the costs is")

    first = local_time(days=2).replace(hour=8, minute=0)
    for title in ["Round trip", "Repeat every week"]:
        unfold(page, title)
    fill(page, departsAt=f"{first:%Y-%m-%dT%H:%M}", returnsAt=f"{first:%Y-%m-%d}T17:00", seatPrice="2,50")
    fill(
        page, repeatsUntil=f"{first + timedelta(days=14):%Y-%m-%d}", exceptions=f"{first + timedelta(days=8):%d.%m.%Y}"
    )
    tap(page, f"{first:%A}", "checkbox")
    tap(page, "Publish the ride")
    expect(error_of(page, "exceptions")).to_contain_text("The series has no ride on")
    fill(page, exceptions=f"{first + timedelta(days=7):%d.%m.%Y}")
    tap(page, "Publish the ride")
    page.wait_for_url("/rides/*/drive")
    assert [ride["stops"][0]["name"] for ride in rides_of(korzo, "courier3")] == ["Osijek", "Vukovar"] * 2

    tap(page, "Cancel the ride", "link")
    tap(page, "Also cancel the rest of the series", "checkbox")
    tap(page, "Cancel and refund everyone")
    page.wait_for_url("/rides/*/drive")
    assert [ride["status"] for ride in rides_of(korzo, "courier3")] == ["cancelled"] * 4


@pytest.mark.parametrize("has_script", [True, False])
def test_an_edit_keeps_the_pin_of_a_stop_unless_the_stop_is_renamed(korzo, phone, has_script):
    stops = [
        {"name": "Zagreb", "latitude": 45.8, "longitude": 15.9},
        {"name": "Sisak", "latitude": 45.5, "longitude": 16.4},
    ]
    before = publish(korzo, stops=stops)
    page = phone("driver", java_script_enabled=has_script)
    page.goto(f"/rides/{before['id']}/drive")
    tap(page, "Edit the ride", "link")
    page.wait_for_load_state("networkidle")
    page.locator("[name='stops.9.name']").fill("Split")
    fill(page, seatPrice="0")
    tap(page, "Save")
    after = shown_ride(korzo, page)
    assert points(after) == [(45.8, 15.9), pytest.approx((43.51, 16.44), abs=0.02)]
    assert (after["seatPrice"], after["space"]) == (euros(0), before["space"])


def test_requests_arrive_live_and_a_refusal_or_a_cancellation_refunds(korzo, phone):
    ride = publish(korzo, needsApproval=True, takesCash=True)
    page = agreeing(phone("driver"))
    page.goto(f"/rides/{ride['id']}/drive")
    book(korzo, ride, seats=2, fromStop=1, payWith="cash", note="Imam kofer")
    book_parcel(korzo, ride)
    book(korzo, ride, "courier2")
    requests = page.locator("[data-request]")
    expect(requests).to_have_count(3)
    assert page.locator("a[href^='tel:']").count() == 0
    inspect(page, "ride-requests")
    for left in [2, 1, 0]:
        tap(requests.first, "Accept")
        expect(requests).to_have_count(left)
    karlovac = page.locator("[data-stop]").nth(1)
    expect(karlovac).to_contain_text("Collect €")
    expect(karlovac.locator("a[href^='tel:']")).to_have_count(1)
    expect(page.locator(".facts")).to_contain_text("Through Korzo€15.00")
    inspect(page, "ride-booked")

    tap(page, "Refuse the parcel")
    expect(page.locator(".facts")).to_contain_text("Through Korzo€10.00")
    follow(page, "Cancel the ride")
    inspect(page, "ride-cancel")
    tap(page, "Cancel and refund everyone")
    expect(page.locator("#ride .badge").first).to_have_text("Cancelled")
    assert [korzo.balance(korzo.sign_in(login)) for login in ["courier1", "courier2"]] == [20000, 20000]


def test_the_position_is_read_only_while_a_parcel_is_aboard(korzo, phone):
    ride = publish(korzo)
    seat, parcel = book(korzo, ride), book_parcel(korzo, ride)
    page = phone("driver", **ON_THE_ROAD)
    page.add_init_script(COUNT_READINGS)
    page.clock.install()
    page.goto(f"/rides/{ride['id']}/scan")
    enter_code(page, "AAAAAAAA")
    expect(page.locator("#found")).to_contain_text("This code is not for this ride.")
    enter_code(page, seat["code"].lower())
    expect(page.locator("#found")).to_contain_text("is on board")
    page.clock.fast_forward(60_000)
    assert page.evaluate("readings") == 0

    with page.expect_response("**/position"):
        enter_code(page, parcel["code"])
    inspect(page, "ride-scan")
    tracking = korzo.api("GET", urlsplit(parcel["trackingURL"]).path).ok
    assert tracking["position"] == ON_THE_ROAD["geolocation"]
    enter_code(page, tracking["code"])
    expect(page.locator("#found")).to_contain_text("Handed over to Ivo Ivić")
    readings = page.evaluate("readings")
    page.clock.fast_forward(60_000)
    assert page.evaluate("readings") == readings > 0


def test_the_driver_answers_a_report_and_the_operator_shares_out_the_money(korzo, phone):
    ride = publish(korzo)
    booking = book(korzo, ride)
    restart_ahead(korzo, hours=3)
    driver, operator, shopper = agreeing(phone("driver")), agreeing(phone("admin")), korzo.sign_in("shopper")
    driver.goto(f"/rides/{ride['id']}/drive")
    tap(driver, "Did not come")
    expect(driver.locator("[data-stop] .badge")).to_have_text("Did not come")
    driver.locator("[data-stop] a.text").tap()
    report = {"kind": "driverAbsent", "text": "Čekala sam pola sata"}
    assert korzo.api("POST", f"/bookings/{booking['id']}/problem", shopper, json=report).ok
    expect(driver.get_by_text(report["text"])).to_be_visible()
    driver.get_by_label("Your side, for the operator").fill("Bio sam na drugom ulazu")
    inspect(driver, "driver-booking")
    tap(driver, "Send the answer")
    expect(driver.get_by_text("You have answered")).to_be_visible()
    driver.get_by_label("Message", exact=True).fill("Žao mi je")
    driver.get_by_role("button", name="Send", exact=True).tap()
    expect(driver.locator(".bubble p")).to_have_text("Žao mi je")

    operator.goto("/office")
    tap(operator, "Reports about rides", "link")
    expect(operator.locator("form.card")).to_contain_text("Bio sam na drugom ulazu")
    fill(operator, refund="10,01")
    tap(operator, "Settle the report")
    expect(error_of(operator, "refund")).to_contain_text("€10.00")
    inspect(operator, "office-reports")
    fill(operator, refund="4")
    tap(operator, "Settle the report")
    expect(operator.get_by_text("No open reports")).to_be_visible()
    assert korzo.balance(shopper) == 19400
    expect(driver.locator(".facts")).to_contain_text("Refunded€4.00")
    operator.goto("/office/audit-log")
    expect(operator.locator(".row").first).to_contain_text("Report settled, about: Demo Driver")


def test_the_operator_caps_the_price_and_a_driver_is_told_at_the_field(phone):
    operator, driver = phone("admin"), phone("driver")
    operator.goto("/office")
    tap(operator, "Prices of rides", "link")
    fill(operator, suggestedPrice="5", highestPrice="7")
    tap(operator, "Save")
    expect(operator.get_by_text("Saved.")).to_be_visible()
    inspect(operator, "office-ride-rules")
    operator.goto("/office/audit-log")
    expect(operator.locator(".row").first).to_contain_text("The prices of rides changed")

    driver.goto("/rides/new")
    choose_town(driver, "Where from", "Zagreb")
    choose_town(driver, "Where to", "Rijeka")
    unfold(driver, "Room for parcels")
    fill(driver, departsAt=typed_time(days=1), seatPrice="5", smallParcels="1", parcelPrice="30")
    unfold(driver, "Room for parcels")
    tap(driver, "Publish the ride")
    expect(error_of(driver, "parcelPrice")).to_contain_text("On this route the operator allows")
    expect(driver.locator("[name=parcelPrice]")).to_be_focused()
    inspect(driver, "ride-refused")


def test_the_demos_rides_are_offered_to_a_delivery_to_another_town_and_come_back_once_they_have_passed(korzo, phone):
    shop, page = demo_shop(korzo), phone("shop")
    for address, rides in [("Korzo 2, Rijeka", 0), ("Giardini 1, Pula", 1)]:
        parcel = {"recipientName": "Ivo Ivić", "address": address}
        delivery = korzo.api("POST", f"/shops/{shop['id']}/deliveries", korzo.sign_in("shop"), json=parcel).ok
        page.goto(f"/deliveries/{delivery['id']}")
        expect(page.get_by_role("heading", name="Rides that go there")).to_have_count(rides)
    tap(page, "Rijeka → Pula", "link")
    expect(page.get_by_text("Demo data")).to_be_visible()

    first = rides_of(korzo, "driver")
    restart_ahead(korzo, hours=1)
    assert rides_of(korzo, "driver") == first
    restart_ahead(korzo, hours=24 * 6)
    assert [ride["status"] for ride in rides_of(korzo, "driver")] == ["planned"] * 3


def test_the_arrival_follows_an_edited_departure_and_the_passenger_is_told(korzo, phone):
    ride = publish(korzo, departsAt=local_time(days=2).replace(hour=8, minute=0).isoformat())
    book(korzo, ride)
    page = phone("driver")
    page.goto(f"/rides/{ride['id']}/edit")
    expect(page.locator("#suggestion")).to_contain_text("A fair share")
    inspect(page, "ride-edit")
    fill(page, departsAt=f"{local_time(days=3):%Y-%m-%d}T10:00")
    tap(page, "Save")
    moved = shown_ride(korzo, page)
    assert moved["departsAt"] > ride["arrivesAt"]
    assert (moved["distance"], moved["seatPrice"]) == (ride["distance"], ride["seatPrice"])
    assert "cancel for free" in korzo.api("GET", "/me/notifications", korzo.sign_in("shopper")).text


def test_the_drivers_pages_fit_a_narrow_phone_in_croatian_and_open_for_nobody_else(korzo, phone):
    ride = publish(korzo, repeatsUntil=f"{local_time(days=8):%Y-%m-%d}")
    booking = book_parcel(korzo, ride, "shopper")
    own = [f"/rides/{ride['id']}/{page}" for page in ["drive", "edit", "scan", "cancel"]]
    own.append(f"/bookings/{booking['id']}/drive")
    page, sender = phone("driver", locale="hr-HR", **NARROW), phone("shopper")
    for address in ["/rides/new", *own]:
        assert page.goto(address).ok
        page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
        assert faults_of(page) == []
    assert [sender.goto(address).status for address in own] == [404] * 5
