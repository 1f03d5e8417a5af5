"""One delivery from the invitation to the rating, tapped through by a shop, two couriers and a recipient.

A third courier, who is a partner of the shop and is not chosen, must learn nothing of it.
"""

import re
from urllib.parse import urlsplit

import pytest
from couriers import leave_offline
from inspection import inspect
from outsider import Recorder, Searcher
from phones import IS_CONTROLLED, fill, tap, token_of
from playwright.sync_api import expect
from town import demo_shop

pytestmark = pytest.mark.whole_phone


PARCEL, RECIPIENT, STREET = "Rođendanska torta", "Đurđa Čačić", "Kumičićeva 13"
NEW_MOBILE, RECIPIENTS_MOBILE, PASSWORD = "091 555 0177", "098 555 0142", "long enough"
ON_THE_ROAD = {"permissions": ["geolocation"], "geolocation": {"latitude": 45.3255, "longitude": 14.4502}}


def sms(page, words):
    """Opens the demo's inbox, and waits for the message."""
    page.goto("/demo/inbox")
    message = page.locator(".card", has_text=words)
    for _ in range(200):
        if message.count():
            return message
        page.reload()
    raise AssertionError(f"no SMS says {words!r}")


def keep_open(page):
    """Marks the page, so that `was_not_reloaded` can tell."""
    page.evaluate("window.isTheSamePage = true")
    return page


def was_not_reloaded(page):
    return page.evaluate("window.isTheSamePage === true")


def at_work(page):
    page.goto("/")
    tap(page, "My deliveries", "link")
    expect(page.get_by_text("Nothing to deliver")).to_be_visible()
    return keep_open(page)


def invite_by_sms(shop, newcomer):
    tap(shop, "Couriers", "link")
    fill(shop, mobile=NEW_MOBILE)
    tap(shop, "Send the invitation")
    expect(shop.get_by_text("Open invitations")).to_be_visible()
    keep_open(shop)

    invitation = sms(newcomer, "invites you to be its courier")
    code = re.search(r"Your code is (\S+)\.", invitation.inner_text())[1]
    tap(invitation, "Open the link", "link")
    expect(newcomer.get_by_label("Invitation code")).to_have_value(code)
    fill(newcomer, firstName="Nova", lastName="Osoba", mobile=NEW_MOBILE, password=PASSWORD, passwordAgain=PASSWORD)
    tap(newcomer, "Continue")
    newcomer.wait_for_url("/confirm/*")
    with newcomer.context.new_page() as messages:
        digits = re.search(r"(\d{6}) is your Korzo code", sms(messages, "is your Korzo code").inner_text())[1]
    fill(newcomer, code=digits, password=PASSWORD)
    tap(newcomer, "Confirm")
    newcomer.wait_for_url("/courier")

    expect(shop.get_by_role("link", name="Nova Osoba")).to_be_visible()
    expect(shop.get_by_text("Open invitations")).to_have_count(0)
    assert was_not_reloaded(shop)
    tap(shop, "Back", "link")


def offer(shop, description, couriers, **fields):
    """Returns the delivery's id."""
    tap(shop, "New delivery", "link")
    shop.get_by_text("Time, fee and proof").tap()
    fill(shop, description=description, **fields)
    shop.get_by_label("Proof of hand-over").select_option(label="Recipient's code")
    for name in couriers:
        tap(shop, name, "checkbox")
    tap(shop, "Offer to those ticked")
    expect(shop.get_by_role("heading", name="Waiting for a courier")).to_be_visible()
    return urlsplit(shop.url).path.split("/")[-1]


def accept(courier):
    assert was_not_reloaded(courier)
    tap(courier.locator(".offer", has_text=PARCEL), "Accept")
    expect(courier.get_by_role("button", name="I have picked it up")).to_be_visible()


def hand_over_with_no_signal(courier, code):
    """The page comes from what the phone has kept, and the report outlives a reload."""
    courier.evaluate(IS_CONTROLLED)
    expect(courier.get_by_text("Not sent yet")).to_be_hidden()
    courier.context.set_offline(True)
    tap(courier, "Back", "link")
    expect(courier.get_by_text("No signal.")).to_be_visible()
    tap(courier, STREET, "link")
    fill(courier, code=code)
    tap(courier, "I have handed it over")
    expect(courier.get_by_text("Not sent yet")).to_be_visible()
    leave_offline(courier, courier.url)
    expect(courier.get_by_text("Not sent yet")).to_be_visible()


