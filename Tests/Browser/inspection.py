"""What every screen is held to. With TEST_PICTURES set to a folder, a picture of each is left there."""

import os

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

AXE = f"self.loadAxe = () => {{ {Axe().axe_script}\n}}; null"
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
FAULTS = """async ([choice, width]) => {
  if (!self.axe) loadAxe();
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...choice });
  const faults = violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html}`));
  return document.documentElement.scrollWidth > width ? [...faults, "scrolls sideways"] : faults;
}"""
NARROW = {"viewport": {"width": 320, "height": 640}, "reduced_motion": "reduce"}
LOOKS = {"en": {"locale": "en-GB", "color_scheme": "light"}, "hr": {"locale": "hr-HR", "color_scheme": "dark"}}

# Gives the number of tab stops that it expects, and notes what becomes of each control from then on.
WATCH_FOCUS = """() => {
  const controls = "a[href], button, input, select, textarea, summary, label, [tabindex]";
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest("[inert]");
  const all = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const stopOf = (control) => control.type === "radio" ? control.form.elements[control.name][0] ?? control : control;
  const unreached = new Set(all(`:is(${controls}):not(label, :disabled, [tabindex="-1"])`).map(stopOf));
  const tell = (fault, element) => `${fault}: ${element.outerHTML.slice(0, 200)}`;
  const faults = all("main *")
    .filter((element) => getComputedStyle(element).cursor === "pointer" && !element.closest(controls))
    .map((element) => tell("only a pointer can press it", element));
  document.addEventListener("keyup", () => {
    const focused = document.activeElement;
    if (!unreached.delete(stopOf(focused))) return;
    const ringed = [focused, focused.nextElementSibling, ...focused.labels ?? []].filter(Boolean).find((element) => {
      const { outlineStyle, opacity } = getComputedStyle(element);
      return outlineStyle !== "none" && opacity !== "0" && element.offsetWidth !== 1;
    });
    if (!ringed) return faults.push(tell("the focus does not show", focused));
    const shows = ({ left, top, width, height }) =>
      [0.1, 0.5, 0.9].some((part) => ringed.contains(document.elementFromPoint(left + width / 2, top + height * part)));
    if (![...ringed.getClientRects()].some(shows)) faults.push(tell("the focus is covered", focused));
  });
  self.unreached = unreached;
  self.keyboardFaults = () => [...faults, ...[...unreached].map((element) => tell("Tab never reaches it", element))];
  return unreached.size;
}"""
STOPS_IN_A_DATE = 7
CRAMPED = """() => [...document.querySelectorAll(".card, .rows, .facts, .with-unit input")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.outerHTML.slice(0, 200))"""


def faults_of(page, rules=None):
    """By axe's default rules, or only by those named."""
    if not page.evaluate("'loadAxe' in self"):
        page.evaluate(AXE)
        page.add_init_script(AXE)  # Sending it again for each page costs more than most checks.
    faults = page.evaluate(FAULTS, [{"runOnly": rules} if rules else {}, page.viewport_size["width"]])
    return [f"{page.url}: {fault}" for fault in faults]


def cramped_in(page):
    """Cards whose contents stick out, and amounts that are cut off."""
    return [f"{page.url}: it does not fit: {box}" for box in page.evaluate(CRAMPED)]


def keyboard_faults_of(page):
    """Presses Tab until every control has had the focus."""
    expected = page.evaluate(WATCH_FOCUS)
    for _ in range(STOPS_IN_A_DATE):
        for _ in range(expected + 1):
            page.keyboard.press("Tab")
        if not page.evaluate("unreached.size"):
            break
    return [f"{page.url}: {fault}" for fault in page.evaluate("keyboardFaults()")]


def leave_picture(page, name):
    if folder := os.environ.get("TEST_PICTURES"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True, animations="disabled")


def check(page, name):
    """axe finds nothing, on the narrowest phone."""
    leave_picture(page, name)
    size = page.viewport_size
    page.set_viewport_size(NARROW["viewport"])
    assert faults_of(page) == [], name
    page.set_viewport_size(size)


def inspect(page, name):
    """Runs all of axe in the dark theme on the narrowest phone, and its rules of colour in the light one."""
    page.emulate_media(color_scheme="light", reduced_motion="reduce")
    leave_picture(page, f"{name}-light")
    assert faults_of(page, COLOUR_RULES) == [], f"{name}-light"
    page.emulate_media(color_scheme="dark")
    check(page, f"{name}-dark")
    page.emulate_media(color_scheme="light")


def read_in_both_themes(page, words):
    """Waits for the screen that says this, and runs axe on it in each theme. The phone must be `NARROW`."""
    expect(page.locator("main").get_by_text(words).first).to_be_visible()
    page.wait_for_load_state()
    for theme, rules in [("dark", COLOUR_RULES), ("light", None)]:
        page.emulate_media(color_scheme=theme)
        assert faults_of(page, rules) == [], theme
