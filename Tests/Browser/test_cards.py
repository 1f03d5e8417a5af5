"""Paying by card, saving cards and topping up, with the sandbox provider."""

import re

import pytest
from checkout import (
    CHALLENGED,
    DECLINED,
    DECLINED_ONCE_SAVED,
    VISA,
    begin_adding,
    empty_wallet,
    expect_paid,
    give_card,
    history_of,
    inspect,
    open_basket,
    pay_basket,
    save_card,
)
from paired import accept, subscriber
from phones import Phones, error_of, fill, follow, tap
from playwright.sync_api import expect
from support.program import Korzo, euros
from town import BREAD, BREAD_CODE, CHEESE_CODE, COFFEE_CODE, UNKNOWN_CODE, demo_shop

MILK_CODE = "9521000000025"
NOT_A_TEST_NUMBER = "4111111111111111"


def chosen(page):
    return page.locator(".option:has(:checked) strong")


def test_a_new_card_pays_and_leaves_the_wallet_as_it_was(korzo, phone):
    page = phone("shopper")
    open_basket(page, korzo, CHEESE_CODE, BREAD_CODE)
    expect(chosen(page)).to_have_text("Wallet")
    expect(page.get_by_text("From the wallet")).to_be_visible()
    inspect(page, "basket")
    page.get_by_role("radio", name="Used only this once").check()
    expect(page.get_by_text("By card")).to_be_visible()
    expect(page.get_by_text("From the wallet")).to_be_hidden()
    pay_basket(page)
    expect(page.locator(".order")).to_have_text(re.compile("€12.49.*€1.59VAT included€2.58Total€14.08"))
    expect(page.get_by_text("Apple Pay is not available")).to_be_visible()
    inspect(page, "sandbox-form")

    follow(page, "Back")
    inspect(page, "purchase-pending")
    tap(page, "Finish paying by card", "link")
    page.get_by_text("Test numbers").tap()
    inspect(page, "sandbox-numbers")
    tap(page, VISA)
    tap(page, "Pay €14.08")
    expect_paid(page)
    assert history_of(page) == ["Demo trgovina", "From your card", "Credit from an operator"]
    inspect(page, "wallet")
    token = korzo.sign_in("shopper")
    assert (korzo.balance(token), korzo.api("GET", "/me/cards", token).ok["items"]) == (20_000, [])
    assert korzo.run("ledger", "verify").returncode == 0


def test_the_choice_outlasts_a_change_and_an_unfinished_payment_is_found_again(korzo, phone):
    page = phone("shopper")
    open_basket(page, korzo, CHEESE_CODE, BREAD_CODE, COFFEE_CODE, MILK_CODE)
    page.get_by_role("radio", name="Used only this once").check()
    tap(page, f"One more of {BREAD}")
    expect(page.locator(".total")).to_contain_text("€21.31")
    expect(chosen(page)).to_have_text("A new card")
    pay_basket(page)
    inspect(page, "sandbox-long-order")
    page.goto("/basket")
    inspect(page, "basket-unfinished")
    tap(page, "Finish paying", "link")
    page.get_by_text("5 items").tap()
    expect(page.get_by_text(f"2 × {BREAD}")).to_be_visible()


def test_a_card_saved_while_paying_is_chosen_when_the_wallet_falls_short(korzo, phone):
    page = phone("shopper")
    empty_wallet(korzo)
    open_basket(page, korzo)
    expect(chosen(page)).to_have_text("A new card")
    pay_basket(page, "newCardToSave")
    give_card(page, VISA)
    expect_paid(page)
    open_basket(page, korzo, COFFEE_CODE)
    expect(chosen(page)).to_have_text("Visa")
    inspect(page, "basket-short")
    pay_basket(page)
    expect_paid(page)
    expect(page.locator(".figure")).to_have_text("€4.49")


