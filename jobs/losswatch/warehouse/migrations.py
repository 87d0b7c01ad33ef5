"""Brings a warehouse of an earlier format up to this release's, in one commit."""

from collections import Counter
from collections.abc import Callable

from losswatch.errors import LosswatchError
from losswatch.warehouse import format_2
from losswatch.warehouse.manifest import FORMAT_VERSION
from losswatch.warehouse.transaction import Transaction

# Each takes the parts and the state from the format before its number. None may add or remove a row.
MIGRATIONS: dict[int, Callable[[Transaction], None]] = {2: format_2.migrate}


def migrate(transaction: Transaction) -> None:
    """Commits, or else raises and leaves the old version whole."""
    snapshot = transaction.snapshot
    snapshot.check_all()
    before = _row_counts(transaction)
    for number in range(transaction.format_version + 1, FORMAT_VERSION + 1):
        MIGRATIONS[number](transaction)
        after = _row_counts(transaction)
        if table := next((table for table in before | after if before[table] != after[table]), None):
            raise LosswatchError(
                f"The upgrade of {snapshot.location} to format {number} would leave {after[table]:,} of the "
                f"{before[table]:,} rows of {table}, so nothing was changed. This is a fault in losswatch."
            )
        transaction.format_version = number
    transaction.commit(purge=True)


def _row_counts(transaction: Transaction) -> Counter[str]:
    counts: Counter[str] = Counter()
    for part in transaction.parts():
        counts[part.table] += part.rows
    return counts
