"""The pages that load Stripe's script, with a stand-in for the script and for the API."""

import re

import pytest
from checkout import begin_adding, empty_wallet, expect_paid, history_of, inspect, open_basket, pay_basket
from phones import Phones, tap
from playwright.sync_api import expect
from stripe_stand_in import CHALLENGED, DECLINED, EXPIRED, HOSTS, PAYS, SLOW, StripeStandIn
from support.program import Korzo, euros
from town import demo_shop

SAFARI = "window.ApplePaySession = { canMakePayments: () => true };"


@pytest.fixture
def stripe():
    with StripeStandIn() as stripe:
        yield stripe


@pytest.fixture
def korzo(stripe):
    with Korzo("--demo", "--no-rate-limits", *stripe.flags) as korzo:
        yield korzo


@pytest.fixture
def phone(browser, korzo, stripe):
    """As everywhere, except that a page may call the stand-in."""
    phones = Phones(browser, korzo)

    def make(login, device="", has_script=True):
        page = phones(login)
        stripe.serve(page.context, korzo.url, has_script)
        page.add_init_script(device)
        return page

    yield make
    phones.close()
    assert [fault for fault in phones.faults if not fault.startswith(HOSTS)] == []


def card_number(page):
    return page.frame_locator(".card-fields iframe").get_by_role("textbox")


def give_card(page, number):
    card_number(page).fill(number)
    page.locator(".card-entry .actions button").first.tap()


def save_card(page, number):
    begin_adding(page)
    give_card(page, number)
    expect(page.get_by_role("status")).to_have_text("The card is saved.")


def given(page, name):
    return [options for called, options in page.evaluate("window.given") if called == name]


def at_the_card_form(phone, korzo, **options):
    page = phone("shopper", **options)
    open_basket(page, korzo)
    pay_basket(page, "newCard")
    return page


@pytest.mark.parametrize(
    ("state", "device", "asked", "words"),
    [
        ("pay", f"{SAFARI} window.hasCard = '{PAYS}'", ["auto"], "^Stand-in Apple Pay\nOr pay by card$"),
        ("set-up", SAFARI, ["auto", "always"], "^Set up Apple Pay.*\nStand-in Apple Pay"),
        ("unavailable", "", ["auto"], "^Apple Pay is not available.*Pay by card below.$"),
    ],
    ids=["pay", "set-up", "unavailable"],
)
def test_the_apple_pay_button_has_three_states(korzo, phone, state, device, asked, words):
    page = at_the_card_form(phone, korzo, device=device)
    place = page.locator(".apple-pay")
    expect(place).to_have_attribute("data-state", state)
    expect(page.get_by_role("button", name="Pay €12.49")).to_be_visible()
    assert re.search(words, re.sub("\n+", "\n", place.inner_text()).strip())
    assert place.bounding_box()["y"] < page.locator(".card-fields").bounding_box()["y"]
    assert given(page, "Stripe") == [{"key": "pk_test_standin", "locale": "en"}]
    buttons = given(page, "expressCheckout")
    assert [options["paymentMethods"].pop("applePay") for options in buttons] == asked
    for options in buttons:
        assert options["emailRequired"] is options["phoneNumberRequired"] is True
        assert set(options["paymentMethods"].values()) == {"never"}
    inspect(page, f"apple-pay-{state}")
    give_card(page, PAYS) if state == "unavailable" else tap(page, "Stand-in Apple Pay")
    expect_paid(page)


def test_a_declined_apple_pay_closes_its_sheet_and_leaves_the_card_form(korzo, phone):
    page = at_the_card_form(phone, korzo, device=f"{SAFARI} window.hasCard = '{DECLINED}'")
    tap(page, "Stand-in Apple Pay")
    expect(page.get_by_role("alert")).to_have_text("The card was declined, and nothing was charged.")
    assert given(page, "paymentFailed") == [{}]
    assert given(page, "confirm") == [{"confirmParams": {"return_url": page.url}, "redirect": "if_required"}]
    inspect(page, "stripe-declined")
    give_card(page, PAYS)
    expect_paid(page)


def test_neither_a_live_refresh_nor_a_decline_destroys_what_was_typed(korzo, phone):
    page = at_the_card_form(phone, korzo)
    card_number(page).fill(DECLINED[:8])
    with page.expect_request_finished(lambda sent: "x-live-refresh" in sent.headers):
        order = {"to": "shopper@demo.test", "amount": euros(500)}
        assert korzo.api("POST", "/transfers", korzo.sign_in("driver"), order).ok
    expect(card_number(page)).to_have_value(DECLINED[:8])
    give_card(page, DECLINED)
    expect(page.get_by_role("alert")).to_contain_text("declined")
    expect(card_number(page)).to_have_value(DECLINED)

    assert korzo.api("POST", f"/payments/{page.url.split('/')[-1]}/cancellation", korzo.sign_in("shopper")).ok
    expect(page.locator(".outcome")).to_contain_text("Not paid")
    expect(page.locator(".card-entry")).to_be_hidden()


