"""An operator runs the demo town from a phone, and its people see the effect."""

import io

import pytest
from inspection import inspect
from paired import sees
from phones import fill, follow, tap
from PIL import Image
from playwright.sync_api import expect
from support.payouts import sell_bread
from support.program import DEMO_PASSWORD

MAIN_COLOUR = "(button) => getComputedStyle(button).backgroundColor.match(/[\\d.]+/g).map(Number)"


@pytest.fixture
def clerk(phone):
    page = phone("admin")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/office")
    return page


def find_shopper(clerk):
    fill(clerk, query="shopper@")
    with clerk.expect_navigation():
        clerk.locator("[name=query]").press("Enter")
    expect(clerk.locator("main a[href^='/office/people/']")).to_have_count(1)
    follow(clerk, "Demo Shopper")


def sign_in_as_shopper(page):
    fill(page, login="shopper@demo.test", password=DEMO_PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in", exact=True).tap()


def test_a_suspended_person_is_signed_out_and_told_why_until_it_ends(phone, clerk):
    shopper = phone("shopper")
    shopper.goto("/wallet")
    find_shopper(clerk)
    fill(clerk, reason="Lažne prijave")
    follow(clerk, "Suspend", "button")
    sees(clerk, "Lažne prijave")
    inspect(clerk, "person-suspended")

    shopper = shopper.context.new_page()  # The first may be leaving by itself.
    shopper.goto("/wallet")
    shopper.wait_for_url("/sign-in*")
    sign_in_as_shopper(shopper)
    expect(shopper.get_by_role("alert")).to_contain_text("Lažne prijave")
    inspect(shopper, "sign-in-suspended")

    follow(clerk, "End the suspension", "button")
    expect(clerk.get_by_role("button", name="Suspend")).to_be_visible()
    sign_in_as_shopper(shopper)
    shopper.wait_for_url("/wallet")


def test_a_purchase_is_refunded_in_two_parts_from_the_buyers_page(korzo, clerk):
    token = korzo.sign_in("shopper")
    before = korzo.balance(token)
    sell_bread(korzo, 2)
    find_shopper(clerk)
    with clerk.expect_navigation():
        clerk.locator("a[href^='/office/payments/']", has_text="3.18").tap()
    fill(clerk, amount="1")
    follow(clerk, "Refund the payment", "button")
    assert korzo.balance(token) == before - 218
    expect(clerk.get_by_label("Amount")).to_have_value("2.18")
    inspect(clerk, "payment")
    follow(clerk, "Refund the payment", "button")
    sees(clerk, "Nothing is left to refund")
    assert korzo.balance(token) == before


def test_an_announcement_is_on_the_home_page_until_it_is_withdrawn(phone, clerk):
    follow(clerk, "Announcements")
    fill(clerk, title="Tržnica <b>ne radi</b>")
    clerk.get_by_label("Text").fill("U subotu je zatvorena.\nVidimo se u nedjelju.")
    follow(clerk, "Show it on everyone's home page", "button")
    inspect(clerk, "announcements")

    shopper = phone("shopper")
    shopper.goto("/")
    card = shopper.locator(".card", has_text="Tržnica <b>ne radi</b>")
    expect(card.locator("p:not(.hint)")).to_have_text(["U subotu je zatvorena.", "Vidimo se u nedjelju."])
    inspect(shopper, "home-announced")
    follow(clerk, "Withdraw", "button")
    shopper.reload()
    expect(card).to_have_count(0)


def test_terms_are_found_when_registering_in_the_readers_language(phone, clerk):
    terms = {"en": ("English", "Be kind."), "hr": ("Hrvatski", "Budite ljubazni.")}
    follow(clerk, "Terms of use")
    for name, text in terms.values():
        clerk.get_by_role("textbox", name=name).fill(text)
        follow(clerk, f"Save: {name}", "button")
    inspect(clerk, "terms-written")
    for language, (_, text) in terms.items():
        stranger = phone(locale=language)
        stranger.goto("/register")
        stranger.locator("a[href='/terms']").tap()
        expect(stranger.locator(f".card[lang={language}]")).to_have_text(text)
    inspect(stranger, "terms")


def test_a_feature_that_is_off_is_gone_until_it_is_on_again(phone, clerk):
    shopper = phone("shopper")
    follow(clerk, "Features")
    for switch, status, is_linked in [("Switch off", 404, False), ("Switch on", 200, True)]:
        follow(clerk, f"{switch}: Rides", "button")
        assert shopper.goto("/rides").status == status
        shopper.goto("/")
        assert (shopper.locator("a[href^='/rides']").count() > 0) == is_linked
        if not is_linked:
            inspect(clerk, "features")


def test_a_name_a_logo_and_a_garish_colour_leave_the_pages_readable(phone, clerk):
    follow(clerk, "Name, logo and colour")
    fill(clerk, name="Žuti grad", colour="#ffff00")
    follow(clerk, "Save", "button")
    Image.new("RGB", (96, 96), "orange").save(logo := io.BytesIO(), "PNG")
    clerk.locator("[type=file]").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": logo.getvalue()})
    tap(clerk, "Set the logo")
    expect(clerk.get_by_role("img", name="Logo")).to_have_js_property("naturalWidth", 96)
    clerk.wait_for_load_state()
    inspect(clerk, "yellow-appearance")

    stranger = phone()
    stranger.goto("/")
    expect(stranger.get_by_role("heading", level=1)).to_contain_text("Žuti grad")
    expect(stranger.locator("img.logo")).to_have_js_property("naturalWidth", 96)
    inspect(stranger, "yellow-welcome")
    for scheme in ["light", "dark"]:
        stranger.emulate_media(color_scheme=scheme)
        red, green, blue = stranger.locator(".button:not(.quiet)").first.evaluate(MAIN_COLOUR)
        assert min(red, green) > 2 * blue, scheme
    for name, address in [("home", "/"), ("wallet", "/wallet"), ("figures", "/office/figures")]:
        clerk.goto(address)
        inspect(clerk, f"yellow-{name}")
