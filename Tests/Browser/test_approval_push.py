"""A request's push, from the server through a stand-in push service to Chromium's own service worker."""

import json
from types import SimpleNamespace

import pytest
import test_notifications as pushes
from approving import PAYEE_NAME, ask, wallet
from paired import handset, subscriber
from phones import fill, tap
from playwright.sync_api import expect

pytestmark = pytest.mark.whole_phone


korzo, service, receiver = pushes.korzo, pushes.service, pushes.receiver


def test_a_delivered_push_opens_the_request(korzo, phone, service, receiver):
    mobile, laptop = subscriber(phone, "shopper", permissions=["notifications"]), handset(phone, "shopper")
    mobile.add_init_script(f"({pushes.PUSH_MANAGER})({json.dumps(receiver.subscription)})")
    mobile.goto("/notifications/settings")
    pushes.switch_on(mobile)
    request = ask(laptop, 20)

    push = json.dumps(receiver.read(service.wait_for()[-1]))
    shown = pushes.deliver(SimpleNamespace(url=mobile.evaluate("origin")), mobile, push)
    assert shown == [["Approve: Transfer", f"€20.00 to {PAYEE_NAME}", request]]

    # Only a real tap may open a window, so the worker is told to lead the open one there.
    mobile.context.service_workers[-1].evaluate(
        "clients.openWindow = async (link) => (await clients.matchAll())[0].navigate(link); null"
    )
    pushes.tap_notification(mobile)
    expect(mobile.locator(".request")).to_contain_text("€20.00")
    fill(mobile, number=laptop.locator("#number").text_content())
    tap(mobile, "Accept")
    laptop.wait_for_url("/transfers/*")
    assert wallet(korzo) == (180, 0)
