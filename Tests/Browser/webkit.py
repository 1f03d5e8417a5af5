"""A phone-sized window of WebKitGTK, through Debian's WebDriver. It has no camera, passkeys or push."""

import os
import shutil
import subprocess
import warnings
from contextlib import contextmanager, suppress

from phones import PATIENCE_MS
from selenium import webdriver
from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

FIND = """const [selector, words] = arguments;
  const found = [...document.querySelectorAll(selector)].find((element) => element.getClientRects().length > 0
    && (element.getAttribute("aria-label") ?? element.innerText).replace(/\\s+/g, " ").includes(words));
  found?.scrollIntoView({ block: "center" });
  return document.readyState === "complete" ? found : undefined;"""
# The note is in the tab's storage, since a tap may open another page. A click that misses does nothing.
WATCH_TAP = """const [control] = arguments;
  sessionStorage.removeItem("tapped");
  self.tapWatch?.abort();
  self.tapWatch = new AbortController();
  addEventListener("click", (event) => {
    if (control.contains(event.target)) return sessionStorage.setItem("tapped", "yes");
    event.preventDefault();
    event.stopImmediatePropagation();
  }, { capture: true, once: true, signal: tapWatch.signal });"""
WAS_TAPPED = "return sessionStorage.getItem('tapped')"


@contextmanager
def screen_of_its_own():
    """Yields the name of an X display."""
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "800x1000x24"], stdout=subprocess.PIPE) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class WebKit:
    def __init__(self, display):
        program = shutil.which("WebKitWebDriver")
        assert program, "install Debian's webkit2gtk-driver, or run `make test`"
        # Drawing in software is quicker with no compositor.
        own = {"DISPLAY": display, "LANG": "en_GB.UTF-8", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        options = webdriver.WebKitGTKOptions()
        options.unhandled_prompt_behavior = "accept"
        self.driver = webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program, env=os.environ | own))
        self.driver.set_window_size(450, 900)

    def until(self, condition, wanted):
        """Tries again while the page changes under it."""
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.05, [WebDriverException])
        with suppress(TimeoutException):
            return wait.until(lambda _: condition())
        raise AssertionError(f"{wanted} did not come:\n{self.driver.find_element(By.TAG_NAME, 'body').text}")

    def find(self, selector, words=""):
        return self.until(lambda: self.driver.execute_script(FIND, selector, words), f"{selector} with {words!r}")

    def sees(self, words):
        self.find("body", words)

    def tap(self, words, selector="button, a, summary, label"):
        self.until(lambda: self._reaches(self.find(selector, words)), f"A tap on {words!r}")

    def _reaches(self, control):
        """WebDriver aims first and clicks later, and does not tell if the page has moved meanwhile."""
        self.driver.execute_script(WATCH_TAP, control)
        with suppress(WebDriverException):
            control.click()
        wait = WebDriverWait(self.driver, 3, 0.05, [WebDriverException])
        with suppress(TimeoutException):
            return wait.until(lambda driver: driver.execute_script(WAS_TAPPED))
        warnings.warn(f"A tap missed at {self.driver.current_url}, and is made again", stacklevel=1)
        return False

    def fill(self, **fields):
        for name, text in fields.items():
            field = self.find(f"input:is([name={name}], [data-part={name}])")
            field.clear()
            field.send_keys(text)

    def draw(self, pattern):
        pad = self.find(".vault-screen:not([data-busy]) .pattern-pad")
        stroke, step = webdriver.ActionChains(self.driver, duration=0), pad.size["width"] // 3
        for index, dot in enumerate(pattern):
            row, column = divmod(int(dot) - 1, 3)
            stroke.move_to_element_with_offset(pad, (column - 1) * step, (row - 1) * step)
            if index == 0:
                stroke.click_and_hold()
        stroke.release().perform()

    def choose_file(self, button, path):
        """WebDriver cannot answer the system's dialog, so that is kept shut."""
        picker = self.driver.find_element(By.CSS_SELECTOR, "input[type=file]")
        self.driver.execute_script("arguments[0].click = () => {}", picker)
        self.tap(button)
        picker.send_keys(str(path))
