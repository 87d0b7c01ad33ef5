"""A webhook and a mail server on loopback."""

import email
import email.policy
import json
import socket
import threading
import time
from contextlib import contextmanager, suppress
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
        if self.server.retry_afters:
            self.send_response(429)
            self.send_header("Retry-After", self.server.retry_afters.pop(0))
            return self.end_headers()
        if self.server.dripping:
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.1 200 OK\r\n")
                while self.server.dripping:
                    self.wfile.write(b"X-Wait: 1\r\n")
                    time.sleep(0.05)
            return None
        if self.server.status == 200:
            self.server.received.append(body)
        # Real servers repeat the URL in their errors.
        self.send_response(self.server.status, f"about {self.path}")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(self.path.encode())
        return None

    def log_message(self, *arguments):
        pass


@contextmanager
def webhook():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Hook) as server:
        server.status, server.received, server.paths = 200, [], []
        server.retry_afters, server.dripping = [], False
        server.url = f"http://127.0.0.1:{server.server_port}/{TOKEN}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.dripping = False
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

    async def handle_QUIT(self, server, session, envelope):
        return "421 closing badly"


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
