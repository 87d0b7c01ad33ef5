"""What happens in a run, whichever toolkit prints it."""

import random
import zlib
from dataclasses import astuple, dataclass
from datetime import datetime, timedelta
from functools import cached_property

import numpy as np

ACCUMULATION = 6
FILL = 0.9  # the share of a nominal batch that is not padding
SOURCE_SHARE = 0.94  # source tokens per target token
PEAK_RATE, WARMUP = 0.0007, 4000
OPEN_ENDED = 2_000_000_000  # the planned steps of an attempt that never gets there
PAUSE_MS = 20_000  # a validation and a save
_CHUNK = 20_000


@dataclass(frozen=True)
class Restart:
    """The process ends after `step`, and the next resumes `rollback` steps earlier with `batch` times the batch."""

    step: int
    rollback: int = 0
    batch: float = 1.0
    ending: str = "killed"


@dataclass(frozen=True)
class Jump:
    """Training and validation loss are `factor` times higher after `step`."""

    step: int
    factor: float = 1.3


@dataclass(frozen=True)
class Traits:
    floor: float  # the loss that training tends to
    length: float  # target tokens in a sentence
    speed: float  # target tokens per second
    corpus: int  # sentences


@dataclass(frozen=True)
class Spec:
    toolkit: str = "marian"
    seed: int = 0
    lines: int = 200  # progress lines, not counting those that a rollback repeats
    interval: int = 100  # steps between them
    validate_every: int = 10  # progress lines between validations, each with a save
    save_every: int | None = None  # progress lines between further saves
    start: datetime | None = None  # by default a time in 2023 that depends on the seed
    restarts: tuple[Restart, ...] = ()
    jump: Jump | None = None
    ending: str = "finished"  # finished, killed (the log just stops) or out_of_memory
    planned: int = OPEN_ENDED  # the planned steps of an attempt that does not finish
    rate: float = PEAK_RATE  # only Marian's dump states another
    traits: Traits | None = None  # by default they depend on the seed

    @property
    def last_step(self):
        return self.lines * self.interval

    @property
    def validation_steps(self):
        return self.validate_every * self.interval

    @cached_property
    def key(self):
        return self.seed << 32 | zlib.crc32(self.toolkit.encode())

    @property
    def model(self):
        return f"models/{self.toolkit}-{self.seed}"


@dataclass(frozen=True)
class Attempt:
    number: int  # from 1
    resumed_from: int  # 0 for a fresh start
    last_step: int
    batch: int  # nominal tokens of a micro-batch
    ending: str
    host: str
    pid: int
    planned: int


class Training:
    """Yields each attempt's progress in chunks. A longer run begins with the very numbers of a shorter one."""

    def __init__(self, spec):
        draw = random.Random(spec.key)
        self.spec = spec
        start = datetime(2023, 1, 1) + timedelta(seconds=draw.uniform(0, 3e7))
        self.clock = np.datetime64(spec.start or start, "ms")
        self.floor, self.length, self.speed = draw.uniform(1.6, 2.4), draw.uniform(22, 30), draw.uniform(3e4, 9e4)
        self.corpus = draw.randrange(2_000_000, 20_000_000)
        if spec.traits:
            self.floor, self.length, self.speed, self.corpus = astuple(spec.traits)
        self.totals = {0: (0, 0)}  # tokens and sentences at the steps that a restart resumes from
        self.resumes = {restart.step - restart.rollback for restart in spec.restarts}
        self.attempts, first, batch = [], 0, 4096
        for number, end in enumerate([*spec.restarts, Restart(spec.last_step, ending=spec.ending)], 1):
            if end.step % spec.interval or end.rollback % spec.interval or not first < end.step >= end.rollback:
                raise ValueError(f"{end} must fall on a progress line after step {first}")
            host, pid = f"gpu{draw.randrange(1000):03}", draw.randrange(1000, 4_000_000)
            planned = end.step if end.ending == "finished" else spec.planned
            self.attempts.append(Attempt(number, first, end.step, batch, end.ending, host, pid, planned))
            first, batch = end.step - end.rollback, round(batch * end.batch)

    def chunks(self, attempt, loss_noise):
        """Columns with one value per progress line. `tokens`, `sentences` and the seconds cover its window."""
        spec, began = self.spec, self.clock
        rng = np.random.default_rng([spec.key, attempt.number])
        tokens_before, sentences_before = self.totals[attempt.resumed_from]
        for first in range(attempt.resumed_from, attempt.last_step, _CHUNK * spec.interval):
            step = np.arange(first, min(first + _CHUNK * spec.interval, attempt.last_step), spec.interval)
            after_pause = (step % spec.validation_steps == 0) & (step > attempt.resumed_from)
            step += spec.interval
            noise = rng.standard_normal((len(step), 6)).T
            trend = self.floor + 7 * (1 + step / spec.interval / 4) ** -0.5
            if spec.jump:
                trend *= np.where(step > spec.jump.step, spec.jump.factor, 1)
            tokens = (attempt.batch * ACCUMULATION * FILL * spec.interval * np.exp(0.004 * noise[0])).astype(int)
            sentences = (tokens / self.length * np.exp(0.01 * noise[1])).astype(int)
            busy = np.maximum(tokens / self.speed * np.exp(0.01 * noise[2]) * 1000, 1).astype(int)
            window = busy + PAUSE_MS * after_pause
            clock = self.clock + window.cumsum()
            total_tokens, total_sentences = tokens_before + tokens.cumsum(), sentences_before + sentences.cumsum()
            self.clock, tokens_before, sentences_before = clock[-1], total_tokens[-1], total_sentences[-1]
            for resume in self.resumes:
                if first < resume <= step[-1]:
                    at = (resume - step[0]) // spec.interval
                    self.totals[resume] = total_tokens[at], total_sentences[at]
            yield {
                "step": step,
                "logged_at": clock,
                "loss": trend * np.exp(loss_noise * noise[3]),
                "valid_loss": 0.85 * trend * np.exp(0.001 * noise[4]),
                "grad_norm": 0.7 * np.exp(0.03 * noise[5]),
                "lr": spec.rate * np.minimum(step / WARMUP, (WARMUP / step) ** 0.5),
                "tokens": tokens,
                "tokens_per_update": tokens / spec.interval,
                "sentences": sentences,
                "total_tokens": total_tokens,
                "total_sentences": total_sentences,
                "seconds": window / 1000,
                "busy_seconds": busy / 1000,
                "elapsed": (clock - began).astype(int) / 1000,
            }
