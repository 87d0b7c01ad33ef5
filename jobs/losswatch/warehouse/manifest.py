"""manifest.json: the one file that says which Parquet files make up the warehouse."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any

from losswatch.errors import LosswatchError
from losswatch.warehouse.layout import MANIFEST, Part, part_origin
from losswatch.warehouse.storage import DamageError

FORMAT = "losswatch"
FORMAT_VERSION = 2


class ForeignManifestError(LosswatchError):
    """The file is JSON, and no manifest of losswatch."""


@dataclass(frozen=True)
class Retired:
    """A file that has left the tables. It stays on disk for readers of older versions."""

    path: str
    version: int  # the first version without it
    at: float  # seconds since 1970


@dataclass(frozen=True)
class Manifest:
    id: str  # tells this warehouse from an earlier one in the same place
    format_version: int = FORMAT_VERSION
    version: int = 0
    committed_at: datetime | None = None
    purged_version: int = 0  # files retired up to this version get no grace
    raw_columns: dict[str, list[str]] = field(default_factory=dict)  # what every raw part is known to have
    state: dict[str, Any] = field(default_factory=dict)
    parts: tuple[Part, ...] = ()
    retired: tuple[Retired, ...] = ()

    def encode(self) -> bytes:
        # One line, which is what Spark's JSON reader expects.
        document = {"format": FORMAT} | vars(self)
        document["committed_at"] = self.committed_at and self.committed_at.isoformat()
        document["parts"] = [vars(part) for part in self.parts]
        document["retired"] = [vars(file) for file in self.retired]
        return json.dumps(document, separators=(",", ":"), allow_nan=False).encode() + b"\n"


# A writer reads the same manifest several times, and under a watch it lists thousands of replaced files.
@lru_cache(maxsize=2)
def decode(data: bytes, location: str, path: str = MANIFEST) -> Manifest:
    try:
        document = json.loads(data)
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise ForeignManifestError(
                f"{location} is not a losswatch warehouse: its {MANIFEST} belongs to something else. "
                "Give --warehouse a new or empty folder."
            )
        if document["format_version"] > FORMAT_VERSION:
            raise LosswatchError(
                f"The warehouse {location} has format {document['format_version']}, and this losswatch reads "
                f"formats up to {FORMAT_VERSION}. Upgrade losswatch to use it."
            )
        return Manifest(
            id=str(document["id"]),
            format_version=int(document["format_version"]),
            version=int(document["version"]),
            committed_at=document["committed_at"] and datetime.fromisoformat(document["committed_at"]),
            purged_version=int(document["purged_version"]),
            raw_columns=dict(document.get("raw_columns", {})),
            state=dict(document["state"]),
            parts=tuple(_part(entry) for entry in document["parts"]),
            retired=tuple(Retired(str(f["path"]), int(f["version"]), float(f["at"])) for f in document["retired"]),
        )
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise DamageError(location, path, f"is damaged ({cause})") from error


def _part(entry: dict[str, Any]) -> Part:
    if not part_origin(entry["path"]):
        raise ValueError(f"{entry['path']!r} is not the path of a part")
    return Part(
        str(entry["table"]),
        str(entry["shard"]),
        entry["path"],
        int(entry["rows"]),
        int(entry["bytes"]),
        entry.get("checksum"),
    )
