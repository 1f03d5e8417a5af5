"""A courier's reports with no signal, and what becomes of them."""

from datetime import UTC, datetime

import pytest
from couriers import (
    KEPT,
    ROUND,
    Shop,
    hand_over,
    leave_offline,
    photo,
    pick_up,
    ready_for_no_signal,
    reports_on,
    sign,
    size_of_jpeg,
    take_photo,
)
from inspection import inspect
from phones import CACHED_PATHS, IS_CONTROLLED, Phones, fill, tap, token_of, until
from playwright.sync_api import expect
from support.program import Korzo

pytestmark = pytest.mark.whole_phone
STORED = """async () => {
  const app = document.querySelector("script[src$='/app.js']").src;
  return await (await import(new URL("courier-reports.js", app))).allReports();
}"""


@pytest.fixture
def shop(korzo):
    return Shop(korzo)


def time_of(event):
    return datetime.fromisoformat(event["at"])


def sign_in(page, login):
    page.goto("/sign-in")
    fill(page, login=f"{login}@demo.test", password="korzo-demo")
    page.locator(".actions button").tap()
    page.wait_for_url("/")


def test_two_deliveries_finished_offline_each_keep_their_own_proof_and_time(korzo, shop, phone):
    cake = shop.give(proof="photo")
    roses = shop.give(proof="signature", description="Ruže", address="Korzo 2, Rijeka")
    page = ready_for_no_signal(phone, roses, at="/")
    korzo.stop()

    page.goto("/")
    tap(page, "My deliveries", "link")
    tap(page, "Kumičićeva 13", "link")
    pick_up(page)
    page.reload()
    hand_over(page)
    expect(page.get_by_text("The shop asks for a photo.")).to_be_visible()
    take_photo(page, "Take a photo", photo(4000, 3000))
    # At once, while the photo is being shrunk. A tap could miss, since the preview is about to move the button.
    page.get_by_role("button", name="I have handed it over").dispatch_event("click")
    expect(reports_on(page, "waiting")).to_have_count(2)
    inspect(page, "courier-offline-delivered")

    tap(page, "Back to my deliveries", "link")
    tap(page, "Korzo 2", "link")
    pick_up(page)
    hand_over(page)
    expect(page.get_by_text("The shop asks for a signature.")).to_be_visible()
    sign(page)
    inspect(page, "courier-offline-signature")
    hand_over(page)
    tap(page, "Back to my deliveries", "link")
    expect(reports_on(page, "waiting")).to_have_count(4)
    inspect(page, "courier-offline-list")
    made = [report["at"] for report in page.evaluate(STORED)]
    page.goto("about:blank")

    restarted = datetime.now(UTC)
    korzo.start()
    page.goto("/wallet")
    until(page, lambda: roses.now()["status"] == "delivered")
    assert cake.kinds() == roses.kinds() == ["pickedUp", "delivered"]
    times = [time_of(event) for event in cake.reports() + roses.reports()]
    assert [round(time.timestamp() * 1000) for time in times] == made == sorted(set(made))
    assert times[-1] < restarted
    assert size_of_jpeg(cake.picture(cake.reports()[1]).body) == (1280, 960)
    assert roses.picture(roses.reports()[1]).headers["content-type"] == "image/png"


def test_the_kept_page_gives_way_to_the_real_one_when_the_server_is_back(korzo, shop, phone):
    parcel = shop.give()
    page = ready_for_no_signal(phone, parcel)
    korzo.stop()
    page.reload()
    pick_up(page)
    korzo.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator(".timeline")).to_contain_text("Picked up")


def test_a_waiting_report_is_taken_back_and_two_tabs_send_the_rest_once(shop, phone):
    parcel = shop.give()
    page = ready_for_no_signal(phone, parcel)
    other = page.context.new_page()
    other.goto(parcel.page)
    sent = []
    page.context.on("request", lambda it: it.method == "POST" and sent.append(it.url.split("/")[-1]))
    page.context.set_offline(True)
    pick_up(page)
    hand_over(other)
    expect(reports_on(page, "waiting")).to_have_count(2)
    tap(page, "Undo this report")
    page.get_by_text("I could not deliver it").tap()
    fill(page.locator("[data-report=failure]"), note="Zatvoreno")
    tap(page, "Record the failed attempt")
    expect(reports_on(other).last).to_contain_text("Zatvoreno")
    page.context.set_offline(False)
    expect(reports_on(other)).to_have_count(0)
    assert parcel.kinds() == ["pickedUp", "failed"]
    assert sent == ["pickup", "failure"]


def test_a_report_whose_answer_is_lost_counts_once(shop, phone):
    parcel = shop.give("pickup", proof="signature")
    page = phone("courier1", service_workers="block")
    page.goto(parcel.page)

    def lose_answer(route):
        assert route.fetch().ok
        route.abort()

    page.route("**/complete", lose_answer)
    sign(page)
    hand_over(page)
    until(page, lambda: parcel.now()["status"] == "delivered")
    expect(reports_on(page, "sending")).to_contain_text("can no longer be undone")
    page.unroute_all(behavior="wait")
    page.reload()
    until(page, lambda: page.evaluate(STORED) == [])
    assert parcel.kinds() == ["pickedUp", "delivered"]


