"""Visits every page in every state that has markup of its own. It reads no text, so it works in any language."""

import re
from urllib.parse import urlsplit

from phones import fill
from playwright.sync_api import expect
from town import BREAD_CODE, CHEESE_CODE, UNKNOWN_CODE, choose_file, come_in, demo_shop, put_in_basket, type_code

PRICE_LIST = """Naziv;MPC;Akcijska cijena;Barkod
ČOKOLADA MLIJEČNA S CIJELIM LJEŠNJACIMA I GROŽĐICAMA 300g;1234,50;999,99;3850104022517
Sol;;;
Med;7,20;;3850104022517
"""
LINKS = "[...document.querySelectorAll('a[href^=\"/\"]:not([download])')].map((link) => link.getAttribute('href'))"


def tour(korzo, phone):
    """Yields a page each time that it shows something new."""
    shop = demo_shop(korzo)
    home = f"/shops/{shop['id']}"
    stranger, keeper, shopper, operator = phone(), phone("shop"), phone("shopper"), phone("admin")
    yield from visit(keeper, home, f"{home}/sales", f"{home}/unknown-codes", f"{home}/products?query=zzz")
    yield from visit(shopper, "/scan", "/basket", "/purchases", "/invitations", "/office", "/demo")
    yield from visit(phone("driver", permissions=[]), "/scan")
    yield from visit(stranger, *(f"/reference?{query}" for query in ["feature=rides", "query=zzz", "endpoint=buy"]))
    yield from arriving(stranger)
    yield from importing(keeper, home)
    yield from shopping(shopper, shop)
    yield from sending(shopper)
    yield from inviting(keeper, shopper, home)
    yield from operating(operator)


def links(phone):
    """Yields one page of each kind that the demo's links lead to."""
    seen = set()
    for login in [None, "shopper", "shop", "admin"]:
        seen -= {"/", "/language"}  # These differ by who is looking.
        yield from crawl(phone(login), seen)


def crawl(page, seen):
    """Follows every link, to one page of each kind. None may lead nowhere."""
    waiting, tried = ["/"], {"/account/export"}  # That is a file, unless it is refused.
    while waiting:
        address = waiting.pop(0)
        kind = re.sub(r"/[^/]*[\dA-Z][^/]*", "/*", urlsplit(address).path)
        if kind not in seen | tried:
            tried.add(kind)
            assert page.goto(address).ok, address
            # One that leads elsewhere, such as to signing in, is left for a later role.
            if urlsplit(page.url).path == urlsplit(address).path:
                seen.add(kind)
                if kind.startswith("/vault"):  # Its script chooses the first screen.
                    expect(page.locator(".vault-screen:not([data-screen=waiting])")).to_be_visible()
                waiting += page.evaluate(LINKS)
                yield page
    page.goto("about:blank")


def visit(page, *addresses):
    for address in addresses:
        page.goto(address)
        yield page


def send(page, button=".actions button", **fields):
    fill(page, **fields)
    with page.expect_navigation():
        page.locator(button).first.tap()
    return page


def arriving(page):
    yield from visit(page, "/offline", "/nowhere", "/demo/inbox", "/sign-in")
    yield send(page, login="shopper@demo.test", password="not the password")
    person = {"firstName": "Nova", "lastName": "Osoba", "password": "long enough", "passwordAgain": "long enough"}
    for login in ["nova@example.com", "091 234 5678"]:
        page.goto("/register")
        yield send(page, login=login, **person)
    yield send(page, code="000000", password="long enough")
    page.goto("/register")
    page.locator(".actions button").tap()
    expect(page.locator("[aria-invalid]")).to_have_count(5)
    yield page
    for login in ["driver@demo.test", "091 234 5678"]:
        page.goto("/forgot-password")
        yield send(page, login=login)


def importing(page, home):
    # With no events, the page goes on showing that a long file is being read.
    page.route("**/events", lambda route: route.abort())
    page.goto(f"{home}/imports/new")
    choose_file(page, "Naziv;MPC\n" + "".join(f"Artikl {number};1,00\n" for number in range(10_000)))
    yield send(page)
    page.unroute("**/events")
    for text, result in [("Ovo;Ono\nx;y\n", ".callout"), (PRICE_LIST, ".outcome")]:
        page.goto(f"{home}/imports/new")
        choose_file(page, text)
        send(page)
        expect(page.locator(f"#import {result}")).to_be_visible()
        yield page
    yield send(page)


def shopping(page, shop):
    page.goto("/scan")
    send(page, doorCode="AAAA-AAAA")
    expect(page.locator("[aria-invalid], [role=alert]")).to_have_count(1)
    yield page
    come_in(page, shop)
    yield page
    type_code(page, UNKNOWN_CODE)
    expect(page.locator("#found .callout")).to_be_visible()
    yield page
    yield from visit(page, "/basket")
    page.goto("/scan")
    for code in [BREAD_CODE, CHEESE_CODE]:
        put_in_basket(page, code)
    type_code(page, "3850104022517")
    expect(page.locator("#found .card")).to_be_visible()
    yield page
    page.locator("#found button").tap()
    expect(page.locator("#found")).to_be_empty()
    yield from visit(page, "/basket")

    # The basket grows in another tab, so the first try to pay is refused.
    other = page.context.new_page()
    other.goto("/scan")
    put_in_basket(other, BREAD_CODE)
    other.close()
    expect(send(page).get_by_role("alert")).to_be_visible()
    yield page
    yield send(page)


def sending(page):
    page.goto("/wallet/send")
    yield send(page, to="driver@demo.test", amount="5000", note="Za benzin")
    yield send(page, amount="12,50")
    yield send(page)
    yield send(page)


def inviting(keeper, guest, home):
    keeper.goto(f"{home}/staff")
    yield send(keeper, to="shopper@demo.test")
    yield from visit(guest, "/invitations")


def operating(page):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/office/credit")
    yield send(page, to="driver@demo.test", amount="1.234,56")
    page.goto("/office/reset-link")
    yield send(page, login="driver@demo.test")


def without_mail(phone):
    """The pages of an installation that can send nothing, whose operator is operator@example.com."""
    page = phone()
    page.goto("/register")
    yield send(
        page,
        firstName="Nova",
        lastName="Osoba",
        login="nova@example.com",
        password="8 letters",
        passwordAgain="8 letters",
    )
    page.goto("/forgot-password")
    yield send(page, login="nova@example.com")
    page.goto("/sign-in")
    yield send(page, login="operator@example.com", password="long enough")
    yield from visit(page, "/wallet", "/office", "/office/registrations")
    yield send(page, "section button")
    page.goto("/office/reset-link")
    yield send(page, login="nova@example.com")
    link = page.locator(".mono").inner_text()
    yield from visit(page, link, link + "0")
