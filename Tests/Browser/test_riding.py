"""The pages of passengers, senders and recipients, with axe in each state. The driver acts through the API."""

import re
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from checkout import VISA, give_card
from driving import boarding_day
from inspection import inspect
from phones import error_of, fill, tap
from playwright.sync_api import expect
from support.program import euros

ZONE = ZoneInfo("Europe/Zagreb")
STOPS = [
    {"name": "Zagreb", "address": "Autobusni kolodvor"},
    {"name": "Karlovac", "address": "<b>Kod pošte</b>"},
    {"name": "Rijeka", "address": "Žabica 1"},
]


def in_days(days, hour=9):
    return (datetime.now(ZONE) + timedelta(days=days)).replace(hour=hour, minute=0)


class Offered:
    """A ride of the demo's driver, by default one that can be boarded now."""

    def __init__(self, korzo, leaving=None, **details):
        leaving = leaving or (datetime.now(UTC) + timedelta(minutes=20)).astimezone(ZONE)
        self.korzo, self.driver, self.day = korzo, korzo.sign_in("driver"), f"{leaving:%Y-%m-%d}"
        plan = {
            "stops": STOPS,
            "departsAt": f"{leaving.astimezone(UTC):%Y-%m-%dT%H:%M}:00Z",
            "seats": 3,
            "seatPrice": euros(1200),
            "smallParcels": 2,
            "parcelPrice": euros(500),
            "car": "Plava Škoda Octavia",
        }
        self.path = f"/rides/{korzo.api('POST', '/rides', self.driver, plan | details).ok['id']}"

    def act(self, step, method="POST", **fields):
        assert self.korzo.api(method, f"{self.path}/{step}", self.driver, fields).status == 200

    def book(self, login="shopper", **fields):
        made = self.korzo.api("POST", f"{self.path}/bookings", self.korzo.sign_in(login), fields).ok
        return f"/bookings/{made['id']}"


def see(page, words, state):
    expect(page.locator("#state")).to_contain_text(words)
    inspect(page, state)


def search(page, start, end, day):
    page.goto("/rides")
    fill(page, **{"from": start, "to": end, "date": day})
    page.get_by_label("Date").focus()
    tap(page, "Find a ride")


def prices(page):
    return page.locator(".ride-match .amount")


def test_a_seat_is_found_booked_for_a_part_boarded_and_rated(korzo, phone):
    ride, page, token = Offered(korzo), phone("shopper"), korzo.sign_in("shopper")
    before = korzo.balance(token)
    search(page, "karlovac", "Rijeka", boarding_day(korzo.api("GET", ride.path, token).ok, 1))
    price = prices(page).inner_text()
    inspect(page, "ride-results")
    page.locator(".ride-match").tap()
    expect(page.locator("korzo-map .mark.stop")).to_have_count(3)
    expect(page.locator(".stop-list li", has_text="Pick-up")).to_contain_text("<b>Kod pošte</b>")
    inspect(page, "ride")
    tap(page, "See the price and book")
    expect(page.locator("#terms")).to_contain_text("If you do not come, you pay in full.")
    inspect(page, "ride-book")
    tap(page, f"Pay {price}")
    see(page, "Meet Demo", "booking")
    assert 0 < before - korzo.balance(token) == round(float(price[1:]) * 100) < 1200
    expect(page.get_by_role("link", name="Call the driver")).to_have_attribute("href", re.compile(r"^tel:\+\d+$"))

    booking = urlsplit(page.url).path
    page.get_by_role("textbox", name="Message").fill("Stižem <i>odmah</i>")
    page.get_by_role("button", name="Send", exact=True).tap()
    expect(page.locator(".bubble p")).to_have_count(1)
    assert korzo.api("POST", f"{booking}/messages", ride.driver, {"text": "Čekam."}).ok
    expect(page.locator(".bubble p")).to_have_text(["Stižem <i>odmah</i>", "Čekam."])

    picture = page.locator(".ride-code svg.code").screenshot()
    ride.act("codes", code=korzo.api("POST", "/barcode-readings", ride.driver, body=picture).ok["codes"][0])
    see(page, "On board", "booking-aboard")
    ride.act("finish")
    page.get_by_role("radio", name="4 stars").tap()
    inspect(page, "booking-rating")
    tap(page, "Send the rating")
    expect(page.get_by_text("Thank you for your rating")).to_be_visible()
    assert korzo.api("GET", ride.path, token).ok["driver"]["rating"] == {"count": 1, "average": 4}

    page.get_by_text("Report a problem").tap()
    page.get_by_label("What happened?").fill("Kofer je oštećen.")
    tap(page, "Send the report")
    see(page, "The operator is looking at your report", "booking-reported")


