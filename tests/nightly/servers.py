"""A webhook and a mail server on loopback."""

import email
import email.policy
import json
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

TOKEN = "T0PS3CRET-token"
PASSWORD = "hunter2-password"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class _Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.paths.append(self.path)
        if self.server.status == 200:
            self.server.received.append(body)
        # Real servers repeat the URL in their errors.
        self.send_response(self.server.status, f"about {self.path}")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(self.path.encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def webhook():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Hook) as server:
        server.status, server.received, server.paths = 200, [], []
        server.url = f"http://127.0.0.1:{server.server_port}/{TOKEN}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


class _Mailbox:
    def __init__(self):
        self.received, self.port = [], free_port()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody"):
            return "550 no such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.received.append((envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.SMTP)))
        return "250 OK"


def _check_login(server, session, envelope, mechanism, login):
    right = login.password == PASSWORD.encode()
    return AuthResult(success=right, handled=False, message=None if right else f"535 not {login.password.decode()}")


@contextmanager
def mail_server(**options):
    mailbox = _Mailbox()
    controller = Controller(mailbox, "127.0.0.1", mailbox.port, authenticator=_check_login, **options)
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()