@pytest.mark.parametrize("has_script", [True, False])
def test_3d_secure_can_fail_and_then_pass(korzo, phone, has_script):
    page = phone("shopper", java_script_enabled=has_script)
    open_basket(page, korzo)
    pay_basket(page, "newCard")
    give_card(page, CHALLENGED)
    expect(page.get_by_label("Card number")).to_be_hidden()
    if has_script:
        inspect(page, "sandbox-challenge")
    tap(page, "Fail")
    expect(page.get_by_role("alert")).to_contain_text("could not confirm that it was you")
    give_card(page, CHALLENGED)
    tap(page, "Pass")
    expect_paid(page)


def test_a_saved_card_goes_through_3d_secure_when_saved_and_when_it_pays(korzo, phone):
    page = phone("shopper")
    begin_adding(page, "Work")
    inspect(page, "add-card")
    give_card(page, CHALLENGED)
    inspect(page, "add-card-challenge")
    tap(page, "Pass")
    expect(page.get_by_role("status")).to_have_text("The card is saved.")
    open_basket(page, korzo)
    page.get_by_role("radio", name="Work Visa 3184").check()
    pay_basket(page)
    tap(page, "Pass")
    expect_paid(page)


def test_a_declined_new_card_leaves_room_for_another_or_for_the_wallet(korzo, phone):
    page = phone("shopper")
    open_basket(page, korzo)
    pay_basket(page, "newCard")
    give_card(page, DECLINED)
    expect(page.get_by_role("alert")).to_have_text("The card was declined, and nothing was charged.")
    inspect(page, "sandbox-declined")
    tap(page, "Cancel and pay another way")
    page.wait_for_url("/basket")
    pay_basket(page)
    expect_paid(page)
    assert korzo.balance(korzo.sign_in("shopper")) == 20_000 - 1249


def test_a_declined_saved_card_leads_back_to_the_full_basket(korzo, phone):
    page = phone("shopper")
    save_card(page, DECLINED_ONCE_SAVED)
    open_basket(page, korzo)
    page.get_by_role("radio", name="Visa 0341").check()
    pay_basket(page)
    expect(page.get_by_role("alert")).to_have_text("The card was declined, and nothing was charged.")
    inspect(page, "unpaid")
    tap(page, "Pay another way", "link")
    expect(page.get_by_role("button", name="Pay €12.49")).to_be_visible()


def test_a_number_that_is_refused_is_neither_shown_nor_kept(korzo, phone):
    page = phone("shopper")
    open_basket(page, korzo)
    pay_basket(page, "newCard")
    give_card(page, NOT_A_TEST_NUMBER)
    expect(error_of(page, "number")).to_contain_text("only a test number works")
    expect(page.get_by_label("Expiry")).to_have_value("12/49")
    inspect(page, "sandbox-refused")
    kept = b"".join(file.read_bytes() for file in korzo.data.rglob("*") if file.is_file())
    assert NOT_A_TEST_NUMBER not in page.content() + korzo.log + kept.decode("latin-1")


def test_a_total_under_the_minimum_is_paid_from_the_wallet(korzo, phone):
    prices = f"Naziv;MPC;Akcijska cijena;Barkod\nŽemlja;0,60;0,40;{UNKNOWN_CODE}\n".encode()
    assert korzo.api("POST", f"/shops/{demo_shop(korzo)['id']}/catalog", korzo.sign_in("shop"), body=prices).ok
    page = phone("shopper")
    open_basket(page, korzo, UNKNOWN_CODE)
    expect(page.locator(".facts")).to_have_text(re.compile("Discount included€0.20VAT included€0.08$"))
    expect(page.locator(".callout")).to_have_text("A card pays €0.50 at least. Pay from the wallet, or add something.")
    expect(page.get_by_role("radio", disabled=False)).to_have_count(1)
    inspect(page, "basket-minimum")
    pay_basket(page)
    expect_paid(page)


def test_a_top_up(phone):
    page = phone("shopper")
    page.goto("/wallet")
    tap(page, "Top up", "link")
    fill(page, amount="0,20")
    page.get_by_role("radio", name="and save it").check()
    tap(page, "Top up")
    expect(error_of(page, "amount")).to_have_text("A card pays €0.50 at least.")
    tap(page, "€20.00", "link")
    expect(chosen(page)).to_have_text("A new card, and save it")
    inspect(page, "top-up")
    tap(page, "Top up")
    page.wait_for_url("/payments/*")
    inspect(page, "top-up-card")
    give_card(page, VISA)
    expect(page.locator(".outcome")).to_have_text("€20.00Added to your wallet")
    inspect(page, "top-up-paid")
    assert history_of(page)[0] == "Top-up"
    expect(page.locator(".figure")).to_have_text("€220.00")


