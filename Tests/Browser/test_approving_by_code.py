"""With no paired phone: the password, and an SMS code or the matrix card."""

import re

from approving import PAYEE_NAME, ask, send, set_rules, verify, wallet
from inspection import inspect
from phones import fill, from_inbox, tap
from playwright.sync_api import expect
from support.program import DEMO_PASSWORD, euros


def test_with_no_phone_the_password_and_an_sms_code_serve(korzo, phone):
    laptop = phone("shopper")
    set_rules(korzo, isRequired=True, allowsSMS=True)
    send(laptop, 20)
    inspect(laptop, "sms-unsent")
    tap(laptop, "Send the code")
    code = from_inbox(laptop, korzo, rf"(\d{{6}}) approves €20.00 to {PAYEE_NAME}")
    fill(laptop, code=code, password="not the password")
    tap(laptop, "Accept")
    expect(laptop.get_by_role("alert")).to_contain_text("The password or the code is wrong")
    inspect(laptop, "sms-refused")
    assert wallet(korzo) == (180, 20)

    # Coming back from the messages app refreshes the page.
    fill(laptop, password=DEMO_PASSWORD)
    field = laptop.locator("input[name=password]").element_handle()
    laptop.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    field.wait_for_element_state("hidden")
    tap(laptop, "Accept")
    laptop.wait_for_url("/transfers/*")
    assert wallet(korzo) == (180, 0)
    verify(korzo)


def test_with_no_phone_the_password_and_the_matrix_card_serve(korzo, phone):
    # A card counts at once only when it is made on opening the account.
    page, secret = phone(), {"password": DEMO_PASSWORD}
    person = {"firstName": "Demo", "lastName": "Newcomer", "login": "new@demo.test", "passwordAgain": DEMO_PASSWORD}
    registration = korzo.api("POST", "/registrations", json=person | secret).ok["id"]
    proof = {"code": from_inbox(page, korzo, rf"/confirm/{registration}/(\w+)")} | secret
    token = korzo.api("POST", f"/registrations/{registration}/confirmation", json=proof).ok["token"]
    card = korzo.api("POST", "/me/matrix-card", token, secret).ok["rows"]
    page.context.add_cookies([{"name": "korzo_session", "value": token, "url": korzo.url}])
    assert korzo.api("POST", "/transfers", korzo.sign_in("shopper"), {"to": "new@demo.test", "amount": euros(900)}).ok
    set_rules(korzo, isRequired=True, allowsMatrix=True)
    ask(page, 5)
    cells = re.findall(r"([A-H])([1-8])", page.locator("label[for=code-code]").text_content())
    inspect(page, "matrix")
    code = " ".join(card[int(row) - 1]["ABCDEFGH".index(column)] for column, row in cells)
    fill(page, code=code, password=DEMO_PASSWORD)
    tap(page, "Accept")
    page.wait_for_url("/transfers/*")
    assert wallet(korzo, "new") == (4, 0)