def test_a_browser_that_stores_nothing_sends_at_once_or_says_so(shop, phone):
    parcel = shop.give()
    page = phone("courier1")
    page.add_init_script("IDBFactory.prototype.open = Storage.prototype.setItem = () => { throw new Error('Full') }")
    page.goto(parcel.page)
    page.context.set_offline(True)
    tap(page, "I have picked it up")
    expect(page.get_by_role("alert")).to_contain_text("could not keep the report")
    page.context.set_offline(False)
    pick_up(page)
    assert parcel.kinds() == ["pickedUp"]


def test_a_wrong_code_is_typed_again_and_the_hand_over_keeps_its_time(shop, phone):
    parcel = shop.give("pickup", proof="code")
    page = ready_for_no_signal(phone, parcel)
    page.context.set_offline(True)
    fill(page, code="1")
    hand_over(page)
    expect(reports_on(page, "waiting")).to_have_count(1)
    leave_offline(page, "about:blank")
    back = datetime.now(UTC)
    page.context.set_offline(False)
    page.goto("/wallet")
    tap(page, "A report needs your attention", "link")
    tap(page, "Open the delivery", "link")
    expect(reports_on(page, "mendable")).to_contain_text("Tries left: 4")
    inspect(page, "courier-wrong-code")
    fill(page, code=parcel.tracking()["code"])
    hand_over(page)
    expect(page.get_by_role("button", name="Undo “Delivered”")).to_be_visible()
    expect(reports_on(page)).to_have_count(0)
    assert time_of(parcel.reports()[-1]) < back


def test_a_hand_over_that_crosses_a_cancellation_reaches_the_shop(shop, phone):
    parcel = shop.give(proof="signature")
    page = ready_for_no_signal(phone, parcel)
    page.route("**/courier/**", lambda route: route.abort())
    page.context.set_offline(True)
    pick_up(page)
    sign(page)
    hand_over(page)
    expect(reports_on(page, "waiting")).to_have_count(2)
    shop.call("POST", f"{parcel.path}/cancel")
    page.unroute_all()
    page.context.set_offline(False)
    expect(reports_on(page, "kept").filter(has_text="Your hand-over is kept")).to_be_visible()
    expect(reports_on(page)).to_have_count(1)
    inspect(page, "courier-kept")
    assert parcel.now()["stage"] == "toSettle"
    assert parcel.picture(parcel.reports()[-1]).status == 200
    tap(page, "Understood")
    expect(reports_on(page)).to_have_count(0)


def test_a_report_that_comes_too_late_stays_with_its_proof_until_it_is_discarded(shop, phone):
    parcel = shop.give(proof="signature")
    page = ready_for_no_signal(phone, parcel)
    page.context.set_offline(True)
    pick_up(page)
    sign(page)
    hand_over(page)
    expect(reports_on(page, "waiting")).to_have_count(2)
    leave_offline(page, "about:blank")
    assert shop.korzo.api("POST", f"{parcel.path}/drop", shop.korzo.sign_in("courier1"), json={}).ok
    page.context.set_offline(False)
    page.goto("/courier")
    expect(reports_on(page, "refused")).to_have_count(2)
    expect(reports_on(page).last).to_contain_text("This delivery is not yours.")
    expect(reports_on(page).last.get_by_role("img")).to_be_visible()
    inspect(page, "courier-refused")
    page.once("dialog", lambda question: question.accept())
    tap(reports_on(page).first, "Discard")
    expect(reports_on(page)).to_have_count(1)


@pytest.mark.parametrize("ending", ["signs out", "session ends"])
def test_reports_wait_for_their_own_courier_and_recipients_are_forgotten(korzo, shop, phone, ending):
    parcel = shop.give()
    page = phone("courier1", service_workers="block")
    page.goto(parcel.page)
    page.route("**/pickup", lambda route: route.abort())
    pick_up(page)
    until(page, lambda: "Čačić" in page.evaluate(KEPT))
    page.goto("/account")
    expect(page.get_by_text("Reports are waiting to be sent")).to_be_visible()
    if ending == "signs out":
        with page.expect_event("dialog") as asked:
            page.once("dialog", lambda question: question.accept())
            tap(page, "Sign out")
        assert "They stay on this phone" in asked.value.message
        page.wait_for_url("/")
    else:
        assert korzo.api("POST", "/sign-out", token_of(page), json={}).status == 200
    page.goto("/sign-in")
    expect(page.get_by_text("A courier's reports are waiting on this phone.")).to_be_visible()
    inspect(page, "courier-signed-out")
    assert "Čačić" not in page.evaluate(KEPT) + str(page.evaluate(STORED))

    page.unroute_all()
    sign_in(page, "courier2")
    with page.expect_response("**/courier/carried"):
        page.goto("/courier")
    page.evaluate(ROUND)
    expect(reports_on(page)).to_have_count(0)
    assert [report.get("refusal") for report in page.evaluate(STORED)] == [None]
    page.goto("/account")
    tap(page, "Sign out")
    page.wait_for_url("/")
    assert parcel.kinds() == []
    sign_in(page, "courier1")
    until(page, lambda: parcel.kinds() == ["pickedUp"])


def test_switched_off_it_leaves_no_trace(browser):
    with Korzo("--demo", "--without", "deliveries") as korzo:
        phones = Phones(browser, korzo, service_workers="allow")
        page = phones()
        for path in ["/sign-in", "/register", "/offline"]:
            page.goto(path)
            assert "courier" not in page.content().lower()
        page.evaluate(IS_CONTROLLED)
        assert [path for path in page.evaluate(CACHED_PATHS) if "courier" in path and "-mark" not in path] == []
        phones.close()
    assert phones.faults == []