def test_a_parcel_is_sent_and_its_recipient_follows_it_with_no_account(korzo, phone):
    ride, page = Offered(korzo), phone("shopper")
    page.goto(ride.path)
    page.get_by_label("Seats or a parcel").select_option("small")
    tap(page, "See the price and book")
    fill(page, contents="Knjige", recipientName="Đurđa Čačić")
    tap(page, "Pay €5.00")
    expect(error_of(page, "acceptsForbiddenGoods")).to_contain_text("no forbidden goods")
    inspect(page, "parcel-book")
    page.get_by_label("The parcel holds none of these").check()
    tap(page, "Pay €5.00")
    see(page, "Booked", "parcel-booking")

    recipient = phone()
    answer = recipient.goto(link := urlsplit(page.locator("#tracking-link").inner_text()).path)
    assert "noindex" in answer.headers["x-robots-tag"]
    see(recipient, "will pick your parcel up in Zagreb", "parcel-waiting")
    expect(recipient.locator("a:not([href^='tel:'])")).to_have_count(0)
    pickup, hand_over = page.locator("#code").inner_text(), recipient.locator("#code").inner_text()
    assert pickup not in recipient.content() and hand_over not in page.content()

    ride.act("codes", code=pickup)
    ride.act("position", "PUT", latitude=45.45, longitude=15.3)
    for follower, name in [(page, "sender"), (recipient, "recipient")]:
        expect(follower.locator("korzo-map .mark.courier")).to_be_visible()
        see(follower, "Picked up", f"parcel-under-way-{name}")
    ride.act("codes", code=hand_over)
    see(recipient, "If you do not have the parcel", "parcel-handed-over")
    expect(recipient.locator("korzo-map, #code")).to_have_count(0)
    expect(page.get_by_role("button", name="Send the rating")).to_be_visible()
    assert recipient.goto(link + "x").status == 404
    see(recipient, "This link has expired", "parcel-expired")


def test_the_chosen_novigrad_stays_the_chosen_one_and_an_empty_search_becomes_an_alert(korzo, phone):
    dalmatian = {"name": "Novigrad", "latitude": 44.18389, "longitude": 15.55417}
    ride, page = Offered(korzo, in_days(3), stops=[dalmatian, {"name": "Zagreb"}]), phone("shopper")
    page.goto("/rides")
    fill(page, to="Zagreb", date=ride.day)
    page.get_by_role("combobox", name="Origin").fill("Novigr")
    choice = page.get_by_role("option", name=re.compile("^Novigrad Zadar"))
    expect(choice).to_be_visible()
    inspect(page, "ride-search")
    choice.tap()
    tap(page, "Find a ride")
    expect(prices(page)).to_have_count(1)

    tap(page, "The day after", "link")
    expect(page.get_by_text("No rides on this day yet")).to_be_visible()
    inspect(page, "ride-none")
    tap(page, "Tell me when there is a ride")
    expect(page.get_by_role("status")).to_have_text("The alert is saved.")
    inspect(page, "ride-alerts")
    tap(page, "Search again", "link")
    tap(page, "The day before", "link")
    expect(prices(page)).to_have_count(1)
    page.goto("/rides/alerts")
    tap(page, "Delete the alert")
    expect(page.get_by_text("No alerts")).to_be_visible()

    search(page, "Novigrad", "Zagreb", ride.day)
    expect(page.locator(".search-again > summary")).to_contain_text("Istar")
    expect(prices(page)).to_have_count(0)
    search(page, "Qqqq", "Zagreb", ride.day)
    expect(error_of(page, "from")).to_contain_text("This place was not found")
    inspect(page, "ride-search-refused")


def test_a_place_between_two_stops_is_said_to_be_so_and_goes_into_the_note(korzo, phone):
    ride, page = Offered(korzo, in_days(3)), phone("shopper")
    search(page, "Jastrebarsko", "Rijeka", ride.day)
    expect(page.locator(".ride-match")).to_contain_text(re.compile("€12.00.*No stop in: Jastrebarsko.*Detour"))
    inspect(page, "ride-results-wayside")
    page.locator(".ride-match").tap()
    tap(page, "See the price and book")
    expect(page.locator(".callout")).to_contain_text("No stop in: Jastrebarsko.")
    inspect(page, "ride-book-wayside")
    page.get_by_role("radio", name="Used only this once").check()
    expect(page.locator(".caption small:visible")).to_have_text("By card")
    tap(page, "Pay €12.00")
    page.wait_for_url("/payments/*")
    booking = f"/bookings/{urlsplit(page.url).path.split('/')[2]}"
    page.goto(booking)
    see(page, "Your place is held while you finish paying.", "booking-paying")
    tap(page, "Finish paying", "link")
    give_card(page, VISA)
    page.wait_for_url(booking)
    expect(page.locator("#state .badge")).to_have_text("Booked")
    assert korzo.api("GET", booking, ride.driver).ok["note"] == "Pick-up in Jastrebarsko, please."


