"""Tells the channels after each pass of a watch, without flooding them."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from losswatch.alerts.channel import Channel
from losswatch.alerts.delivery import AlertSender, Delivered, channels

MOST_MESSAGES, WINDOW_SECONDS = 10, 600
# Findings that were held back, or whose acknowledgement was withdrawn, fall due with no new commit.
RECHECK_SECONDS = 60
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 5, 600


@dataclass
class _ChannelState:
    """How one channel stands. Times are those of time.monotonic."""

    channel: Channel | None  # None for the config's command
    checked_version: int | None = None
    checked_at: float = 0
    not_before: float = 0
    failures: int = 0
    knows_of_hold: bool = False
    sent_at: deque[float] = field(default_factory=lambda: deque(maxlen=MOST_MESSAGES))
    told_problems: set[str] = field(default_factory=set)

    def note(self, delivered: Delivered, version: int | None) -> None:
        now = time.monotonic()
        self.checked_version, self.checked_at = version, now
        if version:
            self.knows_of_hold = delivered.held_back and (self.knows_of_hold or delivered.messages > 0)
        if self.channel and delivered.problems and not delivered.messages:
            self.checked_version, self.failures = None, min(self.failures + 1, 10)
            backoff = min(FIRST_RETRY_SECONDS * 2 ** (self.failures - 1), LONGEST_RETRY_SECONDS)
            self.not_before = now + max(backoff, delivered.pause)
        elif delivered.messages:
            self.failures = 0
            self.sent_at.append(now)
            if len(self.sent_at) == MOST_MESSAGES:
                self.not_before = self.sent_at[0] + WINDOW_SECONDS


class WatchAlerts:
    def __init__(self, sender: AlertSender) -> None:
        self._sender = sender
        self._states = [_ChannelState(None), *map(_ChannelState, channels(sender.config))]
        self._command_faults: list[str] = []

    def tell(self, version: int | None, problems: Sequence[str]) -> list[str]:
        """Sends what is due, and each of `problems` once for as long as it lasts. Returns what went wrong.

        `version` is None if the pass failed, and then only problems are sent.
        """
        sender = self._sender if version else AlertSender(self._sender.config, None, self._sender.watched_version)
        faults: list[str] = []
        for state in self._states:
            standing = [*problems, *self._command_faults]
            state.told_problems &= set(standing)
            untold = [problem for problem in standing if problem not in state.told_problems] if state.channel else []
            now = time.monotonic()
            stale = version != state.checked_version or now >= state.checked_at + RECHECK_SECONDS
            if now < state.not_before or not (untold or stale):
                continue
            if state.channel:
                delivered = sender.send(state.channel, untold, knows_of_hold=state.knows_of_hold)
                faults += delivered.problems
            else:
                delivered = sender.run_command()
                faults += [fault for fault in delivered.problems if fault not in self._command_faults]
                self._command_faults = delivered.problems
            if delivered.messages:
                state.told_problems.update(untold)
            state.note(delivered, version)
        return list(dict.fromkeys(faults))
