"""One ride from its publication to its payday, tapped through by a driver, a passenger, a sender and a shop."""

import pytest
from driving import ON_THE_ROAD, agreeing, boarding_day, choose_town, enter_code, restart_ahead, typed_time, unfold
from inspection import inspect
from phones import fill, tap
from playwright.sync_api import expect
from support.payouts import sell_bread
from town import demo_shop

pytestmark = pytest.mark.whole_phone


def publish(driver):
    driver.goto("/")
    tap(driver.locator(".tabs"), "Rides", "link")
    tap(driver, "Offer a ride", "link")
    unfold(driver, "A stop on the way")
    for label, town in [("Where from", "Zagreb"), ("Stop 1", "Karlovac"), ("Where to", "Rijeka")]:
        choose_town(driver, label, town)
        driver.get_by_role("group", name=label).get_by_label("Address or meeting point").fill("Kolodvor")
    expect(driver.locator("#suggestion")).to_contain_text("A fair share")
    unfold(driver, "Room for parcels")
    fill(driver, departsAt=typed_time(hours=2), seatPrice="12", smallParcels="2", parcelPrice="5")
    tap(driver, "Publish the ride")
    expect(driver.locator("[data-stop] h2")).to_have_text(["Zagreb", "Karlovac", "Rijeka"])


def find_and_choose(page, start, load, day):
    page.goto("/")
    tap(page.locator(".tabs"), "Rides", "link")
    fill(page, **{"from": start, "to": "Rijeka", "date": day})
    page.locator("[name=load]").select_option(load)
    tap(page, "Find a ride")
    page.locator(".ride-match").tap()
    tap(page, "See the price and book")


def send_the_shops_delivery(korzo, shop, recipient):
    shop_id = demo_shop(korzo)["id"]
    in_zagreb = {"latitude": 45.81, "longitude": 15.98}
    assert korzo.api("PUT", f"/shops/{shop_id}/delivery-settings", korzo.sign_in("shop"), json=in_zagreb).ok
    sell_bread(korzo, 4)
    shop.goto(f"/shops/{shop_id}/deliveries")
    tap(shop, "New delivery", "link")
    fill(shop, recipientName="Đurđa Čačić", address="Kumičićeva 13, Rijeka", description="Paški sir")
    shop.locator(".actions button").tap()
    link = shop.locator("#tracking-link").inner_text()
    recipient.goto(link)
    inspect(shop, "story-rides-offered")
    tap(shop, "Zagreb → Rijeka", "link")
    tap(shop, "The parcel holds none of these", "checkbox")
    inspect(shop, "story-send-by-ride")
    tap(shop, "Book for €5.00")
    expect(shop.locator("#by-ride .badge")).to_have_text("Booked")
    expect(shop.locator("#tracking-link")).to_have_text(link)
    inspect(shop, "story-by-ride")


def rate(page, stars):
    tap(page, f"{stars} stars", "radio")
    tap(page, "Send the rating")
    expect(page.get_by_text("Thank you for your rating")).to_be_visible()


def test_a_seat_a_parcel_and_a_shops_delivery_share_a_ride_and_its_driver_is_paid(korzo, phone, camera):
    driver, passenger, sender = agreeing(phone("driver", **ON_THE_ROAD)), phone("shopper"), phone("courier3")
    shop, recipient, customer = phone("shop"), phone(), phone()
    publish(driver)
    driven = korzo.api("GET", "/me/rides", korzo.sign_in("driver")).ok["items"]
    ride = next(ride for ride in driven if ride["stops"][1]["name"] == "Karlovac")

    find_and_choose(passenger, "Karlovac", "1", boarding_day(ride, 1))
    passenger.locator(".actions button").tap()
    expect(passenger.locator("#state .badge")).to_have_text("Booked")
    fare = 20000 - korzo.balance(korzo.sign_in("shopper"))
    assert 700 < fare < 850, "Karlovac is about a third of the way"
    find_and_choose(sender, "Zagreb", "small", boarding_day(ride, 0))
    fill(sender, contents="Knjige", recipientName="Ivo Ivić")
    tap(sender, "The parcel holds none of these", "checkbox")
    tap(sender, "Pay €5.00")
    recipient.goto(sender.locator("#tracking-link").inner_text())
    send_the_shops_delivery(korzo, shop, customer)
    expect(driver.locator("[data-stop] .badge", has_text="Booked")).to_have_count(3)
    inspect(driver, "story-manifest")

    tap(driver, "Scan a code", "link")
    found = driver.locator("#found")
    for page, words in [(sender, "Picked up for Ivo"), (shop, "Picked up for Đurđa"), (passenger, "is on board")]:
        camera.look_at(page.locator(".ride-code svg.code").screenshot())
        expect(found).to_contain_text(words)
    camera.look_away()
    for page in [recipient, customer]:
        expect(page.locator("korzo-map .mark.courier")).to_be_visible()
    for page, name in [(recipient, "Ivo Ivić"), (customer, "Đurđa Čačić")]:
        enter_code(driver, page.locator("#code").inner_text())
        expect(found).to_contain_text(f"Handed over to {name}")
    expect(recipient.locator("#state .badge")).to_have_text("Handed over")
    for page in [shop, customer]:
        expect(page.get_by_role("heading", name="Delivered", exact=True)).to_be_visible()

    tap(driver, "Back to the ride", "link")
    tap(driver, "Finish the ride")
    expect(driver.locator("#ride .badge").first).to_have_text("Finished")
    inspect(driver, "story-finished")
    rate(passenger, 5)
    rate(sender, 4)
    tap(driver, "Rate Demo S.", "link")
    rate(driver, 5)

    def earned():
        return korzo.balance(korzo.sign_in("driver")) - 20000

    assert earned() == 0
    for page in [driver, passenger, sender, shop, recipient, customer]:
        page.goto("about:blank")
    restart_ahead(korzo, hours=30)
    driver.goto("/wallet")
    expect(driver.locator(".hero")).to_contain_text(f"€{(20000 + fare + 1000) / 100:.2f}")
    assert earned() == fare + 1000
