"""Measures masking: the share of random keys that it hides, and what it hides and costs in the folders given."""

import random
import re
import string
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.parquet as pq

from losswatch.read import masking, option_values, options, output
from losswatch.read.rows import SCHEMAS
from losswatch.read.sources import Source
from losswatch.read.task import Task, run_task

ALPHABETS = {
    "Letters and digits": string.ascii_letters + string.digits,
    "Base64": string.ascii_letters + string.digits + "+/",
    "Base64 for URLs": string.ascii_letters + string.digits + "-_",
    "Lower case and digits": string.ascii_lowercase + string.digits,
    "Hexadecimal": "0123456789abcdef",
}
KEYS = 400


def print_shares():
    for name, alphabet in ALPHABETS.items():
        shares = []
        for length in (12, 16, 20, 24, 32, 40):
            keys = ("".join(random.Random(seed).choices(alphabet, k=length)) for seed in range(KEYS))
            hidden = sum(masking.mask_secrets(f"failed with {key} today") == "failed with *** today" for key in keys)
            shares.append(f"{100 * hidden // KEYS}%")
        print(f"| {' | '.join([name, *shares])} |")


def print_effect(folders):
    seconds = []

    def timed(mask):
        def call(*arguments):
            start = time.process_time()
            masked = mask(*arguments)
            seconds.append(time.process_time() - start)
            return masked

        return call

    for module, name in ((output, "mask_rows"), (options, "mask_secrets"), (option_values, "mask_option")):
        setattr(module, name, timed(getattr(module, name)))
    files = sorted(file for folder in folders for file in Path(folder).rglob("*") if file.is_file())
    sources = [Source(number, str(file), file.stat().st_size, 0, 1) for number, file in enumerate(files)]
    with TemporaryDirectory() as scratch:
        start = time.process_time()
        written = run_task(Task(sources, {}, {name: f"{scratch}/{name}" for name in SCHEMAS})).written
        total = time.process_time() - start
        columns = [column for name in written for column in pq.read_table(f"{scratch}/{name}").columns]
    texts = {text for column in columns if column.type == "string" for text in column.unique().drop_null().to_pylist()}
    # Slurm puts its own messages between stars.
    hidden = sorted(text for text in texts if "***" in re.sub(r"\*\*\* (JOB|STEP) .*", "", text))
    print(
        *hidden, f"{len(hidden)} of {len(texts):,} distinct strings from {len(files)} files hide something.", sep="\n"
    )
    print(f"Masking took {sum(seconds):.2f} of {total:.2f} CPU seconds.")


if __name__ == "__main__":
    if sys.argv[1:]:
        print_effect(sys.argv[1:])
    print_shares()
