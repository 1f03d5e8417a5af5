"""A courier's pages with a signal, with axe in each state."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from couriers import ROUND, Shop, hand_over, photo, pick_up, pick_up_and_settle, reports_on, take_photo
from inspection import inspect
from paired import sees
from phones import error_of, fill, from_inbox, tap, until
from playwright.sync_api import expect
from support.program import euros

PERSON = {"firstName": "Nova", "lastName": "Osoba", "password": "long enough", "passwordAgain": "long enough"}
HOME = {"latitude": 45.3236, "longitude": 14.4581}
# No other app is opened, and each question for the position is counted.
WATCH = """addEventListener("click", (event) => event.target.closest("[data-destination]") && event.preventDefault());
for (const name of ["getCurrentPosition", "watchPosition"]) {
  const real = Geolocation.prototype[name];
  Geolocation.prototype[name] = function (...all) {
    sessionStorage.asked = Number(sessionStorage.asked ?? 0) + 1;
    return real.apply(this, all);
  };
}"""


@pytest.fixture
def shop(korzo):
    return Shop(korzo)


def see(page, words, state):
    sees(page, words)
    inspect(page, f"courier-{state}")


def invite(page, shop):
    shop.call("POST", f"{shop.path}/courier-invitations", mobile="091 234 5678")
    return from_inbox(page, shop.korzo, r"(/join/[\w-]+)"), from_inbox(page, shop.korzo, r"Your code is ([\w-]+)\.")


def test_the_link_in_an_sms_leads_through_registration_to_the_shop(korzo, shop, phone):
    page = phone()
    link, code = invite(page, shop)
    page.goto(link)
    see(page, "invites you to be its courier", "register")
    expect(page.locator("[name=invitationCode]")).to_have_value(code)
    fill(page, mobile="091 234 5678", invitationCode="AAAAAAAAAA", **PERSON)
    tap(page, "Continue")
    expect(error_of(page, "invitationCode")).to_contain_text("wrong or has expired")
    fill(page, invitationCode=code.lower(), **PERSON)
    tap(page, "Continue")
    fill(page, code=from_inbox(page, korzo, r"\b(\d{6}) is your"), password=PERSON["password"])
    tap(page, "Confirm")
    see(page, "Nothing to deliver", "empty")
    assert "Nova Osoba" in [it["name"] for it in shop.call("GET", f"{shop.path}/couriers")["items"]]
    page.goto(link)
    see(page, "This invitation has expired", "expired")


def test_someone_with_an_account_signs_in_from_the_link_and_accepts(shop, phone):
    page = phone()
    page.goto(invite(page, shop)[0])
    tap(page, "I already have an account", "link")
    expect(page.get_by_role("link", name="Register as a courier")).to_be_visible()
    fill(page, login="driver@demo.test", password="korzo-demo")
    page.locator(".actions button").tap()
    see(page, "The shop will see your name", "invitation")
    tap(page, "Accept")
    expect(page.get_by_text("You now deliver for this shop.")).to_be_visible()


def test_anyone_becomes_a_courier_is_listed_declines_and_enters_a_code(shop, phone):
    page = phone("driver")
    page.goto("/account")
    tap(page, "Become a courier", "link")
    see(page, "Deliver for the shops around you", "become")
    tap(page, "Become a courier without a code")
    tap(page, "My shops", "link")
    tap(page, "Let shops find me", "switch")
    expect(page.get_by_role("switch")).to_be_checked()
    listed = next(it for it in shop.call("GET", f"{shop.path}/listed-couriers")["items"] if it["name"] == "Demo D.")
    shop.call("POST", f"{shop.path}/courier-invitations", courier=listed["id"])
    see(page, "invites you to be its courier", "shops-invited")
    tap(page, "Decline")
    expect(page.get_by_role("button", name="Decline")).to_have_count(0)
    expect(page.get_by_text("No shops yet")).to_be_visible()
    fill(page, invitationCode=invite(page, shop)[1])
    tap(page, "Join")
    expect(page.get_by_text("You now deliver for this shop.")).to_be_visible()


def test_an_offer_arrives_live_and_the_slower_courier_is_told_kindly(shop, phone):
    quick, slow = phone("courier1"), phone("courier2")
    quick.goto("/courier")
    soon = (datetime.now(UTC) + timedelta(hours=2)).isoformat(timespec="seconds")
    parcel = shop.offer("<b>Torta</b>", fee=euros(377), cash=euros(2490), windowUntil=soon, **HOME)
    see(quick, "<b>Torta</b>", "offer")
    for words in [shop.details["name"], "€3.77", "€24.90", "Rijeka", " km", "By "]:
        expect(quick.locator(".offer")).to_contain_text(words)
    assert "Čačić" not in quick.content() and "Kumičićeva" not in quick.content()

    slow.route("**/events", lambda route: route.abort())
    slow.goto("/courier")
    tap(quick, "Accept")
    see(quick, "Pick up at", "accepted")
    tap(slow, "Accept")
    see(slow, "Another courier was a moment quicker", "loser")
    expect(slow.get_by_role("alert")).to_have_count(0)
    assert "Čačić" not in slow.content()

    quick.get_by_text("Drop this delivery").tap()
    see(quick, "The drop is counted", "drop")
    tap(quick, "Drop it")
    expect(quick.get_by_text("You dropped this delivery")).to_be_visible()
    slow.goto("/courier")
    tap(slow, "Decline")
    expect(slow.get_by_text("Nothing to deliver")).to_be_visible()
    assert parcel.kinds() == ["dropped", "declined"]


def test_a_delivery_from_pickup_to_the_statement(shop, phone):
    parcel = shop.give(proof="code", fee=euros(377), cash=euros(2490))
    page = phone("courier1")
    page.goto("/")
    see(page, "Open: 1", "home")
    tap(page, "My deliveries", "link")
    tap(page, "Kumičićeva 13", "link")
    pick_up_and_settle(page)
    expect(page.get_by_role("link", name="Call", exact=True)).to_have_attribute("href", "tel:+385915550101")
    expect(page.get_by_role("link", name="Navigate")).to_have_attribute("href", re.compile(r"^geo:0,0\?q=Kumi"))
    fill(page, text="Stižem")
    tap(page, "Send")
    expect(page.locator(".bubble")).to_contain_text("Stižem")
    see(page, "Deliver to", "code")

    hand_over(page)
    expect(error_of(page, "code")).to_have_text("Fill this in.")
    code = parcel.tracking()["code"]
    fill(page, code=code)
    hand_over(page)
    see(page, "Undo “Delivered”", "delivered")
    with page.expect_navigation():
        tap(page, "Undo “Delivered”")
    fill(page, code=code)
    hand_over(page)
    expect(page.get_by_role("button", name="Undo “Delivered”")).to_be_visible()
    assert parcel.kinds() == ["pickedUp", "delivered", "undone", "delivered"]
    page.goto("/courier/shops")
    see(page, "Cash to hand in: €24.90", "shops")
    tap(page, shop.details["name"], "link")
    see(page, "Kumičićeva 13", "statement")


def test_a_failed_attempt_has_a_reason_and_a_photo_and_is_listed_as_a_return(shop, phone):
    parcel, _ = shop.give("pickup"), shop.give(description="Ruže", address="Korzo 2, Rijeka")
    page = phone("courier1")
    page.goto(parcel.page)
    page.get_by_text("I could not deliver it").tap()
    tap(page, "Nobody is there")
    take_photo(page, "Add a photo", b"no picture")
    expect(page.get_by_text("This picture could not be read.")).to_be_visible()
    take_photo(page, "Add a photo", photo(400, 300))
    expect(page.get_by_role("img", name="Photo")).to_be_visible()
    inspect(page, "courier-failing")
    tap(page, "Record the failed attempt")
    expect(page.locator(".timeline")).to_contain_text("Nobody is there")
    expect(reports_on(page)).to_have_count(0)
    see(page, "Bring the parcel back", "returning")
    assert parcel.picture(parcel.reports()[-1]).headers["content-type"] == "image/jpeg"
    page.goto("/courier")
    expect(page.locator("section", has_text="To bring back")).to_contain_text("Torta")
    expect(page.locator("section", has_text="To deliver")).not_to_contain_text("Torta")
    inspect(page, "courier-list")


def test_without_script_a_parcel_is_accepted_picked_up_and_handed_over(shop, phone):
    parcel = shop.offer(proof="code")
    page = phone("courier1", java_script_enabled=False)
    page.goto("/courier")
    tap(page, "Accept")
    pick_up(page)
    fill(page, code="1")
    hand_over(page)
    expect(error_of(page, "code")).to_contain_text("Tries left: 4")
    fill(page, code=parcel.tracking()["code"])
    hand_over(page)
    expect(page.get_by_role("button", name="Undo “Delivered”")).to_be_visible()


def test_the_position_is_read_only_on_duty_and_on_the_way_to_a_recipient(korzo, shop, phone):
    first, second = shop.give(), shop.give(description="Ruže")
    here = {"latitude": 45.3265, "longitude": 14.444}
    page = phone("courier1", permissions=["geolocation"], geolocation=here)
    page.add_init_script(WATCH)
    page.clock.install()

    def questions():
        """After the interval has passed and the phone has heard from the server."""
        page.clock.fast_forward(16_000)
        page.evaluate(ROUND)
        return int(page.evaluate("sessionStorage.asked ?? 0"))

    page.goto("/courier")
    assert questions() == 0, "on duty, with nothing picked up"
    tap(page, "On duty", "switch")
    expect(page.get_by_role("switch")).not_to_be_checked()
    for parcel in [first, second]:
        page.goto(parcel.page)
        pick_up(page)
        expect(reports_on(page)).to_have_count(0)
        expect(page.locator(".timeline")).to_contain_text("Picked up")
    tap(page, "Navigate", "link")
    expect(page.get_by_text("Next stop", exact=True)).to_be_visible()
    assert questions() == 0, "on the way, off duty"

    page.goto("/courier")
    tap(page, "On duty", "switch")
    until(page, lambda: second.tracking().get("position") == here)
    assert "position" not in first.tracking()
    further = here | {"longitude": 14.45}
    page.context.set_geolocation(further)
    page.clock.fast_forward(16_000)
    until(page, lambda: second.tracking().get("position") == further)

    asked = int(page.evaluate("sessionStorage.asked"))
    assert korzo.api("POST", "/me/courier", korzo.sign_in("courier1"), json={"isOnDuty": False}).ok
    expect(page.get_by_role("switch")).not_to_be_checked()
    assert questions() == asked > 0, "off duty, by another device"
