"""Stand-ins for a mail server and for Twilio. Each is a context manager that listens on a free loopback port.

The mail server is aiosmtpd. The Twilio one is our reading of Twilio's documentation, not Twilio.
"""

import asyncio
import base64
import email
import email.policy
import json
import re
import threading
from dataclasses import dataclass
from email.message import EmailMessage
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote

from aiosmtpd.smtp import SMTP, AuthResult


class Recorder:
    """Keeps what was accepted in `messages`, and counts every try. The first `fail_first` tries fail."""

    def __init__(self, fail_first=0):
        self.fail_first = fail_first
        self.tries = 0
        self.messages = []
        self.failed = []
        self._changed = threading.Condition()

    def wait_for(self, count=1, timeout=30):
        """Returns the accepted messages once there are `count` of them."""
        with self._changed:
            arrived = self._changed.wait_for(lambda: len(self.messages) >= count, timeout)
            assert arrived, f"{len(self.messages)} of {count} messages arrived, in {self.tries} tries"
            return list(self.messages)

    def accepts(self, message):
        with self._changed:
            self.tries += 1
            accepted = self.tries > self.fail_first
            (self.messages if accepted else self.failed).append(message)
            self._changed.notify_all()
            return accepted


@dataclass
class Mail:
    sender: str
    recipients: list[str]
    message: EmailMessage

    @property
    def text(self):
        return self.message.get_content().replace("\r\n", "\n")


class MailServer(Recorder):
    """Records a `Mail` for each message sent to `url`. `login` is a (user, password) that it then requires."""

    def __init__(self, fail_first=0, login=None):
        super().__init__(fail_first)
        self.login = login

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        # Not on this thread, where Playwright may be running a loop of its own.
        opening = self._loop.create_server(self._session, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(opening, self._loop).result()
        self.port = self._server.sockets[0].getsockname()[1]
        login = ":".join(quote(part, safe="") for part in self.login) + "@" if self.login else ""
        self.url = f"smtp://{login}127.0.0.1:{self.port}"
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._server.close()
        self._loop.close()

    def _session(self):
        return SMTP(
            self,
            hostname="mail.test",
            loop=self._loop,
            enable_SMTPUTF8=True,
            authenticator=self._authenticate,
            auth_require_tls=False,
        )

    def _authenticate(self, server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login.decode(), given.password.decode()) == self.login, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.login and not session.authenticated:
            return "530 5.7.0 Authentication required"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        is_accepted = self.accepts(Mail(envelope.mail_from, envelope.rcpt_tos, message))
        return "250 OK" if is_accepted else "451 4.3.0 Try again later"


@dataclass
class Text:
    sender: str
    to: str
    text: str


class Twilio(Recorder):
    """Records a `Text` for each message sent to `url` from one of `senders`."""

    account_sid = "AC" + "0123456789abcdef" * 2
    auth_token = "stand-in-auth-token"
    number = "+15005550006"
    service_sid = "MG" + "0123456789abcdef" * 2
    senders = (number, service_sid, "Korzo")

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), TwilioHandler)
        self._server.twilio = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, path, headers, body):
        """Returns the HTTP status, Twilio's error code and its message."""
        login = base64.b64encode(f"{self.account_sid}:{self.auth_token}".encode()).decode()
        if headers.get_all("Authorization") != [f"Basic {login}"]:
            return 401, 20003, "Authenticate"
        if path != f"/2010-04-01/Accounts/{self.account_sid}/Messages.json":
            return 404, 20404, "The requested resource was not found"
        try:
            pairs = parse_qsl(body.decode("ascii"), keep_blank_values=True, strict_parsing=True, errors="strict")
        except ValueError:
            return 400, 20001, "The form cannot be read"
        names = sorted(name for name, _ in pairs)
        if headers.get_content_type() != "application/x-www-form-urlencoded":
            return 400, 20001, "The body is not a form"
        if names not in (["Body", "From", "To"], ["Body", "MessagingServiceSid", "To"]):
            return 400, 20001, f"Unexpected fields: {names}"
        return self._answer_form(dict(pairs))

    def _answer_form(self, form):
        if form.get("MessagingServiceSid", self.service_sid) != self.service_sid:
            return 400, 21701, "The Messaging Service does not exist"
        text = Text(form.get("From", self.service_sid), form["To"], form["Body"])
        if text.sender not in self.senders:
            return 400, 21606, f"The From phone number {text.sender} is not valid for this account"
        if not re.fullmatch(r"\+[1-9][0-9]{6,14}", text.to):
            return 400, 21211, f"The 'To' number {text.to} is not a valid phone number"
        if not text.text:
            return 400, 21602, "Message body is required"
        if len(text.text) > 1600:
            return 400, 21617, "The message body exceeds the 1600 character limit"
        return (201, None, None) if self.accepts(text) else (503, 20503, "Try again later")


class TwilioHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        twilio = self.server.twilio
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, code, message = twilio.answer(self.path, self.headers, body)
        problem = {"code": code, "message": message, "status": status}
        reply = json.dumps(problem if code else {"sid": f"SM{twilio.tries:032x}", "status": "queued"}).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass
