"""axe, with its default rules, on every page of the tour, on the narrowest phone."""

from functools import partial
from itertools import chain

import pytest
from inspection import LOOKS, NARROW, cramped_in, faults_of, keyboard_faults_of
from phones import Phones
from support.program import Korzo
from tour import links, tour, without_mail


def test_axe_finds_nothing_and_no_page_scrolls_sideways(korzo, phone):
    phone = partial(phone, **NARROW, **LOOKS["en"])
    found = [faults_of(page) for page in chain(tour(korzo, phone), links(phone))]
    assert sum(found, []) == []
    assert len(found) > 110


def test_the_same_in_croatian_and_dark(korzo, phone):
    """With no links, since `EveryPageTests` opens each page like this."""
    found = [faults_of(page) for page in tour(korzo, partial(phone, **NARROW, **LOOKS["hr"]))]
    assert sum(found, []) == []
    assert len(found) > 40


@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
def test_the_same_where_an_operator_confirms_accounts(browser, look):
    with Korzo("--operator-passwords", serving=False) as korzo:
        korzo.run("admin", "create", "--login", "operator@example.com", input="long enough\n").check_returncode()
        phones = Phones(browser, korzo.start(), **NARROW, **look)
        found = [fault for page in without_mail(phones) for fault in faults_of(page)]
        phones.close()
    assert found + phones.faults == []


def test_the_check_can_fail(phone):
    page = phone(**NARROW)
    page.goto("/sign-in")
    page.evaluate(
        "document.querySelector('.top a').ariaLabel = ''; document.querySelector('h1').style.minWidth = '30rem'"
    )
    assert [fault.split(": ")[1] for fault in faults_of(page)] == ["link-name", "scrolls sideways"]


def test_the_check_of_the_keyboard_can_fail(phone):
    page = phone(**NARROW)
    page.goto("/sign-in")
    page.evaluate("""() => {
      document.querySelector("[name=login]").style.outline = "none";
      document.querySelector("[name=password]").onkeydown = (event) => event.preventDefault();
      document.querySelector("main form").style.cursor = "pointer";
      document.querySelector(".top a").style.cssText = "position: relative; z-index: -1";
    }""")
    assert {fault.split(": ")[1] for fault in keyboard_faults_of(page)} == {
        "the focus does not show",
        "Tab never reaches it",
        "only a pointer can press it",
        "the focus is covered",
    }


def test_an_amount_that_is_cut_off_is_noticed(phone):
    page = phone("shopper", **NARROW)
    page.goto("/wallet/send")
    assert cramped_in(page) == []
    page.locator("[name=amount]").fill("1" * 30)
    assert len(cramped_in(page)) == 1
