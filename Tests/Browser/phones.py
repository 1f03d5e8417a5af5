"""Phone-sized browsers that are watched for what no page may do."""

import asyncio
import html
import re
from contextlib import suppress

from playwright.sync_api import expect

PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)
# As most people have it. It doubles the cost of a new phone, so only the tests marked `whole_phone` get it.
WHOLE = {"service_workers": "allow", "reduced_motion": "no-preference"}
IS_CONTROLLED = f"""() => navigator.serviceWorker.controller || new Promise((resolve, reject) => {{
  navigator.serviceWorker.oncontrollerchange = () => resolve();
  setTimeout(() => reject(new Error("no service worker took the page")), {PATIENCE_MS});
}})"""
CACHED_PATHS = """async () => {
  const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return requests.flat().map((request) => new URL(request.url).pathname);
}"""


class Phones:
    """Call it for a new phone's page. `faults` gathers script errors, policy violations and requests to others."""

    def __init__(self, browser, korzo, **defaults):
        self.browser = browser
        self.korzo = korzo
        self.faults = []
        self.contexts = []
        self.defaults = {
            "viewport": {"width": 390, "height": 844},
            "is_mobile": True,
            "has_touch": True,
            "locale": "en-GB",
            "service_workers": "block",
            "reduced_motion": "reduce",
        } | defaults

    def __call__(self, login=None, origin=None, **options):
        origin = origin or self.korzo.url
        context = self.browser.new_context(base_url=origin, **self.defaults | options)
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: self.faults.append(str(event.error)))
        context.on("console", lambda message: "Security Policy" in message.text and self.faults.append(message.text))
        own = (f"{origin}/", f"blob:{origin}/")
        context.on("request", lambda sent: sent.url.startswith(own) or self.faults.append(sent.url))
        if login:
            context.add_cookies([{"name": "korzo_session", "value": self.korzo.sign_in(login), "url": origin}])
        return context.new_page()

    def close(self):
        # Chromium now and then never answers, and Playwright's own `close` would wait for ever.
        for context in self.contexts:
            with suppress(TimeoutError):
                context._sync(asyncio.wait_for(context._impl_obj.close(reason=None), PATIENCE_MS / 1000))


def ready(control):
    """A tap does not wait for the page that it opens, and that page shows its controls before its scripts have run."""
    control.wait_for()
    control.page.wait_for_load_state("domcontentloaded")
    return control


def tap(page, name, role="button"):
    ready(page.get_by_role(role, name=name)).tap()


def follow(page, name, role="link"):
    """Taps, and waits for the next page to load."""
    control = ready(page.get_by_role(role, name=name))
    with page.expect_navigation():
        control.tap()


def fill(page, **fields):
    """By the fields' names, which are the same in every language."""
    for name, value in fields.items():
        ready(page.locator(f"input[name={name}]:not([type=hidden])")).fill(value)


def submit(page, button, **fields):
    """Fills in and sends the one form that has this button."""
    form = page.locator("form", has=page.get_by_role("button", name=button))
    for name, value in fields.items():
        form.locator(f"[name={name}]").fill(value)
    tap(form, button)


def until(page, is_so):
    """Waits for something that no page shows. Unlike `eventually`, it lets Playwright handle events meanwhile."""
    for _ in range(PATIENCE_MS // 50):
        if found := is_so():
            return found
        page.wait_for_timeout(50)
    raise AssertionError("it never happened")


def from_inbox(page, korzo, pattern):
    """The pattern's group, once the demo's inbox has a match."""
    return until(page, lambda: re.search(pattern, html.unescape(korzo.request("GET", "/demo/inbox").text)))[1]


def token_of(page):
    [token] = [cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "korzo_session"]
    return token


def error_of(page, name):
    return page.locator(f".field:has([name={name}]) .error")


def requests_to(page, ending):
    """A list that grows with each POST to such an address."""
    sent = []
    page.on("request", lambda it: sent.append(it) if it.method == "POST" and it.url.endswith(ending) else None)
    return sent