def test_a_saved_card_goes_to_its_bank_and_is_checked_on_return(korzo, phone):
    page = phone("shopper")
    save_card(page, CHALLENGED)
    open_basket(page, korzo)
    page.get_by_role("radio", name="Visa 3184").check()
    pay_basket(page)
    expect(page.get_by_role("button", name="Continue to your bank")).to_be_visible()
    inspect(page, "stripe-challenge")
    tap(page, "Continue to your bank")
    page.get_by_role("link", name="Back to the shop").click()
    expect_paid(page)


def test_a_new_card_s_unfinished_3d_secure_is_taken_up_again(korzo, phone):
    page = at_the_card_form(phone, korzo)
    with page.expect_navigation():
        give_card(page, CHALLENGED)
    tap(page, "Continue to your bank")
    expect_paid(page)


def test_a_card_that_is_being_charged_moves_on_by_itself(korzo, phone, stripe):
    page = at_the_card_form(phone, korzo)
    with page.expect_navigation():
        give_card(page, SLOW)
    expect(page.locator(".outcome")).to_contain_text("Your card is being charged")
    inspect(page, "being-charged")
    stripe.authorise(stripe.latest_payment)
    expect_paid(page)


def test_a_script_that_does_not_load_is_said_so_and_the_wallet_pays(korzo, phone):
    page = at_the_card_form(phone, korzo, has_script=False)
    expect(page.get_by_role("alert")).to_contain_text("The card form did not load")
    expect(page.get_by_role("button", name="Pay €")).to_be_hidden()
    inspect(page, "stripe-not-loaded")
    tap(page, "Cancel and pay another way")
    page.wait_for_url("/basket")
    pay_basket(page)
    expect_paid(page)


def test_an_expired_card_is_marked_and_not_chosen(korzo, phone):
    page = phone("shopper")
    save_card(page, EXPIRED)
    expect(page.locator("#cards .row")).to_contain_text("04/20Expired")
    inspect(page, "cards-expired")
    empty_wallet(korzo)
    open_basket(page, korzo)
    expect(page.get_by_role("radio", name="Expired")).to_be_disabled()
    expect(page.get_by_role("radio", name="A new card or Apple Pay")).to_be_checked()


def test_a_chargeback_that_the_wallet_cannot_cover_is_shown_as_a_debt(korzo, phone, stripe):
    page = phone("shopper")
    empty_wallet(korzo)
    page.goto("/wallet/top-up?amount=20")
    tap(page, "Top up")
    give_card(page, PAYS)
    expect(page.get_by_text("Added to your wallet", exact=True)).to_be_visible()
    open_basket(page, korzo)
    pay_basket(page)
    page.goto("/wallet")
    stripe.dispute(korzo)
    expect(page.locator(".callout")).to_contain_text("This wallet owes €12.49")
    assert history_of(page)[:3] == ["Taken back by a bank", "Demo trgovina", "Top-up"]
    inspect(page, "wallet-debt")
    open_basket(page, korzo)
    expect(page.locator(".callout")).to_contain_text("This wallet owes €12.49")
    inspect(page, "basket-debt")


def test_only_the_payment_and_add_a_card_pages_mention_or_allow_stripe(korzo, phone, stripe):
    page = phone("shopper")
    save_card(page, PAYS)
    begin_adding(page)
    expect(card_number(page)).to_be_visible()
    inspect(page, "stripe-add-card")
    adding = page.url
    open_basket(page, korzo)
    pay_basket(page, "newCard")
    paying = page.url
    for address in [adding, paying]:
        headers = page.request.get(address).headers
        assert "script-src 'self' https://js.stripe.com https://*.js.stripe.com;" in headers["content-security-policy"]
        assert 'payment=(self "https://js.stripe.com"' in headers["permissions-policy"]
        assert headers["cross-origin-opener-policy"] == "same-origin-allow-popups"

    open_basket(page, korzo)
    stripe.outside.clear()
    for visitor in [page, phone("shop"), phone("admin")]:
        ahead, seen = {"/", "/basket", f"/shops/{demo_shop(korzo)['id']}"}, {paying.removeprefix(korzo.url)}
        while ahead:
            seen.add(address := ahead.pop())
            answer = visitor.request.get(address)
            if "html" not in answer.headers["content-type"]:
                continue
            assert "stripe" not in (answer.text() + str(answer.headers)).lower(), address
            assert "Test money" in answer.text(), address
            ahead |= set(re.findall(r'<a [^>]*href="(/[^"?#]*)', answer.text())) - seen
        assert len(seen) > 15
    page.goto("/wallet/top-up")
    assert stripe.outside == []
