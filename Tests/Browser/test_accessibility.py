"""axe, with its default rules, on every page of the tour, on the narrowest phone."""

from functools import partial

import pytest
from inspection import LOOKS, NARROW, cramped_in, faults_of, keyboard_faults_of
from phones import Phones
from support.program import Korzo
from tour import links, tour, without_mail

looks = pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)


@looks
def test_axe_finds_nothing_and_no_page_scrolls_sideways(korzo, phone, look):
    found = [faults_of(page) for page in tour(korzo, partial(phone, **NARROW, **look))]
    assert sum(found, []) == []
    assert len(found) > 40


def test_the_same_wherever_a_link_leads(phone):
    """In English, since `EveryPageTests` opens each of these in Croatian."""
    found = [faults_of(page) for page in links(partial(phone, **NARROW, **LOOKS["en"]))]
    assert sum(found, []) == []
    assert len(found) > 70


@looks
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