def test_cards_are_added_preferred_renamed_and_removed(phone):
    page = phone("shopper")
    page.goto("/wallet")
    follow(page, "Cards")
    inspect(page, "cards-none")
    follow(page, "Add a card")
    inspect(page, "card-name")
    save_card(page, VISA, "<b>Home</b>")
    save_card(page, "5555555555554444")
    rows = page.locator("#cards .row")
    expect(rows).to_have_text(["<b>Home</b>Visa 4242 · 12/49Preferred", "MastercardMastercard 4444 · 12/49"])
    inspect(page, "cards")
    follow(page, "Mastercard")
    inspect(page, "card")
    tap(page, "Make it the preferred card")
    tap(page, "Mastercard", "link")
    fill(page, name="Work")
    tap(page, "Rename")
    expect(rows.first).to_have_text("WorkMastercard 4444 · 12/49Preferred")
    tap(page, "Work", "link")
    page.once("dialog", lambda dialog: dialog.accept())
    tap(page, "Remove the card")
    expect(rows).to_have_text(["<b>Home</b>Visa 4242 · 12/49Preferred"])


def test_a_card_is_asked_for_only_after_the_approval(korzo, phone):
    page = subscriber(phone, "shopper")
    open_basket(page, korzo, *[CHEESE_CODE] * 5)
    pay_basket(page, "newCard")
    approval = re.fullmatch(r".*/approvals/(\w+)", page.url)[1]
    purchase = korzo.api("GET", "/me/purchases", korzo.sign_in("shopper")).ok["items"][0]
    page.goto(f"/payments/{purchase['id']}")
    expect(page.get_by_text("Waiting for your approval")).to_be_visible()
    expect(page.get_by_label("Card number")).to_be_hidden()
    inspect(page, "awaiting-approval")
    accept(page, approval)
    give_card(page, VISA)
    expect_paid(page)


def test_the_operator_switches_top_ups_and_transfers_off(korzo, phone):
    clerk, page = phone("admin"), phone("shopper")
    page.goto("/wallet")
    expect(page.locator(".hero a")).to_have_text(["Send money", "Top up"])
    clerk.goto("/office")
    tap(clerk, "Money rules", "link")
    expect(clerk.get_by_text("Holding other people's money is regulated")).to_be_visible()
    inspect(clerk, "office-money")
    for box in clerk.get_by_role("checkbox").all():
        box.uncheck()
    fill(clerk, feeRate="1,5", feeFixed="0")
    tap(clerk, "Save")
    expect(clerk.get_by_role("status")).to_have_text("Saved.")
    rules = korzo.api("GET", "/office/money-rules", korzo.sign_in("admin")).ok
    assert (rules["feeFixed"], rules["allowsTopUps"], rules["allowsTransfers"]) == (euros(0), False, False)
    page.reload()
    expect(page.locator(".hero a")).to_have_count(0)
    for address in ["/wallet/top-up", "/wallet/send"]:
        page.goto(address)
        expect(page.locator(".empty")).to_be_visible()
        expect(page.locator("form")).to_have_count(0)


def test_real_money_with_no_provider_offers_no_card(browser):
    login, password = "operator@example.com", "long enough"
    with Korzo(serving=False, env={"KORZO_MONEY": "real"}) as korzo:
        korzo.run("admin", "create", "--login", login, input=f"{password}\n").check_returncode()
        phones = Phones(browser, korzo.start())
        page = phones()
        page.context.add_cookies([{"name": "korzo_session", "value": korzo.sign_in(login, password), "url": korzo.url}])
        page.goto("/wallet")
        expect(page.locator(".hero a")).to_have_text(["Send money"])
        expect(page.get_by_role("link", name="Cards")).to_have_count(0)
        phones.close()
