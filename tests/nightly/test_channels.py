import json
import ssl
import time
import traceback
from dataclasses import replace
from email.utils import formatdate

import pytest
import trustme
from hypothesis import given, settings
from hypothesis import strategies as st

from losswatch.alerts import webhook
from losswatch.alerts.channel import DeliveryError
from losswatch.alerts.digest import Digest
from losswatch.alerts.mail import MailChannel
from losswatch.alerts.webhook import WebhookChannel, slack_message
from losswatch.config import Email, Webhook
from tests.nightly.servers import PASSWORD, TOKEN, free_port, mail_server

AWKWARD = "é <!channel> <@U1> @here [a](b) & co\r\nBcc: other@example.org\r\n.\r\n\x1b[2J"


def digest(text="exp", number=1, most=20):
    finding = {"finding_id": "f1", "run_id": "r1", "kind": "crash", "severity": "warning", "step": 5, "line": 7}
    finding |= dict.fromkeys(["name", "summary", "advice", "path"], text)
    finding |= {"worse": False, "again": False, "backlog": False, "after": float("nan")}
    return Digest([finding] * number, most, [text] * number, "http://127.0.0.1:8501/", text)


def failure(channel):
    with pytest.raises(DeliveryError) as raised:
        channel.send(digest())
    return "".join(traceback.format_exception(raised.value))


def test_json_keeps_the_text_and_links_to_the_dashboard(hook):
    WebhookChannel(Webhook("HOOK", "json")).send(digest(AWKWARD))
    (finding,) = hook.received[0]["findings"]
    assert (finding["name"], finding["after"]) == (AWKWARD, "NaN")
    assert finding["url"] == "http://127.0.0.1:8501/run?run=r1&finding=f1"


def test_slack_gets_log_text_as_plain_text(hook):
    WebhookChannel(Webhook("HOOK", "slack")).send(digest(AWKWARD))
    (message,) = hook.received
    assert not any(live in json.dumps(message) for live in ("<!channel", "<@U1", "@here", "](b)", "\\u001b"))
    assert [block["text"]["text"] for block in message["blocks"] if block["text"]["type"] == "mrkdwn"] == [
        "*losswatch: the night had 1 problem; 1 new finding in 1 run (1 warning)*",
        "<http://127.0.0.1:8501/run?run=r1&amp;finding=f1|Open in the dashboard>",
    ]


@settings(max_examples=30)
@given(st.text("<>&@\n é😀", min_size=1), st.sampled_from([1, 200]), st.integers(1, 60))
def test_any_digest_is_within_the_limits_of_slack_and_discord(text, length, number):
    fitted = WebhookChannel(Webhook("HOOK", "slack")).fitted(digest(text * length, number))
    message = slack_message(fitted)
    assert len(json.dumps(message["blocks"])) <= 12_000
    assert len(message["text"].encode("utf-16-le")) <= 2 * 2000 and message["text"].startswith(fitted.headline)
    assert len(message["blocks"]) <= 50
    assert all(len(block["text"]["text"]) <= 3000 for block in message["blocks"])
    assert "<" not in message["text"]
    assert ("more finding" in json.dumps(message["blocks"])) == (number > len(fitted.listed))


def test_a_text_that_is_too_long_lists_what_fits_and_counts_the_rest():
    text = slack_message(replace(digest("a sentence " * 5, 20), problems=()))["text"]
    listed = text.count("[warning]")
    assert listed >= 10 and f"And {20 - listed} more findings" in text


def test_a_busy_server_is_tried_again_when_it_says(hook, monkeypatch):
    waits = []
    monkeypatch.setattr(webhook.time, "sleep", waits.append)
    hook.retry_afters = ["7", "1.5", formatdate(time.time() + 20, usegmt=True), "soon"]
    WebhookChannel(Webhook("HOOK", "json")).send(digest())
    assert waits == [7, 1.5, pytest.approx(15, abs=5), 8] and len(hook.received) == 1
    hook.retry_afters = ["3600"]
    assert "asked for a pause of 3,600 s" in failure(WebhookChannel(Webhook("HOOK", "json")))


