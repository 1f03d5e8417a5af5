"""Chromium subscribes only at Google's service, so `PushManager` is replaced by one that names a loopback stand-in.

The permission, the service worker and its notifications are Chromium's own.
"""

import json

import pytest
from phones import fill, tap, token_of, until
from playwright.sync_api import expect
from support.program import Korzo
from support.push_stand_ins import PushService, Receiver, invite, trusting

pytestmark = pytest.mark.whole_phone
PUSH_MANAGER = """(subscription) => {
  const current = () => localStorage.standIn ? {
    endpoint: subscription.endpoint,
    options: { applicationServerKey: new Uint8Array(JSON.parse(localStorage.standIn)).buffer },
    toJSON: () => subscription,
    unsubscribe: async () => delete localStorage.standIn,
  } : null;
  PushManager.prototype.getSubscription = async () => current();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.standIn = JSON.stringify([...applicationServerKey]);
    return current();
  };
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, data }) => [title, body, data])"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Safari/604.1"


@pytest.fixture
def service(tmp_path):
    with PushService(tmp_path, accepted=201) as service:
        yield service


@pytest.fixture
def korzo(service):
    with Korzo("--demo", "--no-rate-limits", *trusting(service)) as korzo:
        yield korzo


@pytest.fixture
def receiver(service):
    return Receiver(f"{service.url}/phone")


@pytest.fixture
def page(phone, receiver):
    """The settings page, on a phone that allows notifications."""
    page = phone("shopper", permissions=["notifications"])
    page.context.add_init_script(f"globalThis.PushManager && ({PUSH_MANAGER})({json.dumps(receiver.subscription)})")
    page.goto("/notifications/settings")
    return page


def device_switch(page):
    return page.locator(".push-switch [role=switch]")


def switch_on(page):
    device_switch(page).tap()
    expect(device_switch(page)).to_be_checked()


def is_subscribed(korzo, page):
    return korzo.api("GET", "/me/push", token_of(page)).ok["isSubscribed"]


def subscribing(page):
    return page.expect_response(lambda response: response.url.endswith("/me/push/web") and response.ok)


def deliver(korzo, page, data):
    """Hands a decrypted push to the service worker, and returns the notifications that then show."""
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    session = page.context.new_cdp_session(page)
    found = []
    session.on("ServiceWorker.workerRegistrationUpdated", lambda event: found.extend(event["registrations"]))
    session.send("ServiceWorker.enable")
    until(page, lambda: found)
    message = {"origin": korzo.url, "registrationId": found[0]["registrationId"], "data": data}
    session.send("ServiceWorker.deliverPushMessage", message)
    for _ in range(100):
        page.wait_for_timeout(200)
        if shown := page.evaluate(SHOWN):
            return shown
    return []


def tap_notification(page):
    """A made-up tap may not open or focus a window, but it may lead one that is open."""
    page.context.service_workers[-1].evaluate("""async () => {
      const [notification] = await registration.getNotifications();
      dispatchEvent(new NotificationEvent("notificationclick", { notification }));
    }""")


def test_what_the_server_pushes_is_shown_and_a_tap_marks_it_as_read(korzo, service, receiver, page):
    switch_on(page)
    page.goto("/invitations")
    shop = invite(korzo)["shopName"]
    shown = deliver(korzo, page, json.dumps(receiver.read(service.wait_for()[0])))
    assert shown == [[f"{shop} invites you to its staff", "Open the invitation to accept or decline.", "/invitations"]]

    with page.expect_response(lambda response: response.url.endswith("/read") and response.ok):
        tap_notification(page)
    assert korzo.api("GET", "/me/notifications/unread", korzo.sign_in("shopper")).ok == {"count": 0}


@pytest.mark.parametrize("data", ["", "not JSON", '{"link": "//other.example"}'])
def test_a_push_that_makes_no_sense_still_shows_and_leads_to_the_inbox(korzo, page, data):
    assert deliver(korzo, page, data) == [["Korzo", "", "/notifications"]]


def test_the_switch_turns_this_device_on_and_off(korzo, page):
    switch_on(page)
    assert is_subscribed(korzo, page)
    page.reload()
    expect(device_switch(page)).to_be_checked()
    device_switch(page).tap()
    expect(device_switch(page)).not_to_be_checked()
    page.reload()
    expect(device_switch(page)).to_be_enabled()
    assert not is_subscribed(korzo, page)


def test_the_switch_stays_off_when_the_server_cannot_be_told(page):
    page.route("**/me/push/web", lambda route: route.abort())
    device_switch(page).tap()
    expect(page.get_by_text("That did not work.")).to_be_visible()
    expect(device_switch(page)).not_to_be_checked()


def test_pushes_follow_a_new_sign_in_and_a_new_language_and_other_pages_ask_nothing(korzo, service, receiver, page):
    switch_on(page)
    calls = []
    page.on("request", lambda request: "/api/" in request.url and calls.append(request.url))
    page.goto("/notifications/settings")
    expect(device_switch(page)).to_be_checked()
    page.goto("/account", wait_until="networkidle")
    assert calls == []

    tap(page, "Sign out")
    tap(page, "Sign in", "link")
    fill(page, login="shopper@demo.test", password="korzo-demo")
    with subscribing(page):
        tap(page, "Sign in")
    page.goto("/language")
    with subscribing(page):
        tap(page, "Hrvatski")
    invite(korzo)
    assert receiver.read(service.wait_for()[0])["language"] == "hr"


def test_where_notifications_are_blocked_the_switch_says_how_to_allow_them(phone):
    page = phone("shopper", permissions=[])
    page.goto("/notifications/settings")
    expect(page.locator(".callout:visible")).to_contain_text("This browser blocks notifications")
    expect(device_switch(page)).to_be_disabled()

    page.context.grant_permissions(["notifications"])
    page.wait_for_function("() => Notification.permission === 'granted'")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(device_switch(page)).to_be_enabled()
    expect(page.locator(".callout:visible")).to_have_count(0)


@pytest.mark.parametrize(
    ("device", "advice"), [({"user_agent": IPHONE}, "Add to Home Screen"), ({}, "cannot receive pushes")]
)
def test_a_browser_without_push_is_told_what_to_do(phone, device, advice):
    page = phone("shopper", **device)
    page.add_init_script("delete window.PushManager; delete window.Notification")
    page.goto("/notifications/settings")
    expect(page.locator(".callout:visible")).to_contain_text(advice)
    assert (
        page.evaluate("import(document.querySelector('[src$=\"push.js\"]').src).then((m) => m.enablePush())") is False
    )


@pytest.mark.parametrize("has_script", [True, False])
def test_a_kind_is_switched_off(korzo, phone, has_script):
    page = phone("shopper", java_script_enabled=has_script)
    page.goto("/notifications/settings")
    tap(page, "Invitations", "switch")
    expect(page.get_by_role("switch", name="Invitations")).not_to_be_checked()
    switches = korzo.api("GET", "/me/notification-switches", korzo.sign_in("shopper")).ok["items"]
    assert [switch["kind"] for switch in switches if not switch["isOn"]] == ["invitation"]


def test_a_notice_appears_live_and_opens_its_page(korzo, phone):
    page = phone("shopper")
    page.goto("/")
    invite(korzo)
    tap(page, "1 unread notification", "link")
    invite(korzo)
    expect(page.get_by_text("Unread", exact=True)).to_have_count(2)
    page.get_by_role("button", name="invites you").first.tap()
    page.wait_for_url("/invitations")
    page.goto("/notifications")
    expect(page.get_by_text("Unread", exact=True)).to_have_count(1)
    tap(page, "Mark all as read")
    expect(page.get_by_text("Unread", exact=True)).to_have_count(0)
