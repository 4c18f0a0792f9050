"""Tokens that list an account, the alerts that follow, and servers on loopback to send them to."""

import json
import socketserver
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler

import pytest

from generators.contract.graph import Bundle, chain
from socialgraph.alerts import inbox
from socialgraph.alerts.notifications import Alert, raise_all
from socialgraph.intake.listing import Origin
from socialgraph.intake.store import add_tokens
from tests.support.graphs import PERSON, account, new_token, resolve

FEED = Origin("feed:pumpfun", complete=True)
SEEDING = Origin("feed:jupiter", seeding=True, complete=True)


def listing(*names, origin=PERSON, handle="acme", follow=True, **fields):
    """Tokens that come together and list one account, collected. Returns their ids."""
    url = f"https://x.com/{handle}"
    added = add_tokens([new_token(name, [url], **fields) for name in names], origin)
    resolve(url, chain(Bundle(creator=account(handle, handle))), follow=follow)
    return [each.token_id for each in added]


def alerts():
    return list(inbox.exported({}))


def titles():
    return [each["title"] for each in alerts()]


def say(*texts, kind="renamed"):
    raise_all(Alert(text, kind, [(text, "/feeds/")], [[text]]) for text in texts)


class Webhook(BaseHTTPRequestHandler):
    """Answers with the server's `statuses` in turn, then with 200."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status = self.server.statuses.pop(0) if self.server.statuses else 200
        if status == 200:
            self.server.received.append(body | {"path": self.path})
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *args):
        pass


class Mailbox(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                mail = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.received.append(message_from_bytes(mail, policy=policy.default))
            self.wfile.write(b"250 ok\r\n")


@contextmanager
def serving(handler):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        server.received, server.statuses = [], []
        server.address = f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


# Apprise's mail plugin imports this module, which Python has deprecated.
USES_APPRISE = pytest.mark.filterwarnings("ignore:'imghdr' is deprecated")