def test_with_no_script_results_are_sorted_filtered_and_paged_both_ways(korzo, phone):
    leaving = in_days(3)
    for index in range(21):
        ride = Offered(korzo, leaving, seatPrice=euros(1000 + index), isSmokeFree=index == 7)
    back = Offered(korzo, leaving + timedelta(days=1), stops=STOPS[::-1], seatPrice=euros(900))
    page = phone("shopper", java_script_enabled=False)
    page.goto("/rides")
    fill(page, **{"from": "Zagreb", "to": "Rijeka", "date": ride.day, "returnDate": back.day})
    page.get_by_text("Sort and filter").tap()
    page.get_by_label("Order").select_option("-price")
    tap(page, "Find a ride")
    expect(prices(page)).to_have_text([f"€10.{cents:02}" for cents in range(20, 0, -1)] + ["€9.00"])
    tap(page, "Show more", "link")
    expect(prices(page)).to_have_text(["€10.00"])
    page.get_by_text("Change, sort or filter").tap()
    page.get_by_text("Sort and filter").tap()
    page.get_by_label("Smoke-free").check()
    tap(page, "Find a ride")
    expect(prices(page)).to_have_text(["€10.07"])


def test_a_request_for_cash_waits_for_the_driver_and_can_be_cancelled(korzo, phone):
    ride, page = Offered(korzo, in_days(3), needsApproval=True, takesCash=True), phone("shopper")
    before = korzo.balance(token := korzo.sign_in("shopper"))
    page.goto(f"{ride.path}/book?load=2")
    page.get_by_role("radio", name="Cash").check()
    expect(page.locator(".caption small:visible")).to_have_text("Cash")
    expect(page.get_by_text("If you do not come, you pay in full.")).to_be_hidden()
    tap(page, "Send the request")
    see(page, "to answer", "booking-asked")
    expect(page.locator("a[href^='tel:'], #code")).to_have_count(0)

    driver = phone("driver")
    driver.goto("/")
    tap(driver, "Waiting for your answer", "link")
    expect(driver.locator("section", has_text="Waiting for your answer")).to_contain_text("2 seats")
    inspect(driver, "my-rides-driver")
    assert korzo.api("POST", f"{urlsplit(page.url).path}/accept", ride.driver).ok
    expect(driver.get_by_text("Waiting for your answer")).to_have_count(0)
    expect(page.locator("#code")).to_be_visible()
    expect(page.locator(".facts")).to_contain_text("To pay in cash€24.00")
    assert korzo.balance(token) == before

    page.once("dialog", lambda dialog: dialog.accept())
    tap(page, "Cancel the booking")
    see(page, "You cancelled this booking.", "booking-cancelled")


def test_a_seat_or_a_price_that_has_gone_is_said_and_nothing_is_paid(korzo, phone):
    leaving, page = in_days(3), phone("shopper")
    ride, before = Offered(korzo, leaving, seats=1), korzo.balance(token := korzo.sign_in("shopper"))
    page.goto(f"{ride.path}/book?fromStop=1&toStop=1")
    expect(error_of(page, "toStop")).to_have_text("Choose a stop after the one where you get in.")
    page.goto(f"{ride.path}/book")
    changed = {"stops": STOPS, "departsAt": f"{leaving.astimezone(UTC):%Y-%m-%dT%H:%M}:00Z", "seats": 1}
    assert korzo.api("PUT", ride.path, ride.driver, changed | {"seatPrice": euros(1300)}).ok
    tap(page, "Pay €12.00")
    expect(page.get_by_role("alert")).to_have_text("The price has changed. It is now €13.00.")
    ride.book("courier1", toStop=1)
    tap(page, "Pay €13.00")
    expect(page.get_by_role("alert")).to_have_text("Not enough seats are left. Free: 0.")
    expect(page.locator("section .row small")).to_have_text(["No seats", "1 seat"])
    inspect(page, "ride-taken")
    assert korzo.balance(token) == before


def test_a_booking_is_at_home_and_in_my_rides_and_its_driver_can_be_blocked(korzo, phone):
    ride, page = Offered(korzo), phone("shopper")
    booking = ride.book()
    page.goto("/")
    expect(page.locator("#rides-card a")).to_have_count(int(ride.day == f"{datetime.now(ZONE):%Y-%m-%d}"))
    inspect(page, "rides-home")
    page.goto("/rides/mine")
    inspect(page, "my-rides")
    page.locator("section", has_text="I ride").get_by_role("link").tap()
    page.wait_for_url(booking)
    page.get_by_text("Report a problem").tap()
    page.get_by_role("radio", name="The driver did not come").check()
    tap(page, "Send the report")
    expect(page.get_by_role("alert")).to_contain_text("Wait until")

    page.locator("a[href^='/people/']").tap()
    fill(page, text="Vrijeđa.")
    tap(page, "Send the report")
    expect(page.get_by_role("status")).to_have_text("The operator has your report.")
    tap(page, "Block")
    expect(page.get_by_text("You have blocked this person")).to_be_visible()
    inspect(page, "person")
    search(page, "Zagreb", "Rijeka", ride.day)
    expect(page.get_by_text("No rides on this day yet")).to_be_visible()
    page.goto("/rides/blocked")
    inspect(page, "blocked")
    page.locator(".row").tap()
    tap(page, "Lift the block")
    expect(page.get_by_role("status")).to_have_text("The block is lifted.")

    page.goto(booking)
    ride.act("cancel")
    see(page, "Refunded: €12.00", "booking-cancelled-by-driver")
