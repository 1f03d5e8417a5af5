"""The main flows in WebKit, the engine of every browser on an iPhone."""

import pytest
from couriers import Shop
from driving import boarding_day, publish
from support.program import DEMO_PASSWORD
from town import BREAD, BREAD_CODE, demo_shop
from vault_gallery import photo
from vault_other_device import OtherDevice
from vault_steps import ANSWER, PATTERN
from webkit import WebKit, screen_of_its_own

# Selenium's own driver for WebKit causes it.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture(scope="module")
def display():
    with screen_of_its_own() as display:
        yield display


@pytest.fixture
def signed_in(korzo, display):
    page = WebKit(display)

    def sign_in(login):
        page.driver.get(f"{korzo.url}/sign-in")
        page.fill(login=f"{login}@demo.test", password=DEMO_PASSWORD)
        page.tap("Sign in", "button")
        page.find(".tabs")
        return page

    yield sign_in
    page.driver.quit()


def test_a_shopper_types_a_barcode_and_pays(korzo, signed_in):
    page = signed_in("shopper")
    page.driver.get(f"{korzo.url}/enter/{demo_shop(korzo)['doorCode']}")
    page.tap("", ".actions button")
    page.fill(code=BREAD_CODE)
    page.tap("Find the product")
    page.tap("Add to basket")
    page.tap("1 item")
    page.tap(f"One more of {BREAD}")
    page.tap("Pay €3.18")
    page.sees("not a fiscal receipt")
    assert korzo.balance(korzo.sign_in("shopper")) == 20_000 - 318


def test_money_is_sent_and_an_open_wallet_hears_of_more(korzo, signed_in):
    page = signed_in("shopper")
    page.driver.get(f"{korzo.url}/wallet/send")
    page.fill(to="driver@demo.test", amount="12,50")
    page.tap("Continue")
    page.sees("Left afterwards")
    page.tap("Continue")
    page.tap("Send €12.50")
    page.until(lambda: "/transfers/" in page.driver.current_url, "The result")
    page.driver.get(f"{korzo.url}/wallet")
    page.find(".figure", "€187.50")
    order = {"to": "shopper@demo.test", "amount": {"amount": 500, "currency": "EUR"}}
    assert korzo.api("POST", "/transfers", korzo.sign_in("driver"), order).ok
    page.find(".figure", "€192.50")


def test_a_courier_gets_an_offer_and_hands_over_while_the_server_is_away(korzo, signed_in):
    page = signed_in("courier1")
    page.tap("My deliveries")
    page.sees("Nothing to deliver")
    parcel = Shop(korzo).offer()
    page.tap("Accept")
    page.tap("I have picked it up")
    page.until(lambda: parcel.kinds() == ["pickedUp"], "The pickup")
    korzo.stop()
    page.tap("I have handed it over")
    page.sees("Not sent yet")
    korzo.start()
    page.driver.refresh()
    page.until(lambda: parcel.kinds() == ["pickedUp", "delivered"], "The hand-over")


def test_a_passenger_books_a_seat(korzo, signed_in):
    day, page = boarding_day(publish(korzo), 0), signed_in("shopper")
    page.tap("Rides", ".tabs a")
    page.fill(**{"from": "Zagreb", "to": "Rijeka"})
    page.driver.execute_script("document.querySelector('[name=date]').value = arguments[0]", day)
    page.tap("Find a ride")
    page.tap("€10.00", ".ride-match")
    page.tap("See the price and book")
    page.tap("Pay €10.00")
    page.find("#state .badge", "Booked")
    assert korzo.balance(korzo.sign_in("shopper")) == 19_000


def test_a_vault_is_set_up_filled_locked_and_opened(korzo, signed_in, tmp_path):
    (tmp_path / "Vis.jpg").write_bytes(photo())
    page = signed_in("shopper")
    page.driver.get(f"{korzo.url}/vault")
    page.tap("", "[data-do=skip]")
    page.draw(PATTERN)
    page.find("[data-do=anew]")
    page.draw(PATTERN)
    page.fill(answer=ANSWER)
    page.tap("", ".actions button:not([type])")
    key = page.find("[data-screen=recovery-key] .vault-code").get_attribute("textContent")
    page.tap("", "[type=checkbox]")
    page.tap("", ".actions button:not([type])")
    page.find(".library:not([data-loading])")
    page.choose_file("Import", tmp_path / "Vis.jpg")
    page.sees("Added: 1")

    page.driver.refresh()
    page.draw(PATTERN)
    page.tap("Vis.jpg", ".library-tile")
    page.until(lambda: page.find("[data-part=stage] img").get_property("naturalWidth") == 900, "The photo")
    assert OtherDevice(korzo, "shopper", key).read("Vis.jpg") == photo()