def test_a_server_that_never_finishes_its_answer_is_given_up(hook, monkeypatch):
    monkeypatch.setattr("losswatch.alerts.channel.DEADLINE_SECONDS", 0.3)
    hook.dripping = True
    assert "did not answer in 0.3 s" in failure(WebhookChannel(Webhook("HOOK", "json")))


def test_a_secret_typed_in_place_of_a_variable_is_not_repeated():
    hook = WebhookChannel(Webhook("Hunter2", "json"))
    email = MailChannel(Email("127.0.0.1", free_port(), "none", "a@example.org", ("b@example.org",), "PATH", "Hunter2"))
    assert "Hunter2" not in hook.name + failure(hook) + failure(email)


@pytest.mark.parametrize("status", [302, 307, 404, 500])
def test_a_refusal_or_a_redirect_fails_without_the_url(hook, status):
    hook.status = status
    text = failure(WebhookChannel(Webhook("HOOK", "slack")))
    assert f"answered {status}" in text and TOKEN not in text
    assert hook.paths == [f"/{TOKEN}"]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("", "that url_env names is not set"),
        (TOKEN, "does not hold an http"),
        (f"file:///{TOKEN}", "does not hold an http"),
        (f"http://127.0.0.1:port/{TOKEN}", "does not hold an http"),
        (f"http://me:{TOKEN}@127.0.0.1:CLOSED/{TOKEN}", "cannot be reached"),
    ],
)
def test_a_bad_url_fails_without_the_url(hook, monkeypatch, url, cause):
    monkeypatch.setenv("HOOK", url.replace("CLOSED", str(free_port())))
    text = failure(WebhookChannel(Webhook("HOOK", "slack")))
    assert cause in text and TOKEN not in text


def mail(mailbox, security="none", to=("a@example.org",)):
    login = () if security == "none" else ("SMTP_USER", "SMTP_PASSWORD")
    return MailChannel(Email("127.0.0.1", mailbox.port, security, "Losswatch <lw@example.org>", to, *login))


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setenv("SMTP_USER", "losswatch")
    monkeypatch.setenv("SMTP_PASSWORD", PASSWORD)
    return context


def test_log_text_stays_in_the_body_of_a_mail():
    with mail_server() as mailbox:
        assert mail(mailbox).send(digest(AWKWARD)) is None
    ((recipients, message),) = mailbox.received
    assert recipients == ["a@example.org"] and "Bcc" not in message
    assert message["Subject"] == "losswatch: the night had 1 problem; 1 new finding in 1 run (1 warning)"
    assert "[warning] é <!channel> <@U1> @here [a](b) & co Bcc: other@example.org . \\x1b[2J" in message.get_content()


def test_refused_recipients_are_named():
    with mail_server() as mailbox:
        assert "nobody@example.org" in mail(mailbox, to=("a@example.org", "nobody@example.org")).send(digest())
        assert "refused every recipient" in failure(mail(mailbox, to=("nobody@example.org",)))
    assert len(mailbox.received) == 1


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(("security", "option"), [("starttls", "tls_context"), ("tls", "ssl_context")])
def test_login_over_verified_tls(certificate, monkeypatch, security, option):
    with mail_server(auth_require_tls=False, **{option: certificate}) as mailbox:
        mail(mailbox, security).send(digest())
        for wrong, cause in [("wrong-secret", "refused the user name"), ("wröng-secret", "not ASCII")]:
            monkeypatch.setenv("SMTP_PASSWORD", wrong)
            text = failure(mail(mailbox, security))
            assert cause in text and "ng-secret" not in text
        monkeypatch.delenv("SSL_CERT_FILE")
        assert "failed at TLS" in failure(mail(mailbox, security))
    assert len(mailbox.received) == 1


def test_no_password_goes_to_a_server_without_starttls(certificate):
    with mail_server(auth_require_tls=False) as mailbox:
        assert "does not offer STARTTLS" in failure(mail(mailbox, "starttls"))
    assert not mailbox.received
