"""Forms, with scripts and without."""

import re

from phones import error_of, fill, requests_to, tap
from playwright.sync_api import expect
from town import BREAD, BREAD_CODE, choose_file, demo_shop


def test_an_account_is_opened_through_the_demo_inbox(phone):
    page = phone()
    page.goto("/")
    tap(page, "Open an account", "link")
    fill(page, firstName="Nova", lastName="Osoba", login=" Nova@Example.com", password="long enough")
    fill(page, passwordAgain="long enough")
    tap(page, "Continue")
    tap(page, "Demo inbox", "link")
    page.wait_for_url("/demo/inbox")
    for _ in range(100):
        if page.get_by_role("link", name="Open the link").count():
            break
        page.reload()
    tap(page, "Open the link", "link")
    fill(page, password="long enough")
    tap(page, "Confirm")
    expect(page.get_by_role("heading", level=1)).to_have_text("Hello, Nova")
    expect(page.get_by_role("status")).to_have_text("Your account is open.")


def test_a_transfer_takes_four_steps_and_a_double_tap_sends_it_once(korzo, phone):
    page, payee = phone("shopper"), phone("driver")
    payee.goto("/wallet")
    step = page.locator("[aria-current=step]")
    page.goto("/wallet/send")
    expect(step).to_have_text("Details")
    fill(page, to="Driver@demo.test", amount="12,50")
    tap(page, "Continue")
    expect(step).to_have_text("Overview")
    expect(page.locator(".facts")).to_contain_text(re.compile("Demo D.*€12.50.*€187.50"))
    tap(page, "Continue")
    expect(step).to_have_text("Confirmation")

    # The second tap comes while the first is on its way.
    sent = requests_to(page, "/pay")
    send = page.get_by_role("button", name="Send €12.50")
    send.evaluate("button => { button.click(); setTimeout(() => button.click()) }")
    expect(step).to_have_text("Result")
    assert len(sent) == 1
    assert korzo.balance(korzo.sign_in("shopper")) == 18_750
    expect(payee.locator(".figure")).to_have_text("€212.50")


def test_fields_are_checked_as_they_are_filled_in(phone):
    page = phone()
    page.goto("/register")
    sent = requests_to(page, "/register")
    checks = requests_to(page, "/check/contact")
    fill(page, password="short", passwordAgain="other", login="nobody@", firstName="Nova")
    expect(error_of(page, "password")).to_contain_text("Too short")
    expect(error_of(page, "passwordAgain")).to_contain_text("The passwords differ.")
    expect(error_of(page, "login")).not_to_be_empty()
    expect(error_of(page, "lastName")).to_be_empty()
    assert "short" not in checks[0].post_data

    tap(page, "Continue")
    expect(page.get_by_label("Last name")).to_be_focused()
    expect(page.get_by_label("Last name")).to_have_accessible_description("Fill this in.")
    assert sent == []

    fill(page, lastName="Osoba", login="nova@example.com", passwordAgain="long enough", password="long enough")
    expect(page.locator("[aria-invalid]")).to_have_count(0)


def test_an_error_waits_for_the_tap_to_end_so_that_nothing_moves_under_it(phone):
    page = phone()
    page.goto("/sign-in")
    fill(page, login="nobody@")
    page.get_by_label("Password").hover()
    with page.expect_request_finished(lambda request: request.url.endswith("/check/contact")):
        page.mouse.down()
    page.wait_for_timeout(200)
    assert error_of(page, "login").inner_text() == ""
    page.mouse.up()
    expect(error_of(page, "login")).not_to_be_empty()


def test_a_check_sees_the_other_fields(phone):
    page = phone("shopper")
    page.goto("/shops/new")
    fill(page, taxNumber="12345678901", name="Dućan")
    expect(error_of(page, "taxNumber")).to_contain_text("OIB")
    fill(page, address="Trg 1", phone="+386 1 234 5678", country="SI")
    tap(page, "Register the shop")
    expect(page.get_by_role("heading", level=1)).to_have_text("Dućan")


def test_a_check_that_never_answers_does_not_hold_the_form_up(phone):
    page = phone("shopper")
    page.route("**/check/*", lambda route: None)
    page.goto("/wallet/send")
    fill(page, to="driver@demo.test", amount="a lot")
    tap(page, "Continue")
    expect(error_of(page, "amount")).not_to_be_empty()
    expect(page.get_by_label("Amount")).to_be_focused()
    expect(page.get_by_label("Amount")).to_have_value("a lot")


def test_a_question_that_is_declined_sends_nothing(korzo, phone):
    page = phone("admin")
    page.goto("/office/credit")
    fill(page, to="driver@demo.test", amount="5")
    with page.expect_event("dialog"):
        page.once("dialog", lambda dialog: dialog.dismiss())
        tap(page, "Credit test money")
    page.once("dialog", lambda dialog: dialog.accept())
    fill(page, amount="7")
    tap(page, "Credit test money")
    expect(page.get_by_role("status")).to_have_text("The wallet is credited.")
    assert korzo.balance(korzo.sign_in("driver")) == 20_700


def test_a_refused_upload_says_why_and_the_next_one_works(korzo, phone):
    page = phone("shop")
    page.goto(f"/shops/{demo_shop(korzo)['id']}/imports/new")
    choose_file(page, "")
    tap(page, "See the preview")
    expect(error_of(page, "file")).not_to_be_empty()
    choose_file(page, "Naziv;Cijena\nMed;7,20\n")
    tap(page, "See the preview")
    expect(page.locator(".outcome")).to_contain_text("1 product")


def test_a_purchase_needs_no_javascript(korzo, phone):
    page = phone(java_script_enabled=False)
    page.goto("/scan")
    fill(page, login="shopper@demo.test", password="korzo-demo")
    tap(page, "Sign in")
    fill(page, doorCode=demo_shop(korzo)["doorCode"].lower())
    tap(page, "Come in")
    fill(page, code=BREAD_CODE)
    tap(page, "Find the product")
    tap(page, "Add to basket")
    tap(page, "1 item", "link")
    tap(page, f"One more of {BREAD}")
    tap(page, "Pay €3.18")
    expect(page.locator(".outcome")).to_contain_text("Paid")
