"""Sends a digest as one plain-text e-mail."""

import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr

from losswatch.alerts.channel import DEADLINE_SECONDS, DeliveryError, secret, within_deadline
from losswatch.alerts.digest import Digest
from losswatch.config import Email

_LONGEST_HEADER_LINE = 998


@dataclass(frozen=True)
class MailChannel:
    email: Email
    name = "email"
    most_listed = 200

    def fitted(self, digest: Digest) -> Digest:
        return digest

    def send(self, digest: Digest) -> str | None:
        try:
            refused = within_deadline(lambda: self._submit(self._message(digest)))
        except (OSError, UnicodeError) as error:
            raise DeliveryError(f"{self.email.host}:{self.email.port} {_cause(error)}") from None
        return f"the server refused {', '.join(refused)}, and the others got it" if refused else None

    def _message(self, digest: Digest) -> EmailMessage:
        message = EmailMessage()
        message["Subject"] = digest.headline
        message["From"] = self.email.sender
        message["To"] = ", ".join(self.email.to)
        message["Date"] = formatdate(localtime=True)
        message["Message-ID"] = make_msgid(domain=parseaddr(self.email.sender)[1].rpartition("@")[2])
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(digest.text(), cte="quoted-printable")
        # A subject that is folded straight after its name shows with a leading space.
        message.policy = message.policy.clone(max_line_length=_LONGEST_HEADER_LINE)
        return message

    def _submit(self, message: EmailMessage) -> list[str]:
        """Returns the recipients that were refused."""
        email, trust = self.email, ssl.create_default_context()
        variables = {"username_env": email.username_env, "password_env": email.password_env}
        login = [secret(variable, f"alerts.email.{key}") for key, variable in variables.items() if variable]
        with closing(
            smtplib.SMTP_SSL(email.host, email.port, timeout=DEADLINE_SECONDS, context=trust)
            if email.security == "tls"
            else smtplib.SMTP(email.host, email.port, timeout=DEADLINE_SECONDS)
        ) as server:
            if email.security == "starttls":
                server.starttls(context=trust)
            if login:
                server.login(*login)
            refused = list(server.send_message(message))
            # The server has accepted the mail, so its reply to QUIT does not matter.
            with suppress(OSError):
                server.putcmd("quit")
            return refused


def _cause(error: Exception) -> str:
    match error:
        case smtplib.SMTPAuthenticationError():
            return "refused the user name and password"
        case smtplib.SMTPRecipientsRefused():
            return "refused every recipient. Check alerts.email.to"
        case smtplib.SMTPResponseException():
            return f"answered with error {error.smtp_code}"
        case smtplib.SMTPNotSupportedError():
            return "does not offer STARTTLS, a login or addresses beyond ASCII. Check alerts.email.security"
        case ssl.SSLError():
            return "failed at TLS. Check alerts.email.security, or set SSL_CERT_FILE for a private authority"
        case UnicodeError():
            return "cannot be given a host, a user name or a password that is not ASCII"
        case _:
            return "cannot be reached, or hung up. Check the host, the port and alerts.email.security"
