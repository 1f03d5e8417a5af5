"""Requests for approval, on the screen that asks and on the phone that answers."""

import re

import pytest
from approving import BANK_DATA, PAYEE, PAYEE_NAME, ask, ask_from_bank, send, set_rules, standing, verify, wallet
from inspection import inspect
from paired import call, finish_pairing, handset, show_code, subscriber
from phones import error_of, fill, requests_to, tap
from playwright.sync_api import expect
from support.program import euros
from support.waiting import eventually
from town import BREAD, BREAD_CODE, come_in, demo_shop, put_in_basket

RESULT_PAGE = re.compile(r"/transfers/\w+$")


@pytest.fixture
def mobile(phone):
    return subscriber(phone, "shopper")


@pytest.fixture
def laptop(phone):
    return handset(phone, "shopper")


def review(mobile):
    mobile.goto("/")
    tap(mobile, "Waiting for your approval", "link")
    return mobile.locator(".request")


def test_three_risks_one_accepted_one_declined_one_expired_and_retried(korzo, phone, laptop):
    order = {"to": PAYEE, "amount": euros(100)}
    assert korzo.api("POST", "/transfers", korzo.sign_in("shopper"), order).ok["status"] == "paid"
    mobile = handset(phone, "shopper")
    mobile.goto(show_code(laptop, korzo))
    finish_pairing(mobile)
    expect(laptop.locator("[aria-current=step]")).to_have_text("Done")

    send(laptop, 25, "Lunch")
    expect(standing(laptop)).to_contain_text("Check your phone")
    expect(review(mobile)).to_contain_text(re.compile(rf"Transfer€25\.00Payee{PAYEE_NAME}LunchLow risk"))
    expect(mobile.locator(".origins")).to_contain_text("From the deviceUnknown device")
    assert wallet(korzo) == (174, 25)
    inspect(laptop, "first-screen")
    inspect(mobile, "phone-low")
    tap(mobile, "Accept")
    expect(standing(mobile)).to_contain_text("Accepted")
    laptop.wait_for_url(RESULT_PAGE)
    expect(laptop.locator(".outcome")).to_contain_text("Sent")
    assert (wallet(korzo), wallet(korzo, "driver")) == ((174, 0), (226, 0))
    inspect(mobile, "phone-accepted")

    send(laptop, 75)
    expect(review(mobile)).to_contain_text(re.compile("€75.00.*Medium risk.*The amount is €50.00 or more"))
    assert wallet(korzo) == (99, 75)
    tap(mobile, "Decline")
    expect(standing(laptop)).to_contain_text("Declined")
    assert (wallet(korzo), wallet(korzo, "driver")) == ((174, 0), (226, 0))
    inspect(laptop, "first-screen-declined")

    set_rules(korzo, lifetimeSeconds=10)
    first = send(laptop, 150, "Rent")
    expect(review(mobile)).to_contain_text(re.compile("€150.00.*High risk"))
    assert wallet(korzo) == (24, 150)
    expect(standing(laptop)).to_contain_text("Expired")
    expect(standing(mobile)).to_contain_text("Expired")
    inspect(laptop, "first-screen-expired")
    # A page reads the clock, and the job that frees the money follows within a second.
    eventually(lambda: wallet(korzo) == (174, 0))
    assert wallet(korzo, "driver") == (226, 0)

    set_rules(korzo, lifetimeSeconds=180)
    tap(laptop, "Try again")
    number = laptop.locator("#number").text_content()
    assert wallet(korzo) == (24, 150)
    tap(mobile, "Waiting for your approval", "link")
    expect(mobile.locator(".request")).to_contain_text(re.compile("€150.00.*Rent.*High risk"))
    fill(mobile, number=number)
    tap(mobile, "Accept")
    laptop.wait_for_url(RESULT_PAGE)
    assert (wallet(korzo), wallet(korzo, "driver")) == ((24, 0), (376, 0))

    laptop.goto(first)
    expect(laptop.get_by_role("button", name="Try again")).to_have_count(0)
    mobile.goto("/approvals")
    expect(mobile.locator("#approvals .badge")).to_have_text(["Accepted", "Expired", "Declined", "Accepted"])
    inspect(mobile, "history")
    verify(korzo)


def test_on_the_paired_phone_itself_even_a_high_risk_takes_one_touch(korzo, mobile):
    request = send(mobile, 150)
    expect(mobile.locator(".request")).to_contain_text("High risk")
    expect(mobile.get_by_role("button")).to_have_text(["Accept", "Cancel"])
    expect(mobile.get_by_role("textbox")).to_have_count(0)
    inspect(mobile, "in-place")
    tap(mobile, "Accept")
    mobile.wait_for_url(RESULT_PAGE)
    assert wallet(korzo) == (50, 0)

    mobile.goto(request)
    expect(mobile.locator(".trail span")).to_have_text(["Asked", "Accepted"])
    verify(korzo)


