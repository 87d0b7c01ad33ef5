"""Posts a digest to a webhook, in Slack's format or as plain JSON."""

import html
import os
import re
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from http.client import responses
from itertools import count
from typing import Any

from losswatch.alerts.channel import DEADLINE_SECONDS, DeliveryError, secret, within_deadline
from losswatch.alerts.digest import Digest, entry_lines
from losswatch.config import Webhook
from losswatch.display import as_json

# Slack takes 50 blocks in a message, 3,000 characters in a block and about 13,000 in all. Discord takes 2,000 of text.
_MOST_LISTED = {"slack": 20, "json": 1000}
_BLOCK_CHARACTERS = 3000
_ALL_BLOCKS_CHARACTERS = 12_000
_TEXT_CHARACTERS = 2000
_LEAST_WAIT_SECONDS = 0.25


@dataclass(frozen=True)
class WebhookChannel:
    hook: Webhook

    @property
    def name(self) -> str:
        variable = self.hook.url_env
        # Anything else may be a secret that was typed in place of its variable's name.
        return f"webhook:{variable}" if variable.isupper() or variable in os.environ else "a webhook"

    @property
    def most_listed(self) -> int:
        return _MOST_LISTED[self.hook.format]

    def fitted(self, digest: Digest) -> Digest:
        if self.hook.format != "slack":
            return digest
        return digest.shortened_until(lambda shorter: len(as_json(_blocks(shorter))) <= _ALL_BLOCKS_CHARACTERS)

    def send(self, digest: Digest) -> None:
        message = slack_message(digest) if self.hook.format == "slack" else json_message(digest)
        within_deadline(lambda: self._post_when_allowed(as_json(message).encode(errors="replace")))

    def _post_when_allowed(self, body: bytes) -> None:
        deadline = time.monotonic() + DEADLINE_SECONDS
        for tries in count():
            status, retry_after = self._post(body)
            if status != 429 and not (status == 503 and retry_after):
                break
            wait = _seconds_to_wait(retry_after, default=2**tries)
            if time.monotonic() + wait >= deadline:
                raise DeliveryError(f"the server answered {status} and asked for a pause of {wait:,.0f} s", pause=wait)
            time.sleep(wait)
        if status >= 300:
            advice = "Redirects are not followed: give the final URL" if status < 400 else "Check the URL"
            raise DeliveryError(f"the server answered {status} {responses.get(status, 'Error')}. {advice}")

    def _post(self, body: bytes) -> tuple[int, str]:
        """Returns the status and the Retry-After header."""
        import requests

        try:
            with requests.post(
                secret(self.hook.url_env, "url_env").strip(),
                data=body,
                headers={"Content-Type": "application/json"},
                timeout=DEADLINE_SECONDS + 1,
                allow_redirects=False,
                stream=True,
            ) as response:
                return response.status_code, response.headers.get("Retry-After", "")
        except requests.exceptions.SSLError:
            raise DeliveryError("TLS failed. For a private certificate authority, set REQUESTS_CA_BUNDLE") from None
        except ValueError:
            raise DeliveryError("its variable does not hold an http:// or https:// URL") from None
        except OSError:
            raise DeliveryError("the server cannot be reached. Check the URL and the proxy settings") from None


def _seconds_to_wait(retry_after: str, default: float) -> float:
    """Retry-After is a number of seconds or a date."""
    if re.fullmatch(r"\d+(\.\d+)?", retry_after.strip()):
        return max(float(retry_after), _LEAST_WAIT_SECONDS)
    try:
        return max(parsedate_to_datetime(retry_after).timestamp() - time.time(), _LEAST_WAIT_SECONDS)
    except (ValueError, OverflowError):
        return default


def json_message(digest: Digest) -> dict[str, Any]:
    return {
        "title": digest.headline,
        "total": len(digest.findings),
        "counts": digest.counts,
        "incidents": [
            entry[0]["incident"] | {"finding_ids": [finding["finding_id"] for finding in entry]}
            for entry in digest.entries
            if entry[0].get("incident")
        ],
        "findings": [finding | {"url": digest.url(finding)} for finding in digest.listed],
        "problems": digest.problems,
        "report": digest.report,
    }


def slack_message(digest: Digest) -> dict[str, Any]:
    """Slack shows the blocks, where log text is never markup. `text` is for notifications and for Slack's imitators."""
    return {"text": _text(digest), "blocks": _blocks(digest), "unfurl_links": False, "unfurl_media": False}


def _text(digest: Digest) -> str:
    def fits(text: str) -> bool:
        return len(_escaped(text).encode("utf-16-le", errors="replace")) <= 2 * _TEXT_CHARACTERS

    if fits(digest.text()):
        return _escaped(digest.text())
    text = digest.shortened_until(lambda shorter: fits(shorter.text(brief=True))).text(brief=True)
    return _escaped(text if fits(text) else digest.headline)


def _blocks(digest: Digest) -> list[dict[str, Any]]:
    blocks = [_markup(f"*{digest.headline}*"), *map(_plain, digest.opening)]
    for entry in digest.entries:
        blocks.append(_plain("\n".join(entry_lines(entry))))
        if url := digest.url(entry[0]):
            blocks.append(_markup(f"<{html.escape(url, quote=False)}|Open in the dashboard>"))
    return [*blocks, *map(_plain, digest.closing)]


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