def test_a_delivery_from_the_invitation_to_the_rating_which_a_third_courier_never_sees(korzo, phone):
    shop_id = demo_shop(korzo)["id"]
    shop, newcomer, recipient = phone("shop"), phone(**ON_THE_ROAD), phone()
    first, third = at_work(phone("courier1")), at_work(phone("courier2"))
    recorder = Recorder(korzo, token_of(third))
    shop.goto(f"/shops/{shop_id}")
    tap(shop, "Send parcels with your own couriers", "link")
    shop.wait_for_url("**/deliveries")
    board = shop.context.new_page()
    board.goto(shop.url)
    line = keep_open(board).get_by_role("link", name=RECIPIENT)

    invite_by_sms(shop, newcomer)
    keep_open(newcomer)
    details = {"recipientName": RECIPIENT, "address": f"{STREET}, Rijeka", "phone": RECIPIENTS_MOBILE}
    delivery = offer(shop, PARCEL, ["Courier 1", "Nova Osoba"], **details, cash="24,90", fee="3,50")
    keep_open(shop)
    tap(sms(recipient, "is sending you a parcel"), "Open the link", "link")
    expect(recipient.locator("#state")).to_contain_text("Waiting for a courier")
    keep_open(recipient)
    words = [PARCEL, RECIPIENT, STREET, urlsplit(recipient.url).path]
    searcher = Searcher(korzo, token_of(third), shop_id, delivery, words)

    def stands(status, stage):
        """Every open page has heard, and the third courier finds nothing."""
        expect(line.locator(".badge")).to_have_text(status)
        for page in [shop, recipient]:
            expect(page.get_by_role("heading", name=stage, exact=True)).to_be_visible()
        for page in [board, shop, first, newcomer]:
            searcher.learn_from(page)
        assert [route for route, is_hidden in searcher.routes().items() if not is_hidden] == []
        assert searcher.lists_that_tell() == set()
        expect(third.get_by_text("Nothing to deliver")).to_be_visible()

    for courier in [first, newcomer]:
        expect(courier.locator(".offer", has_text=PARCEL)).to_contain_text("€3.50")
        assert RECIPIENT not in courier.content() and STREET not in courier.content()
    stands("Pending", "Waiting for a courier")
    inspect(newcomer, "story-offer")

    accept(first)
    expect(newcomer.locator(".offer")).to_have_count(0)
    stands("In progress", "Waiting for pickup")

    first.get_by_text("Drop this delivery").tap()
    first.locator(".drop").get_by_label("Reason").fill("Pukla je guma")
    tap(first, "Drop it")
    expect(first.get_by_text("You dropped this delivery")).to_be_visible()
    expect(newcomer.locator(".offer")).to_have_count(1)
    stands("Pending", "Waiting for a courier")
    tap(first, "Back to my deliveries", "link")
    expect(first.get_by_text("Nothing to deliver")).to_be_visible()

    accept(newcomer)
    tap(newcomer, "I have picked it up")
    expect(recipient.locator("#state")).to_contain_text("Nova is on the way to you.")
    expect(recipient.locator("korzo-map .mark.courier")).to_be_visible()
    fill(recipient, text="Zvono ne radi")
    tap(recipient, "Send")
    for page in [shop, newcomer]:
        expect(page.locator(".bubble p")).to_have_text("Zvono ne radi")
    picture = korzo.api("POST", f"/deliveries/{delivery}/pictures", token_of(newcomer), body=first.screenshot()).ok
    searcher.pages.add(("GET", f"/deliveries/{delivery}/pictures/{picture['id']}"))
    searcher.words.append("Zvono ne radi")
    stands("In progress", "On the way")
    inspect(newcomer, "story-carrying")

    hand_over_with_no_signal(newcomer, recipient.locator("#code").inner_text())
    assert korzo.api("GET", f"/deliveries/{delivery}", token_of(shop)).ok["stage"] == "pickedUp"
    with newcomer.expect_navigation():  # The real page takes over from the kept one.
        newcomer.context.set_offline(False)
    stands("Delivered", "Delivered")
    expect(newcomer.get_by_text("Not sent yet")).to_be_hidden()

    tap(recipient, "5 stars", "radio")
    tap(recipient, "Send the rating")
    expect(shop.get_by_role("img", name="5 stars")).to_be_visible()
    stands("Delivered", "Delivered")
    steps = ["Created", "Accepted", "Dropped", "Accepted", "Picked up", "Delivered"]
    expect(shop.locator(".timeline strong")).to_have_text(steps)
    assert all(map(was_not_reloaded, [board, shop, recipient, third]))
    shop.locator(".timeline").scroll_into_view_if_needed()
    inspect(shop, "story-timeline")

    tap(board, "Couriers", "link")
    expect(board.get_by_role("link", name="Courier 1")).to_contain_text("Delivered: 0 · Dropped: 1")
    expect(board.get_by_role("link", name="Nova Osoba")).to_contain_text("Delivered: 1 · Dropped: 0 · 5.0 (1)")
    tap(board, "Nova Osoba", "link")
    expect(board.locator(".tile", has_text="Cash to hand in")).to_contain_text("€24.90")
    inspect(board, "story-statement")
    assert korzo.api("GET", "/me/notifications", token_of(third)).ok["items"] == []

    # The same search finds it for the courier who carried it.
    insider = Searcher(korzo, token_of(newcomer), shop_id, delivery, words)
    insider.pages = searcher.pages
    assert len(searcher.routes()) > 30
    assert not insider.routes(["GET"])["GET /api/v1/deliveries/{delivery}"]
    assert not insider.routes(["GET"])[f"GET /courier/deliveries/{delivery}"]
    assert {"/courier", "/notifications", "/api/v1/me/deliveries"} <= insider.lists_that_tell()

    # The recorder hears the third courier's own two events, and so would have heard any before them.
    tap(third, "On duty", "switch")
    expect(third.get_by_role("switch", name="On duty")).not_to_be_checked()
    tap(shop, "Back", "link")
    offer(shop, "Ruže", ["Courier 2"], recipientName="Ivo Ivić", address="Korzo 2, Rijeka")
    assert recorder.topics_until("deliveries") == ["couriers", "deliveries"]
