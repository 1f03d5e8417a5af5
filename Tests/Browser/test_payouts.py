"""A shop's earnings on their way to a bank, with axe on every screen that it takes."""

from inspection import NARROW
from inspection import read_in_both_themes as check
from phones import error_of, fill, tap
from playwright.sync_api import expect
from support.payouts import IBAN, OWN_IBAN, ripen, sell_bread
from support.program import DEMO_PASSWORD


def give_account(owner, shop):
    owner.goto(shop)
    check(owner, "has not verified this shop")
    tap(owner, "Earnings", "link")
    check(owner, "€3.18 more within seven days")
    tap(owner, "Add a bank account", "link")
    fill(owner, holder="Demo trgovina d.o.o.", iban=IBAN[:-1] + "1", password=DEMO_PASSWORD)
    expect(error_of(owner, "iban")).to_contain_text("check digits")
    check(owner, "Account holder")
    fill(owner, iban=IBAN.lower())
    tap(owner, "Save")
    check(owner, "once the operator has verified you")


def verify(clerk):
    for name, words, result in [
        ("Shops", "Korzo 1", "No shop is waiting"),
        ("Payees", "HR12 1001", "Nobody is waiting"),
    ]:
        clerk.goto("/office")
        check(clerk, f"{name} to verify")
        tap(clerk, f"{name} to verify", "link")
        check(clerk, words)
        tap(clerk, "Verify: Demo trgovina")
        check(clerk, result)
        tap(clerk, f"Verified {name.lower()}", "link")
        check(clerk, "Withdraw verification")


def make_batch(clerk):
    clerk.goto("/office/payouts")
    tap(clerk, "Set the paying account", "link")
    check(clerk, "Your own bank account")
    fill(clerk, holder="Tržnica d.o.o.", iban=OWN_IBAN)
    tap(clerk, "Save")
    check(clerk, "Make a batch of €25.50")
    tap(clerk, "Make a batch")
    check(clerk, "Do not give the file to a bank")


def test_a_shop_is_verified_and_paid_out(korzo, phone):
    shop = sell_bread(korzo, 20)
    ripen(korzo)
    sell_bread(korzo, 2)
    owner, clerk = (phone(login, **NARROW) for login in ["shop", "admin"])
    clerk.on("dialog", lambda dialog: dialog.accept())
    give_account(owner, shop)
    verify(clerk)

    tap(owner, "Pay out", "link")
    fill(owner, amount="31,81")
    tap(owner, "Ask for the payout")
    check(owner, "The most that can be paid out now is €31.80")
    fill(owner, amount="25,50")
    tap(owner, "Ask for the payout")
    check(owner, "with the next batch")

    make_batch(clerk)
    with clerk.expect_download() as download:
        tap(clerk, "Download the SEPA file", "link")
    assert download.value.suggested_filename.startswith("TEST-MONEY-")
    assert IBAN in download.value.path().read_text()
    tap(clerk, "Mark all as paid")
    check(owner, "Paid out")

    expect(clerk.locator("main")).to_contain_text("Paid out")
    tap(clerk, "Demo trgovina", "link")
    check(clerk, "Mark as returned")
    tap(clerk, "Mark as returned")
    check(owner, "in the wallet again")
    clerk.goto("/office/payout-batches")
    check(clerk, "Finished")
    owner.goto(f"{shop}/earnings")
    owner.locator("summary", has_text="In all").tap()
    check(owner, "Returned")
    expect(owner.locator(".figure")).to_have_text("€31.80")
