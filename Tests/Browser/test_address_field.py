"""The address field, on the form for a new delivery."""

import pytest
from inspection import inspect
from phones import tap
from playwright.sync_api import expect
from town import demo_shop

HERE = {"latitude": 45.33, "longitude": 14.43}


@pytest.fixture
def page(korzo, phone):
    page = phone("shop", permissions=["geolocation"], geolocation=HERE | {"accuracy": 10})
    page.goto(f"/shops/{demo_shop(korzo)['id']}/deliveries/new")
    return page


def address(page):
    return page.get_by_role("combobox", name="Address")


def sent_pin(page):
    fields = page.locator("korzo-place").evaluate("it => Object.fromEntries(new FormData(it.closest('form')))")
    return fields["latitude"], fields["longitude"]


def test_a_town_is_chosen_with_the_keyboard_and_is_no_pin(page):
    address(page).fill("Obala 1, novig")
    expect(page.locator("korzo-place").get_by_role("option")).to_have_count(3)
    inspect(page, "address-suggestions")
    address(page).press("ArrowUp")
    address(page).press("Enter")
    expect(address(page)).to_have_value("Obala 1, Novigrad, Zadarska županija")
    expect(address(page)).to_have_attribute("aria-expanded", "false")
    assert sent_pin(page) == ("", "")


def test_a_pin_stays_with_its_address_and_goes_with_another(page):
    address(page).fill("Riva 1, Split")
    tap(page, "Pin on the map")
    expect(page.locator(".mark.town", has_text="Split").first).to_be_attached()
    page.get_by_role("group", name="Map for the pin").press("Enter")
    pin = sent_pin(page)
    assert [float(degrees) for degrees in pin] == pytest.approx([43.509, 16.439], abs=0.01)
    inspect(page, "address-pin")

    address(page).fill("riva 1 Split")
    assert sent_pin(page) == pin
    address(page).fill("Riva 2, Split")
    assert sent_pin(page) == ("", "")
    expect(page.get_by_text("The address changed, so the pin was removed.")).to_be_visible()
    page.get_by_role("group", name="Map for the pin").tap(position={"x": 60, "y": 150})
    expect(page.locator(".mark.pin")).to_be_visible()
    assert float(sent_pin(page)[1]) < float(pin[1])


def test_my_position_is_a_pin_only_when_it_is_exact(page):
    tap(page, "Use my position")
    expect(page.get_by_text("The pin is set.")).to_be_visible()
    address(page).fill("Korzo 1")
    assert sent_pin(page) == ("45.330000", "14.430000")
    tap(page, "Remove the pin")
    expect(page.get_by_role("button", name="Remove the pin")).to_be_hidden()
    assert sent_pin(page) == ("", "")

    page.context.set_geolocation(HERE | {"accuracy": 3000})
    tap(page, "Use my position")
    expect(page.get_by_text("only roughly known")).to_be_visible()
    assert sent_pin(page) == ("", "")
