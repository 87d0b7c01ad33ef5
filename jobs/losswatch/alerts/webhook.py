"""Posts a digest to a webhook, in Slack's format or as plain JSON."""

import html
from dataclasses import dataclass
from http.client import responses
from typing import Any

from losswatch.alerts.channel import DeliveryError, secret
from losswatch.alerts.digest import Digest, finding_lines
from losswatch.config import Webhook
from losswatch.display import as_json

TIMEOUT_SECONDS = 30
# Slack takes 50 blocks in a message and 3,000 characters in a block.
_MOST_LISTED = {"slack": 20, "json": 1000}
_BLOCK_CHARACTERS = 3000


@dataclass(frozen=True)
class WebhookChannel:
    hook: Webhook

    @property
    def name(self) -> str:
        return f"webhook:{self.hook.url_env}"

    @property
    def most_listed(self) -> int:
        return _MOST_LISTED[self.hook.format]

    def send(self, digest: Digest) -> None:
        import requests

        message = slack_message(digest) if self.hook.format == "slack" else json_message(digest)
        try:
            with requests.post(
                secret(self.hook.url_env).strip(),
                data=as_json(message).encode(errors="replace"),
                headers={"Content-Type": "application/json"},
                timeout=TIMEOUT_SECONDS,
                allow_redirects=False,
                stream=True,
            ) as response:
                status = response.status_code
        except requests.Timeout:
            raise DeliveryError(f"the server did not answer in {TIMEOUT_SECONDS} s") from None
        except requests.exceptions.SSLError:
            raise DeliveryError("TLS failed. For a private certificate authority, set REQUESTS_CA_BUNDLE") from None
        except ValueError:
            raise DeliveryError(f"{self.hook.url_env} does not hold an http:// or https:// URL") from None
        except OSError:
            raise DeliveryError("the server cannot be reached. Check the URL and the proxy settings") from None
        if status >= 300:
            advice = "Redirects are not followed: give the final URL" if status < 400 else "Check the URL"
            raise DeliveryError(f"the server answered {status} {responses.get(status, 'Error')}. {advice}")


def json_message(digest: Digest) -> dict[str, Any]:
    return {
        "title": digest.headline,
        "total": len(digest.findings),
        "counts": digest.counts,
        "findings": [finding | {"url": digest.url(finding)} for finding in digest.listed],
        "problems": digest.problems,
        "report": digest.report,
    }


def slack_message(digest: Digest) -> dict[str, Any]:
    """Slack shows the blocks, where log text is never markup. `text` is for notifications and for Slack's imitators."""
    blocks = [_markup(f"*{digest.headline}*"), *map(_plain, digest.opening)]
    for finding in digest.listed:
        blocks.append(_plain("\n".join(finding_lines(finding))))
        if url := digest.url(finding):
            blocks.append(_markup(f"<{html.escape(url, quote=False)}|Open in the dashboard>"))
    blocks += map(_plain, digest.closing)
    return {"text": _escaped(digest.text()), "blocks": blocks, "unfurl_links": False, "unfurl_media": False}


def _markup(text: str) -> dict[str, Any]:
    return {"type": "section", "text": {"type": "mrkdwn", "text": text, "verbatim": True}}


def _plain(text: str) -> dict[str, Any]:
    return {
        "type": "section",
        "text": {"type": "plain_text", "text": _escaped(text)[:_BLOCK_CHARACTERS], "emoji": False},
    }


def _escaped(text: str) -> str:
    """Slack's mentions and links are in angle brackets. Imitators also act on @all and [text](url)."""
    return html.escape(text, quote=False).replace("@", "@\N{ZERO WIDTH SPACE}").replace("](", "]\N{ZERO WIDTH SPACE}(")
