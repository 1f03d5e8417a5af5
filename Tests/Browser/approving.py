"""Steps that the tests of approvals share."""

import re

from paired import call
from phones import fill, tap
from support.program import euros

REQUEST_PAGE = re.compile(r"/approvals/\w+$")
PAYEE, PAYEE_NAME = "driver@demo.test", "Demo D."
BANK_DATA = r"""{"Amount": 1250.5, "Currency": "RSD", "Destination": "HR1210010051863000160",
  "Lines": [{"Item": "<i>\"A\", {b}</i>", "Rate": 0.10}, []], "Serial": 12345678901234567891}"""


def set_rules(korzo, **changes):
    operator = korzo.sign_in("admin")
    rules = korzo.api("GET", "/office/approval-rules", operator).ok | changes
    assert korzo.api("PUT", "/office/approval-rules", operator, rules).ok == {}


def send(page, amount, note=""):
    """Goes through the screens of a transfer, and returns the path of the request that it waits for."""
    page.goto("/wallet/send")
    fill(page, to=PAYEE, amount=str(amount), note=note)
    for _ in range(2):
        with page.expect_navigation():
            tap(page, "Continue")
    tap(page, "Send €")
    page.wait_for_url(REQUEST_PAGE)
    return REQUEST_PAGE.search(page.url)[0]


def ask(page, amount, note=None):
    """The same through the API, leaving the browser on the request's page."""
    page.goto("/account")
    transfer = call(page, "POST", "/transfers", {"to": PAYEE, "amount": euros(amount * 100), "note": note})
    path = f"/approvals/{transfer['approval']}"
    page.goto(path)
    return path


def ask_from_bank(korzo, data):
    """Another system's request, through the home-banking route. Returns its page's path."""
    token = korzo.sign_in("shopper")
    body = f'{{"OperationID": "Order 7", "TransactionId": 7, "TransactionData": {data}}}'
    assert korzo.request(
        "POST", "/private/trustfactor/create-transaction", body, {"Authorization": f"Bearer {token}"}
    ).ok
    return f"/approvals/{korzo.api('GET', '/me/pending-approvals', token).ok['items'][-1]['id']}"


def wallet(korzo, login="shopper"):
    """What is available and what is held, in euros."""
    answer = korzo.api("GET", "/wallet", korzo.sign_in(login)).ok
    return answer["available"]["amount"] / 100, answer["held"]["amount"] / 100


def standing(page):
    return page.locator("#standing .outcome:visible")


def verify(korzo):
    for record in ["approvals", "ledger"]:
        done = korzo.run(record, "verify")
        assert done.returncode == 0, done.stdout + done.stderr
