"""A stand-in for Stripe's API and script, just large enough to drive the pages. It is our reading of their docs.

The server reaches it on 127.0.0.1. In a browser it answers Stripe's hosts, and refuses every other outside host.
"""

import hashlib
import hmac
import html
import itertools
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

HOSTS = ("https://js.stripe.com/", "https://api.stripe.com/", "https://hooks.stripe.com/")
PAYS, DECLINED, CHALLENGED, EXPIRED = "4242424242424242", "4000000000000002", "4000002760003184", "4000000000000069"
SLOW = "5555555555554444"

# `window.hasCard` is the number in Apple Pay, if any, and `window.given` gathers what the page passes.
SCRIPT = """
window.given = [];
window.Stripe = (key, options) => {
  given.push(["Stripe", { key, ...options }]);
  const send = async (clientSecret, number) =>
    (await fetch(`https://api.stripe.com/confirm?${new URLSearchParams({ clientSecret, number })}`)).json();
  const confirm = ({ elements, ...options }) => {
    given.push(["confirm", options]);
    return elements.number ? send(elements.clientSecret, elements.number) : { error: { type: "validation_error" } };
  };
  const create = (elements, type, options) => {
    given.push([type, options]);
    const handlers = {};
    const node = document.createElement(type === "payment" ? "iframe" : "button");
    function mount(place) {
      if (type === "payment") {
        Object.assign(node, { src: "https://js.stripe.com/fields", title: "Card", width: "100%", height: 110 });
        node.onload = () => handlers.ready({});
        addEventListener("message", ({ data }) => elements.number = data);
        return place.append(node);
      }
      const applePay = options.paymentMethods.applePay === "always" ? "ApplePaySession" in window : window.hasCard;
      Object.assign(node, { type: "button", textContent: "Stand-in Apple Pay", className: "button quiet" });
      node.onclick = () => {
        elements.number = window.hasCard || "4242424242424242";
        handlers.confirm({ paymentFailed: () => given.push(["paymentFailed", {}]) });
      };
      if (applePay) place.append(node);
      setTimeout(() => handlers.ready({ availablePaymentMethods: applePay ? { applePay: true } : undefined }));
    }
    return { mount, on: (name, handler) => handlers[name] = handler, destroy: () => node.remove() };
  };
  return {
    elements: ({ clientSecret }) => ({ clientSecret, create(type, options) { return create(this, type, options); } }),
    confirmPayment: confirm,
    confirmSetup: confirm,
    handleNextAction: ({ clientSecret }) => send(clientSecret, "passed"),
  };
};"""
FIELDS = """<!doctype html><html lang=en><title>Card</title>
<label>Stand-in card number <input oninput="parent.postMessage(this.value, '*')"></label>"""