def test_a_cancelled_purchase_returns_to_the_basket_and_an_accepted_one_is_paid(korzo, mobile):
    come_in(mobile, demo_shop(korzo))
    put_in_basket(mobile, BREAD_CODE)
    mobile.goto("/basket")
    tap(mobile, "Pay €1.59")
    expect(mobile.locator(".request")).to_contain_text("Purchase€1.59PayeeDemo trgovina")
    tap(mobile, "Cancel")
    tap(mobile, "Back to the basket", "link")
    expect(mobile.get_by_text(BREAD)).to_be_visible()
    assert wallet(korzo) == (200, 0)

    tap(mobile, "Pay €1.59")
    tap(mobile, "Accept")
    mobile.wait_for_url("/purchases/*")
    expect(mobile.locator(".outcome")).to_have_text("€1.59Paid")
    assert wallet(korzo) == (198.41, 0)
    verify(korzo)


def test_the_number_shows_only_where_it_was_asked_and_survives_a_refresh(korzo, phone, mobile, laptop):
    request = ask(laptop, 150)
    number = laptop.locator("#number").text_content()
    inspect(laptop, "first-screen-number")
    bystander = phone("shopper")
    bystander.goto(request)
    expect(standing(bystander)).to_contain_text(re.compile("Answer on your phone.*Demo phone"))
    expect(bystander.get_by_role("link", name="Is this that phone?")).to_have_attribute("href", laptop.url)
    expect(bystander.locator("#number")).to_have_count(0)
    expect(bystander.get_by_role("button")).to_have_text(["Decline"])
    inspect(bystander, "other-browser")

    mobile.goto(request)
    expect(mobile.get_by_role("button", name="Accept")).to_be_visible()
    inspect(mobile, "phone-high")
    tap(mobile, "Accept")
    expect(error_of(mobile, "number")).to_have_text("Fill this in.")
    fill(mobile, number="00")
    tap(mobile, "Accept")
    expect(error_of(mobile, "number")).to_contain_text("This is not the number")
    inspect(mobile, "phone-wrong-number")

    fill(mobile, number=f" {number[0]} {number[1]}")
    field = mobile.get_by_role("textbox").element_handle()
    call(laptop, "POST", "/transfers", {"to": PAYEE, "amount": euros(100)})
    field.wait_for_element_state("hidden")
    expect(mobile.get_by_role("textbox")).to_be_focused()
    tap(mobile, "Accept")
    laptop.wait_for_url(RESULT_PAGE)
    assert wallet(korzo) == (49, 1)


def test_the_third_wrong_number_ends_it_on_both_screens(korzo, mobile, laptop):
    mobile.goto(ask(laptop, 150))
    for wrong in ["01", "02", "03"]:
        fill(mobile, number=wrong)
        with mobile.expect_response("**/accept"):
            tap(mobile, "Accept")
        expect(mobile.locator("[aria-busy]")).to_have_count(0)
    for screen in [mobile, laptop]:
        expect(standing(screen)).to_have_text("FailedThere were too many wrong answers.")
    inspect(laptop, "first-screen-failed")
    assert wallet(korzo) == (200, 0)


def test_this_wasnt_me_asks_first_then_signs_the_asker_out_and_freezes(korzo, mobile, laptop):
    mobile.goto(ask(laptop, 20))
    with mobile.expect_event("dialog") as asked:
        mobile.once("dialog", lambda dialog: dialog.dismiss())
        tap(mobile, "This wasn't me")
    assert "sign out the device that asked, and freeze your wallet" in asked.value.message
    assert wallet(korzo) == (180, 20)

    mobile.once("dialog", lambda dialog: dialog.accept())
    tap(mobile, "This wasn't me")
    expect(standing(mobile)).to_contain_text("Declined")
    expect(mobile.get_by_role("link", name="Your wallet is frozen")).to_be_visible()
    inspect(mobile, "phone-disowned")
    laptop.wait_for_url("/sign-in*")
    assert wallet(korzo) == (200, 0)
    order = {"to": PAYEE, "amount": euros(100)}
    assert korzo.api("POST", "/transfers", korzo.sign_in("shopper"), order).json["code"] == "frozen"
    verify(korzo)


