"""Works out which files must be read, shares them among tasks, and which earlier readings are still needed."""

import re
from dataclasses import dataclass, field
from posixpath import basename, dirname

from losswatch.pipeline.discover import Found, Listing
from losswatch.read.sources import Source

_NEVER_A_LOG = re.compile(
    r"\.(?:npz|npy|pt|pth|bin|ckpt|safetensors|pb|meta|index|data-\d+-of-\d+|onnx|h5|pkl|parquet|model|spm|vocab|codes"
    r"|png|jpe?g|gif|svg|pdf|wav|flac|mp[34]|zip|tar|tgz|tar\.\w+|whl|so|o|py|pyc|sh|pl|cpp|h|cu|md|rst|html?)$",
    re.IGNORECASE,
)
_TASK_BYTES = 128 << 20
_SMALLEST_TASK_BYTES = 2 << 20
# Opening a file costs about as much as parsing this many bytes.
_FILE_BYTES = 16 << 10


@dataclass
class Plan:
    kept: list[Source]  # the stored sources, with `present` and `replaced` brought up to date
    new: list[Source] = field(default_factory=list)
    earlier: dict[str, Source] = field(default_factory=dict)
    changed: bool = False

    @property
    def unread(self) -> list[Source]:
        return [source for source in self.new if source.status is None]


def make_plan(stored: list[Source], listing: Listing, version: int, first_source: int, reader: str) -> Plan:
    """Compares sizes and times only. Files are numbered by age, which keeps the ones that still grow together."""
    plan = Plan(stored)
    current = {source.path: source for source in stored if source.replaced is None}
    _note_emptied_roots(listing, current)
    for source in current.values():
        present = source.path in listing.files or (source.present and not listing.covers(source.path))
        plan.changed |= present != source.present
        source.present = present
    due = [
        file
        for file in listing.files.values()
        if not (known := current.get(file.path))
        or (known.bytes, known.modified_ns, known.reader) != (file.bytes, file.modified_ns, reader)
        or known.retry
        or (file.named and not known.named and known.status == "skipped")
    ]
    for number, file in enumerate(sorted(due, key=lambda file: (file.modified_ns, file.path)), first_source):
        source = Source(number, file.path, file.bytes, file.modified_ns, version, file.named, reader=reader)
        if not file.named and _is_never_a_log(file.path):
            source.settle("skipped", "its name is that of a checkpoint, a vocabulary, a program or a document")
        if known := current.get(file.path):
            known.replaced, known.present = version, False
        plan.new.append(source)
    paths = {source.path for source in plan.new}
    plan.earlier = {source.path: source for source in stored if source.kind and source.path in paths}
    plan.changed |= bool(plan.new)
    return plan


def _note_emptied_roots(listing: Listing, current: dict[str, Source]) -> None:
    """Makes a failure of each source that had logs and has none now. The mount point of an absent share looks so."""
    for root in (root for root in listing.roots if root not in listing.files):
        below = root.rstrip("/") + "/"
        logs = (path for path, source in current.items() if source.kind and source.present and path.startswith(below))
        files = (file for file in listing.files.values() if file.path.startswith(below))
        if not any(map(_may_be_log, files)) and any(logs):
            listing.failures[root] = (
                "It had logs and has none now. Check that it is mounted, or take it out of the sources if it is meant "
                "to be empty"
            )


def _is_never_a_log(path: str) -> bool:
    """An event file's name ends with its host's, which may end like a program's."""
    return bool(_NEVER_A_LOG.search(path)) and "tfevents" not in basename(path)


def _may_be_log(file: Found) -> bool:
    """False for the markers that people leave in a mount point."""
    name = file.path.rpartition("/")[2]
    return file.bytes > 0 and not (name.startswith((".", "README")) or _is_never_a_log(name))


def share(sources: list[Source], workers: int) -> list[list[Source]]:
    """Groups of neighbours with about the same bytes, the heaviest first. Every worker gets as many."""
    total = sum(map(_weight, sources))
    rounds = -(-total // (_TASK_BYTES * workers))
    target = max(total / (rounds * workers), _SMALLEST_TASK_BYTES)
    groups: dict[int, list[Source]] = {}
    done = 0
    for source in sources:
        groups.setdefault(int((done + _weight(source) / 2) // target), []).append(source)
        done += _weight(source)
    return sorted(groups.values(), key=lambda group: -sum(map(_weight, group)))


def _weight(source: Source) -> int:
    return source.bytes * (10 if source.path.endswith((".gz", ".bz2", ".xz", ".zst")) else 1) + _FILE_BYTES


def still_needed(plan: Plan) -> list[Source]:
    """All sources, less the earlier readings whose content is in a file that is there now."""
    grown = {source.grew_from: source for source in plan.new if source.kind}
    available = {source.digest: source.seen for source in plan.kept + plan.new if source.present and source.kind}
    for source in plan.kept:
        if source.source in grown and source.kind == "config":
            grown[source.source].seen = source.seen

    gone = [source for source in plan.kept if source.kind and not source.present and source.source not in grown]
    # A folder that has moved leaves behind its expired logs and its configs' earlier versions. The readings of the
    # logs that moved stay too, because only they tie what was left to the new folder.
    with_history = {dirname(source.path) for source in gone if source.digest not in available}
    in_place = {
        (folder, source.digest)
        for source in (plan.kept + plan.new if with_history else [])
        if source.present and (folder := dirname(source.path)) in with_history
    }

    def is_needed(source: Source) -> bool:
        if source.present:
            return True
        folder = dirname(source.path)
        ties_history = folder in with_history and (folder, source.digest) not in in_place
        # A config counts by the folder that it is in, so the same text elsewhere does not stand in for it.
        moved = source.digest in available and source.kind != "config"
        if moved and ties_history and source.source not in grown:
            source.replaced = source.replaced or available[source.digest]
            return True
        return bool(source.kind) and source.source not in grown and not moved

    return list(filter(is_needed, plan.kept)) + plan.new
