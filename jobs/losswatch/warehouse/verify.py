"""Reads a whole warehouse and says what is wrong with it. It changes nothing and needs no lock."""

from dataclasses import dataclass, field, replace

from losswatch.warehouse import history
from losswatch.warehouse.damage import Faults, content_faults, parquet_faults
from losswatch.warehouse.layout import MANIFEST, SET_ASIDE, Part, record_path, spare_path
from losswatch.warehouse.manifest import Manifest
from losswatch.warehouse.snapshot import Snapshot, snapshot_of
from losswatch.warehouse.storage import DamageError, Storage, explained
from losswatch.warehouse.store import Warehouse
from losswatch.warehouse.sweep import Survey
from losswatch.warehouse.tables import KEPT


@dataclass
class Diagnosis:
    snapshot: Snapshot | None = None  # of the newest manifest that can be read
    outdated: bool = False  # there are files from commits after that manifest
    manifests: dict[str, str] = field(default_factory=dict)  # the fault of each manifest that has one, by path
    parts: Faults = field(default_factory=dict)
    spares: Faults = field(default_factory=dict)
    strays: list[str] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)  # by earlier repairs, which is no fault

    @property
    def faults(self) -> dict[str, str]:
        """What is wrong, by path."""
        files = {part.path: fault for part, fault in (self.parts | self.spares).items()}
        return self.manifests | dict(sorted(files.items())) | dict.fromkeys(self.strays, "is in no version")


def verify(warehouse: Warehouse) -> Diagnosis:
    if not warehouse.exists():
        warehouse.snapshot()  # says how to make one
    with explained("read", warehouse.location):
        while True:
            version, found = history.newest_version(warehouse.storage), _diagnose(warehouse.storage)
            # A commit in the meantime can have removed a file for a good reason.
            if not found.faults or version == history.newest_version(warehouse.storage):
                return found


def _diagnose(storage: Storage) -> Diagnosis:
    found, files = Diagnosis(set_aside=sorted(storage.files(SET_ASIDE))), storage.files()
    if not (manifest := _newest_manifest(storage, found.manifests)):
        return found
    found.snapshot = snapshot = snapshot_of(storage, history.Head(manifest), files)
    survey = Survey(storage, manifest)
    strays = survey.strays()
    found.strays = sorted(path for path, (version, _) in strays.items() if version <= manifest.version)
    if newer := sorted(strays.keys() - found.strays):
        found.outdated = True
        found.manifests.setdefault(MANIFEST, f"is older than the warehouse: it does not know {newer[0]}")
        return found
    with snapshot.pin():
        found.parts = all_faults(storage, list(snapshot.all_parts), manifest.format_version)
        spares = [spare_of(part) for part in manifest.parts if part.table in KEPT and part.checksum]
        found.spares = content_faults(storage, spares, manifest.format_version, fresh=True)
    return found


def all_faults(storage: Storage, parts: list[Part], format_version: int) -> Faults:
    faults = content_faults(storage, parts, format_version, fresh=True)
    summed = [part for part in parts if part.checksum and part not in faults]
    return faults | parquet_faults(dict(zip(summed, storage.local_paths(summed), strict=True)), format_version)


def spare_of(part: Part) -> Part:
    return replace(part, path=spare_path(part.path))


def _newest_manifest(storage: Storage, faults: dict[str, str]) -> Manifest | None:
    """Notes in `faults` what is wrong with manifest.json, and with any record that is needed and cannot be read."""
    published = recorded = None
    try:
        if not (published := history.read_published(storage)):
            faults[MANIFEST] = "is missing"
    except DamageError as error:
        faults[MANIFEST] = error.fault
    for version in sorted(history.records(storage), reverse=True):
        try:
            if recorded := history.read_record(storage, version):
                break
        except DamageError as error:
            faults[record_path(version)] = error.fault
    if not (published and recorded):
        return published or recorded
    if published.id == recorded.id and published.version < recorded.version:
        faults[MANIFEST] = f"is version {published.version}, while the warehouse has reached {recorded.version}"
    elif published.id != recorded.id or (
        published != recorded
        and (published.version, published.format_version) == (recorded.version, recorded.format_version)
    ):
        faults[MANIFEST] = f"differs from {record_path(recorded.version)}, of which it should be a copy"
    else:
        return published
    return recorded