def test_nothing_is_accepted_without_the_owners_finger(korzo, mobile):
    ask(mobile, 20)
    reader = mobile.reader
    reader.session.send("WebAuthn.setResponseOverrideBits", reader.id | {"isBadUV": True})
    tap(mobile, "Accept")
    expect(mobile.get_by_role("alert")).to_contain_text("not a paired phone's signature")
    reader.session.send("WebAuthn.setResponseOverrideBits", reader.id | {"isBadUV": False})
    assert wallet(korzo) == (180, 20)

    sent = requests_to(mobile, "/accept")
    reader.recognises(False)
    tap(mobile, "Accept")
    expect(mobile.get_by_role("alert")).to_contain_text("did not confirm that it is you")
    assert sent == []
    inspect(mobile, "phone-unverified")


@pytest.mark.parametrize(
    ("shown", "signed"),
    [('"amount":2000', '"amount":20000'), ("EUR", "GBP"), (PAYEE_NAME, "Demo C."), ('"request":"', '"request":"0')],
)
def test_a_text_that_differs_from_the_page_is_not_signed(mobile, shown, signed):
    ask(mobile, 20)
    uses = mobile.reader.passkeys()[0]["signCount"]
    tamper = """(form, [shown, signed]) => {
      form.dataset.text = form.dataset.text.replace(shown, signed);
      form.requestSubmit();
    }"""
    expect(mobile.get_by_role("button", name="Accept")).to_be_visible()
    mobile.locator("form[data-text]").evaluate(tamper, [shown, signed])
    expect(mobile.get_by_role("alert")).to_contain_text("does not show what would be signed")
    assert mobile.reader.passkeys()[0]["signCount"] == uses


def test_a_phone_in_another_language_signs_what_it_shows(phone):
    mobile = subscriber(phone, "shopper")
    mobile.context.add_cookies([{"name": "korzo_language", "value": "hr", "url": mobile.url.removesuffix("account")}])
    ask(mobile, 20, note='<b>"Čaj"</b>')
    expect(mobile.locator(".request")).to_contain_text(re.compile('20,00\\s€.*<b>"Čaj"</b>'))
    mobile.locator("form[data-text] button").tap()
    mobile.wait_for_url(RESULT_PAGE)


def test_the_start_page_shows_a_request_for_as_long_as_it_waits(mobile, laptop):
    with mobile.expect_response("/events"):
        mobile.goto("/")
    ask(laptop, 20)
    first_card = mobile.locator("main a").first
    expect(first_card).to_contain_text(re.compile(f"Waiting for your approval.*{PAYEE_NAME}.*€20.00High risk"))
    inspect(mobile, "start-page")
    tap(laptop, "Cancel")
    expect(mobile.get_by_text("Waiting for your approval")).to_have_count(0)


def test_another_systems_request_names_it_and_lays_out_all_of_its_data(korzo, mobile):
    mobile.goto(ask_from_bank(korzo, BANK_DATA))
    expect(mobile.locator(".requester h2")).to_have_text("Home banking")
    expect(mobile.locator(".request .figure")).to_have_text("RSD 1,250.50")
    data = dict(zip(*(mobile.locator(f".data {part}").all_text_contents() for part in ["dt", "dd"]), strict=True))
    assert data == {
        "Amount": "1250.5",
        "Currency": "RSD",
        "Destination": "HR1210010051863000160",
        "Lines › 1 › Item": '<i>"A", {b}</i>',
        "Lines › 1 › Rate": "0.10",
        "Lines › 2": "—",
        "Serial": "12345678901234567891",
    }
    expect(mobile.get_by_role("button", name="Accept")).to_be_visible()
    inspect(mobile, "phone-outside")
    tap(mobile, "Accept")
    expect(standing(mobile)).to_contain_text("go back to the app that asked")
    assert wallet(korzo) == (200, 0)
    verify(korzo)


def test_a_payment_made_without_approval_can_be_disowned(korzo, mobile):
    set_rules(korzo, smallUpTo=euros(3000), smallTotal=euros(10_000), smallCount=5)
    assert call(mobile, "POST", "/transfers", {"to": PAYEE, "amount": euros(500)})["status"] == "paid"
    ask(mobile, 40)
    mobile.goto("/approvals")
    expect(mobile.locator(".row", has_text="Small payment")).to_contain_text("€5.00")
    inspect(mobile, "history-exempt")
    mobile.once("dialog", lambda dialog: dialog.accept())
    tap(mobile, "This wasn't me")
    expect(mobile.locator(".row", has_text="Small payment")).to_contain_text("Reported")
    expect(mobile.get_by_role("link", name="Your wallet is frozen")).to_be_visible()
    inspect(mobile, "exempt-disowned")
