"""Phones with a fingerprint reader, which is Chromium's virtual authenticator, and ways to pair them."""

import html
import re

from inspection import check
from phones import fill, tap, until
from playwright.sync_api import Error, expect
from support.program import DEMO_PASSWORD, euros

READER = {
    "protocol": "ctap2",
    "ctap2Version": "ctap2_1",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
    "automaticPresenceSimulation": True,
}
RECOVERY_CODE = re.compile(r"^\w{4}(-\w{4}){4}$")
MODULE = "(name) => import(new URL(`${name}.js`, document.querySelector('script[type=module]').src))"


class Reader:
    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)
        self.session.send("WebAuthn.enable")
        self.id = self.session.send("WebAuthn.addVirtualAuthenticator", {"options": READER})

    def recognises(self, finger):
        """With False, a prompt ends as it does when the person closes it."""
        self.session.send("WebAuthn.setUserVerified", self.id | {"isUserVerified": finger})

    def passkeys(self):
        return self.session.send("WebAuthn.getCredentials", self.id)["credentials"]


def handset(phone, login=None, **options):
    """A page on `localhost`, where passkeys work, with its `reader`."""
    page = phone(login, origin=phone.korzo.url.replace("127.0.0.1", "localhost"), **options)
    page.reader = Reader(page)
    return page


def in_page(page, body, argument=None):
    """Runs the body of an async function that has `argument`, and `load(name)` for the app's own modules."""
    return page.evaluate(f"async (argument) => {{ const load = {MODULE}; {body} }}", argument)


def call(page, method, path, body=None):
    """Calls the API in the page's own session."""
    return in_page(page, "return (await load('api')).call(...argument)", [method, path, *([body] if body else [])])


def pairing_codes(korzo):
    """Those in the demo's inbox, newest first."""
    return re.findall(r"(\d{6}) is your code for pairing", html.unescape(korzo.request("GET", "/demo/inbox").text))


def sms_code(page, korzo, send):
    """The code that calling `send` puts in the demo's inbox."""
    before = pairing_codes(korzo)
    send()
    until(page, lambda: pairing_codes(korzo) != before)
    return pairing_codes(korzo)[0]


def look(page, name, words):
    """Runs axe on the screen that has these words."""
    sees(page, words)
    page.wait_for_load_state()
    check(page, name)


def sees(page, words):
    expect(page.get_by_text(words).locator("visible=true").first).to_be_visible()


def reopen(page, path):
    """Opens an address from a page that may be moving on by itself."""
    try:
        page.goto(path)
    except Error:
        page.goto(path)


def reach_proof(page):
    """From the terms, through the second screen."""
    tap(page, "Accept and continue")
    tap(page, "Continue", "link")
    page.wait_for_url("/pairing/proof*")


def show_code(page, korzo):
    """Takes a demo account through the first three screens, and returns the link."""
    page.goto("/pairing")
    reach_proof(page)
    fill(page, code=sms_code(page, korzo, lambda: tap(page, "Send the code")), password=DEMO_PASSWORD)
    tap(page, "Continue")
    return pairing_link(page)


def pairing_link(page):
    return page.locator("#pairing-link").text_content()


def finish_pairing(page, name="Demo phone"):
    """On the page that a pairing link opens."""
    page.get_by_label("Name of this phone").fill(name)
    tap(page, "Pair this phone")
    expect(page.get_by_text("This phone is paired", exact=True)).to_be_visible()


def phone_names(page):
    return [phone["name"] for phone in call(page, "GET", "/me/approval-setup")["phones"]]


def accept_waiting(page, asker=None):
    """Accepts on a paired page the one request that waits, with the number that the asking page is told."""
    asker = asker or page
    asker.wait_for_url("/approvals/*")
    (waiting,) = call(asker, "GET", "/me/pending-approvals")["items"]
    assert accept(page, waiting["id"], waiting.get("number"))["status"] == "accepted"


def pays_with_approval(page):
    call(page, "POST", "/transfers", {"to": "driver@demo.test", "amount": euros(500)})
    (waiting,) = call(page, "GET", "/me/pending-approvals")["items"]
    return accept(page, waiting["id"])["status"] == "accepted"


def subscriber(phone, login, name="Demo phone", **options):
    """A demo account's first phone, paired through the API with the app's own modules. It has a `recovery_code`."""
    page = handset(phone, login, **options)
    page.goto("/account")
    call(page, "POST", "/pairing", {"acceptsTerms": True})
    code = sms_code(page, phone.korzo, lambda: call(page, "POST", "/pairing/sms"))
    pairing = call(page, "POST", "/pairing/proof", {"way": "sms", "password": DEMO_PASSWORD, "code": code})
    paired = in_page(page, PAIR, {"payload": pairing["code"]["payload"], "name": name})
    page.recovery_code = paired["recoveryCode"]
    return page


def accept(page, approval, number=None):
    """Signs a request with a paired page's keys, through the API."""
    return in_page(page, ACCEPT, {"id": approval, "number": number})


PAIR = """
const [{ call }, keys, { createPasskey }] = await Promise.all(["api", "phone-key", "passkeys"].map(load));
const claim = await call("POST", "/pairing/claim", { payload: argument.payload });
const passkey = await createPasskey(claim.passkeyOptions);
const candidate = await keys.newCandidate((await call("GET", "/me")).user.id, JSON.parse(passkey).id);
const signature = await keys.sign(candidate.key, argument.payload);
const paired = await call("POST", "/me/phones", { ...argument, publicKey: candidate.publicKey, signature, passkey });
await keys.keep(candidate, paired);
return paired;"""

ACCEPT = """
const [{ call }, { keyOf, sign }, { assertOver }] = await Promise.all(["api", "phone-key", "passkeys"].map(load));
const { phone, key, passkeyId } = await keyOf((await call("GET", "/me")).user.id);
const { text, number } = await call("GET", `/approvals/${argument.id}`);
const passkey = await assertOver(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)), passkeyId);
const answer = { phone, signature: await sign(key, text), passkey, number: argument.number ?? number };
return call("POST", `/approvals/${argument.id}/acceptance`, answer);"""
