"""Asking for money, and paying a stall's printed QR code."""

import pytest
from checkout import VISA, give_card
from paired import accept_waiting, call, look, sees, subscriber
from phones import error_of, fill, tap
from playwright.sync_api import expect
from support.clock import noon_zone
from support.program import Korzo, euros
from town import demo_shop


@pytest.fixture
def korzo():
    with Korzo("--demo", "--no-rate-limits", *noon_zone()) as korzo:
        yield korzo


def test_a_request_reaches_the_home_page_and_is_paid_on_approval(korzo, phone):
    asker, payer = phone("driver"), subscriber(phone, "shopper")
    payer.goto("/")
    asker.goto("/wallet")
    tap(asker, "Ask for money", "link")
    look(asker, "requests-none", "No requests yet")
    tap(asker, "Ask a person", "link")
    fill(asker, to="nobody@demo.test", amount="12,5", note="Pizza <b>on Friday")
    tap(asker, "Send the request")
    expect(error_of(asker, "to")).to_contain_text("Nobody here")
    look(asker, "requests-ask", "they will see")
    fill(asker, to=" Shopper@demo.test ")
    tap(asker, "Send the request")
    look(asker, "requests-waiting", "Waiting for Demo")

    look(payer, "requests-home", "Requests for money")
    tap(payer, "Pizza <b>on Friday", "link")
    look(payer, "requests-asked", "asks you to pay")
    tap(payer, "Pay €12.50")
    accept_waiting(payer)
    for page in [asker, payer]:
        expect(page.locator("#money-request .outcome")).to_have_text("€12.50Paid")
    look(payer, "requests-paid", "Done")
    assert korzo.balance(korzo.sign_in("driver")) == 212_50

    for page, action, word in [(payer, "Decline", "Declined"), (asker, "Withdraw the request", "Withdrawn")]:
        request = call(asker, "POST", "/money-requests", {"to": "shopper@demo.test", "amount": euros(300)})
        page.goto(f"/money-requests/{request['id']}")
        tap(page, action)
        expect(page.locator(".outcome")).to_have_text(f"€3.00{word}")
    look(asker, "requests-withdrawn", "Done")
    asker.goto("/money-requests")
    look(asker, "requests-list", "You asked")


def test_a_persons_stall_is_scanned_and_sees_the_money_arrive(phone, camera):
    keeper, payer = phone("driver"), phone("shopper")
    keeper.goto("/money-requests")
    tap(keeper, "My stalls", "link")
    look(keeper, "stalls-none", "No stalls yet")
    fill(keeper, name="Lemonade", amount="2,5")
    tap(keeper, "Make the QR code")
    look(keeper, "stalls-empty", "Nobody has paid yet")
    tap(keeper, "Show or print", "link")
    look(keeper, "stalls-poster", "Scan to pay with Korzo")
    poster = keeper.locator("svg.code").screenshot()
    tap(keeper, "Back", "link")

    payer.goto("/wallet")
    tap(payer, "Scan to pay", "link")
    look(payer, "stalls-scan", "Or paste its link")
    camera.look_at(poster)
    payer.wait_for_url("/pay/*")
    camera.look_away()
    link = payer.url
    look(payer, "stalls-fixed", "Lemonade")
    tap(payer, "Pay €2.50")
    expect(payer.locator(".outcome")).to_have_text("€2.50Paid")
    look(payer, "stalls-paid", "Reference")
    expect(keeper.locator(".hero")).to_have_text("Paid today€2.50")
    look(keeper, "stalls-takings", "Demo")

    keeper.on("dialog", lambda dialog: dialog.accept())
    tap(keeper, "Show or print", "link")
    tap(keeper, "Replace the code")
    sees(keeper, "The QR code is new")
    payer.goto("/pay")
    fill(payer, code=link)
    tap(payer, "Continue")
    look(payer, "stalls-old-code", "the stall no longer uses it")
    tap(keeper, "Close the stall")
    sees(keeper, "The stall is closed.")


def test_a_shops_stall_takes_any_amount_from_a_wallet_or_a_card(korzo, phone):
    owner, payer, shop = phone("shop"), phone("shopper"), demo_shop(korzo)["id"]
    owner.goto(f"/shops/{shop}")
    look(owner, "stalls-shop-menu", "Charge a pay code")
    tap(owner, "Stalls", "link")
    fill(owner, name="Saturday market")
    tap(owner, "Make the QR code")
    sees(owner, "Nobody has paid yet")
    (stall,) = call(owner, "GET", f"/shops/{shop}/stalls")["items"]

    payer.goto(stall["link"])
    fill(payer, amount="250", note="Figs")
    payer.get_by_role("button", name="Pay", exact=True).tap()
    look(payer, "stalls-too-much", "There is not enough money")
    fill(payer, amount="4,20")
    payer.get_by_role("button", name="Pay", exact=True).tap()
    expect(payer.locator(".outcome")).to_contain_text("Paid")
    expect(owner.locator(".rows")).to_contain_text("Figs")
    assert call(owner, "GET", f"/shops/{shop}/wallet")["available"] == euros(420)

    payer.goto(stall["link"])
    fill(payer, amount="300")
    payer.get_by_role("radio", name="Used only this once").check()
    payer.get_by_role("button", name="Pay", exact=True).tap()
    give_card(payer, VISA)
    expect(owner.locator(".hero")).to_have_text("Paid today€304.20")
    tap(owner, "Figs", "link")
    look(owner, "stalls-received", "Give money back")
    tap(owner, "Fee and refunds", "link")
    sees(owner, "Amount to refund")
    owner.goto(f"/shops/{shop}/stalls")
    look(owner, "stalls-list", "Any amount")