class StripeStandIn:
    def __init__(self):
        self.objects = {}
        self.balance = []
        self.outside = []
        self._numbers = itertools.count(1)

    def __enter__(self):
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
                body = json.dumps(stand_in.answer(self.command, urlsplit(self.path).path.split("/")[2:], form)).encode()
                self.send_response(200)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            do_GET = do_POST

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        self.flags = [
            *("--stripe-url", f"http://127.0.0.1:{self._server.server_port}"),
            *("--stripe-secret-key", "sk_test_standin", "--stripe-publishable-key", "pk_test_standin"),
            *("--stripe-webhook-secret", "whsec_standin"),
        ]
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def serve(self, context, origin, has_script=True):
        """Nothing that this browser asks for leaves the machine."""

        def route(route):
            address = urlsplit(route.request.url)
            self.outside.append(route.request.url)
            query = dict(parse_qsl(address.query))
            match address.netloc, address.path:
                case "js.stripe.com", "/endive/stripe.js" if has_script:
                    route.fulfill(content_type="text/javascript", body=SCRIPT)
                case "js.stripe.com", "/fields":
                    route.fulfill(content_type="text/html", body=FIELDS)
                case "api.stripe.com", "/confirm":
                    intent = self.objects[query["clientSecret"].split("_secret")[0]]
                    number = query["number"]
                    result = (
                        self.authorise(intent)
                        if number == "passed"
                        else self._confirm(intent, self._new_method(number))
                    )
                    route.fulfill(json=result, headers={"Access-Control-Allow-Origin": "*"})
                case "hooks.stripe.com", "/bank":
                    intent = self.objects[query["intent"]]
                    self.authorise(intent)
                    back = f"{intent['return_url']}?payment_intent_client_secret={intent['client_secret']}"
                    route.fulfill(content_type="text/html", body=f'<a href="{html.escape(back)}">Back to the shop</a>')
                case _:
                    route.abort()

        context.route(lambda url: not url.startswith(f"{origin}/"), route)

    def answer(self, method, path, form):
        match method, path:
            case "GET", ["balance_transactions"]:
                return {"data": self.balance, "has_more": False}
            case "POST", [kind]:
                return self._create(kind.removesuffix("s"), form)
            case _, [_, name, "capture"]:
                self.objects[name] |= {"status": "succeeded", "amount_received": self.objects[name]["amount"]}
            case _, [_, name, "cancel"]:
                self.objects[name]["status"] = "canceled"
        return self.objects[path[1]]

    @property
    def latest_payment(self):
        return [each for each in self.objects.values() if each["object"] == "payment_intent"][-1]

    def dispute(self, korzo):
        """The bank takes the latest payment back, and a webhook says so."""
        intent = self.latest_payment
        source = {"id": "dp_1", "object": "dispute", "payment_intent": intent["id"]}
        money = {"amount": -intent["amount"], "fee": 0, "net": -intent["amount"], "currency": "eur"}
        now = int(time.time())
        self.balance.append({"id": "txn_1", "type": "adjustment", "source": source, "created": now} | money)
        event = json.dumps(
            {"id": "evt_1", "type": "charge.dispute.created", "livemode": False, "data": {"object": source}}
        )
        signature = hmac.new(b"whsec_standin", f"{now}.{event}".encode(), hashlib.sha256).hexdigest()
        assert (
            korzo.request("POST", "/webhooks/stripe", event, {"Stripe-Signature": f"t={now},v1={signature}"}).status
            == 200
        )

    def _keep(self, kind, **fields):
        name = f"{kind.replace('_', '')}_{next(self._numbers)}"
        self.objects[name] = {"id": name, "object": kind, "livemode": False, "created": int(time.time())} | fields
        return self.objects[name]

    def _create(self, kind, form):
        made = self._keep(
            kind,
            status="requires_payment_method",
            metadata={name[9:-1]: value for name, value in form.items() if name.startswith("metadata[")},
            amount=int(form.get("amount", 0)),
            amount_capturable=0,
            amount_received=0,
            currency="eur",
            return_url=form.get("return_url"),
        )
        made["client_secret"] = f"{made['id']}_secret_standin"
        if "payment_method" in form:
            self._confirm(made, self.objects[form["payment_method"]])
        return made

    def _new_method(self, number):
        year = 2020 if number == EXPIRED else 2099
        card = {"brand": "visa", "last4": number[-4:], "exp_month": 4, "exp_year": year}
        return self._keep("payment_method", card=card, number=number)

    def _confirm(self, intent, method):
        if method["number"] == DECLINED:
            intent["last_payment_error"] = {"code": "card_declined", "decline_code": "generic_decline"}
            return {"error": {"type": "card_error", "message": "Stripe's own words"}}
        intent |= {"payment_method": method["id"], "last_payment_error": None}
        if method["number"] == CHALLENGED and intent["return_url"]:
            bank = {"redirect_to_url": {"url": f"https://hooks.stripe.com/bank?intent={intent['id']}"}}
            intent |= {"status": "requires_action", "next_action": bank}
        elif method["number"] == CHALLENGED and intent["object"] == "payment_intent":
            intent |= {"status": "requires_action", "next_action": {"type": "use_stripe_sdk"}}
        elif method["number"] == SLOW:
            intent["status"] = "processing"
        else:
            self.authorise(intent)
        return {}

    def authorise(self, intent):
        details = {"card": self.objects[intent["payment_method"]]["card"]}
        intent |= {
            "status": "succeeded" if intent["object"] == "setup_intent" else "requires_capture",
            "next_action": None,
            "latest_charge": self._keep("charge", payment_method_details=details),
        }
        return {}
