"""The operator's pages for approvals."""

import re

from approving import PAYEE, REQUEST_PAGE, set_rules, verify
from inspection import inspect
from paired import call, subscriber
from phones import error_of, fill, follow, tap
from playwright.sync_api import expect
from support.program import euros


def fact(page, label):
    return page.locator(".facts > div", has=page.locator("dt").get_by_text(label, exact=True)).locator("dd")


def rules_in_force(korzo):
    return korzo.api("GET", "/office/approval-rules", korzo.sign_in("admin")).ok


def test_the_eu_preset_is_previewed_on_last_month_before_it_can_be_saved(korzo, phone):
    shopper, before = korzo.sign_in("shopper"), rules_in_force(korzo)
    for cents in [1000, 3100, 5000, 10_000]:
        assert korzo.api("POST", "/transfers", shopper, {"to": PAYEE, "amount": euros(cents)}).ok
    page = phone("admin")
    page.goto("/office")
    follow(page, "Approvals")
    inspect(page, "office")
    follow(page, "Change the rules")
    inspect(page, "office-rules")
    tap(page, "Fill in the EU preset", "link")
    expect(page.get_by_label("No approval up to")).to_have_value("30.00")
    expect(page.get_by_label("Required of everyone")).to_be_checked()
    expect(page.get_by_role("button")).to_have_text(["See the preview"])

    tap(page, "See the preview")
    expect(page.locator(".figure")).to_have_text("3 of 4")
    for label in ["Exempt", "Low risk", "Medium risk", "High risk"]:
        expect(fact(page, label)).to_have_text("1")
    expect(page.locator(".callout")).to_contain_text("no paired phone: 3")
    expect(fact(page, "Required of everyone")).to_have_text("ChangedYes")
    expect(fact(page, "High risk from")).to_have_text("€100.00")
    inspect(page, "office-preview")
    assert rules_in_force(korzo) == before

    tap(page, "Save the rules")
    expect(page.get_by_role("status")).to_have_text("The rules are in force.")
    expect(fact(page, "Idle minutes until the wallet locks")).to_have_text("5")
    saved = rules_in_force(korzo)
    assert (saved["smallUpTo"], saved["smallCount"], saved["operations"]) == (euros(3000), 5, before["operations"])
    page.goto("/office/audit-log")
    expect(page.locator(".row").first).to_contain_text("Approval rules changed")


def test_what_was_typed_unticked_or_emptied_comes_back_from_an_error_and_from_the_preview(korzo, phone):
    set_rules(korzo, idleMinutes=30)
    page = phone("admin")
    page.goto("/office/approvals/rules")
    page.get_by_label("Purchase").uncheck()
    page.get_by_label("Allow an SMS code").check()
    fill(page, mediumFrom="20,5", highFrom="10", idleMinutes="", lifetimeSeconds="5")
    tap(page, "See the preview")
    expect(error_of(page, "highFrom")).to_have_text("High cannot begin below Medium.")
    expect(error_of(page, "lifetimeSeconds")).to_have_text("Enter a number from 10 to 300.")
    inspect(page, "office-rules-refused")
    fill(page, highFrom="80", lifetimeSeconds=" 60 ")
    tap(page, "See the preview")
    expect(page.get_by_text("Nothing to try them on")).to_be_visible()
    tap(page, "Change")
    expect(page.get_by_label("Purchase")).not_to_be_checked()
    expect(page.get_by_label("Idle minutes")).to_have_value("")
    tap(page, "See the preview")
    tap(page, "Save the rules")
    page.wait_for_url("/office/approvals")
    saved = rules_in_force(korzo)
    assert (saved["mediumFrom"], saved["lifetimeSeconds"], saved["allowsSMS"]) == (euros(2050), 60, True)
    assert saved.get("idleMinutes") is None
    assert {"transfer", "purchase"} & set(saved["operations"]) == {"transfer"}


def test_a_subscribed_operator_reads_the_new_rules_in_words_and_signs_them(korzo, phone):
    page = subscriber(phone, "admin")
    page.goto("/office/approvals/rules")
    fill(page, highFrom="250")
    tap(page, "See the preview")
    tap(page, "Save the rules")
    page.wait_for_url(REQUEST_PAGE)
    expect(fact(page, "High risk from")).to_have_text("Changed€250.00")
    expect(page.get_by_role("button", name="Accept")).to_be_visible()
    assert "{" not in page.locator("main").inner_text()
    assert rules_in_force(korzo)["highFrom"] == euros(10_000)
    inspect(page, "phone-rules")
    tap(page, "Accept")
    page.wait_for_url("/office/approvals")
    expect(fact(page, "High risk from")).to_have_text("€250.00")
    verify(korzo)


def test_fraud_is_counted_and_an_operator_unfreezes_and_resets(korzo, phone):
    set_rules(korzo, smallUpTo=euros(3000), smallTotal=euros(10_000), smallCount=5)
    mobile = subscriber(phone, "shopper")
    for cents in [500, 700]:
        call(mobile, "POST", "/transfers", {"to": PAYEE, "amount": euros(cents)})
    call(
        mobile, "POST", f"/me/exempt-payments/{call(mobile, 'GET', '/me/exempt-payments')['items'][0]['id']}/disowning"
    )

    page = phone("admin")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/office/approvals")
    small = page.get_by_role("row", name="Small payment")
    expect(small.get_by_role("cell")).to_have_text(["€12.002 payments", "€7.001 payment"])
    small.scroll_into_view_if_needed()
    inspect(page, "office-exemptions")

    tap(page, "Unfreeze a wallet", "link")
    fill(page, login=PAYEE)
    tap(page, "Unfreeze the wallet")
    expect(error_of(page, "login")).to_have_text("This person's wallet is not frozen.")
    inspect(page, "office-unfreeze")
    fill(page, login="Shopper@demo.test ")
    tap(page, "Unfreeze the wallet")
    expect(page.get_by_role("status")).to_have_text("The wallet is unfrozen.")
    assert call(mobile, "GET", "/me/approval-setup").get("frozenAt") is None

    tap(page, "Reset someone's phones", "link")
    expect(page.locator(".callout")).to_contain_text("only after 48 hours")
    inspect(page, "office-reset")
    fill(page, login="shopper@demo.test")
    tap(page, "Begin the reset")
    expect(fact(page, "Person")).to_have_text("Demo Shopper")
    inspect(page, "office-reset-begun")
    setup = call(mobile, "GET", "/me/approval-setup")
    assert setup["resetAt"] and len(setup["phones"]) == 1

    page.goto("/office/audit-log")
    deeds = ["Reset of phones begun: Demo Shopper", "Wallet unfrozen: Demo Shopper", "Approval rules changed"]
    expect(page.locator(".row .text")).to_contain_text([re.compile(deed) for deed in deeds])
