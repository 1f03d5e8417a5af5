"""The page Security, and those behind it."""

from approving import set_rules
from paired import accept, accept_waiting, call, handset, in_page, look, phone_names, reopen, sees, subscriber
from phones import error_of, fill, tap
from playwright.sync_api import expect
from support.program import DEMO_PASSWORD, euros


def ask_to_pay(page):
    call(page, "POST", "/transfers", {"to": "driver@demo.test", "amount": euros(4000)})
    return call(page, "GET", "/me/pending-approvals")["items"][0]


def test_a_phone_is_marked_renamed_and_unpaired(phone):
    paired, other = subscriber(phone, "shopper"), handset(phone, "shopper", color_scheme="dark")
    paired.goto("/security")
    mark = paired.get_by_text("This phone", exact=True)
    expect(mark).to_be_visible()
    look(paired, "security", "Paired phones")
    other.goto("/security")
    look(other, "security-dark", "Paired phones")
    expect(other.get_by_text("This phone", exact=True)).to_be_hidden()

    tap(other, "Demo phone", "link")
    fill(other, name="Work phone")
    look(other, "phone-dark", "This is your only paired phone")
    tap(other, "Rename")
    accept_waiting(paired, other)
    reopen(paired, "/security")
    expect(paired.get_by_role("link", name="Work phone")).to_contain_text("This phone")
    expect(mark).to_be_visible()

    reopen(other, "/security")
    tap(other, "Work phone", "link")
    tap(other, "Unpair")
    other.wait_for_url("/approvals/*")
    assert phone_names(other) == ["Work phone"]
    accept_waiting(paired, other)
    reopen(other, "/security")
    expect(other.get_by_role("link", name="Pair a phone")).to_be_visible()


def test_a_browser_whose_storage_was_erased_is_told_what_to_do(phone):
    page = subscriber(phone, "shopper")
    in_page(page, "await new Promise((done) => indexedDB.deleteDatabase('korzo-keys').onsuccess = done)")
    page.goto("/security")
    sees(page, "no longer has its key")


def test_a_new_recovery_code_works_once_approved(phone):
    page = subscriber(phone, "shopper")
    page.goto("/security")
    tap(page, "Recovery code", "link")
    look(page, "recovery-make", "Your way back")
    tap(page, "Make a new code")
    code = page.locator("#recovery-code").text_content()
    look(page, "recovery-new", "It works once you have approved it")
    tap(page, "Go on to approve it", "link")
    accept_waiting(page)
    other = handset(phone, "shopper")
    other.goto("/account")
    call(other, "POST", "/pairing", {"acceptsTerms": True})
    proof = {"way": "recovery", "password": DEMO_PASSWORD, "code": code}
    assert call(other, "POST", "/pairing/proof", proof)["stage"] == "code"


def test_the_home_page_shows_a_freeze_and_a_reset_and_ends_both(korzo, phone):
    page = subscriber(phone, "shopper")
    call(page, "POST", f"/approvals/{ask_to_pay(page)['id']}/disowning")
    page.goto("/")
    sees(page, "Your wallet is frozen")
    reset = korzo.api("POST", "/office/phone-resets", korzo.sign_in("admin"), json={"login": "shopper@demo.test"})
    assert reset.ok
    look(page, "home-alerts", "Your phones will be unpaired")
    for action in ["Unfreeze", "Call it off"]:
        tap(page, action)
        accept_waiting(page)
        reopen(page, "/")
    expect(page.locator(".alert")).to_have_count(0)


def test_the_home_page_asks_for_a_phone_where_that_is_required(korzo, phone):
    set_rules(korzo, isRequired=True)
    page = handset(phone, "shopper")
    page.goto("/")
    look(page, "home-required", "Payments here need approval")
    tap(page, "Begin", "link")
    page.wait_for_url("/pairing")


def test_a_limit_is_set_and_a_payee_trusted(korzo, phone):
    page = subscriber(phone, "shopper")
    page.goto("/security/limits")
    look(page, "limits-none", "there is no limit to set")
    waiting = ask_to_pay(page)
    accept(page, waiting["id"])
    set_rules(korzo, smallUpTo=euros(3000), smallTotal=euros(10000), smallCount=5, exemptsTrustedPayees=True)
    reopen(page, "/security/limits")
    fill(page, limit="31")
    tap(page, "Save")
    expect(error_of(page, "limit")).to_contain_text("€30.00 at most")
    for typed, limit in [("7,50", euros(750)), ("0", euros(0)), ("", None)]:
        fill(page, limit=typed)
        tap(page, "Save")
        accept_waiting(page)
        reopen(page, "/security/limits")
        assert call(page, "GET", "/me/approval-setup").get("ownLimit") == limit

    look(page, "limits", "needs no approval, unless")
    for action, is_trusted in [("Trust Demo D.", True), ("Stop trusting Demo D.", False)]:
        tap(page, action)
        accept_waiting(page)
        reopen(page, "/security/limits")
        assert [payee["isTrusted"] for payee in call(page, "GET", "/me/payees")["items"]] == [is_trusted]


def test_the_place_is_reported_only_after_opting_in_and_only_roughly(phone):
    page = handset(phone, "shopper", permissions=["geolocation"], geolocation={"latitude": 45.327, "longitude": 14.442})
    reports = []
    page.on("request", lambda sent: sent.url.endswith("/me/place") and reports.append(sent.post_data_json))
    page.goto("/security")
    switch = page.get_by_role("switch", name="where this device is")
    expect(switch).not_to_be_checked()
    assert reports == []
    switch.tap()
    expect(switch).to_be_checked()
    assert reports == [{"latitude": 45.3, "longitude": 14.4}]

    page.clock.install(time="2040-01-01")
    with page.expect_response(lambda response: response.url.endswith("/me/place") and response.ok):
        page.goto("/account")

    page.context.clear_permissions()
    page.clock.set_system_time("2041-01-01")
    page.add_init_script("navigator.geolocation.getCurrentPosition = (_, fail) => { window.wasAsked = true; fail() }")
    page.goto("/security")
    expect(switch).not_to_be_checked()
    assert not page.evaluate("window.wasAsked")
    switch.tap()
    sees(page, "The place could not be reported")
