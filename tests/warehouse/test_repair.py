"""Damage is named in one line by any command, and `verify --repair` mends it or says what is lost."""

import os
import shutil
from functools import cache
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from losswatch.config import Config
from losswatch.pipeline.job import ingest
from losswatch.warehouse import damage
from losswatch.warehouse.store import DamageError, Warehouse
from losswatch.warehouse.verify import verify
from tests.commands import call
from tests.ingested import all_rows, rows, write_files
from tests.synthetic import Spec, generate
from tests.warehouse.writers import advance, contents, whole_number

KEPT = "select (select list(note order by note) from acknowledgements), (select list(s order by s) from sightings as s)"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Two commits. The first has the run `gone`, whose log is deleted, and the second has `here`."""
    root = tmp_path_factory.mktemp("original")
    warehouse = Warehouse(str(root / "warehouse"))
    for seed, name in enumerate(["gone", "here"]):
        log = generate(Spec(seed=seed, lines=20, ending="out_of_memory")).text
        write_files(root / "logs", {f"{name}/train.log": log})
        ingest(warehouse, [str(root / "logs")], Config())
        warehouse.append("acknowledgements", [{"finding_id": name, "note": name}])
        shutil.rmtree(root / "logs" / "gone", ignore_errors=True)
    return root


@cache
def original_rows(root):
    return all_rows(root / "warehouse", root / "logs"), rows(root / "warehouse", KEPT)


class Copy:
    def __init__(self, original, root):
        self.root, self.logs, self.original = root, original / "logs", original / "warehouse"
        shutil.copytree(self.original, root)
        self.snapshot = Warehouse(str(root)).snapshot()

    def file(self, table, position=0):
        return self.root / self.snapshot.parts(table)[position].path

    def call(self, *arguments):
        return call(*arguments, "-w", self.root)

    def assert_named(self, file, *command):
        outcome = self.call(*command)
        assert (outcome.status, outcome.err.count("\n")) == (3, 1), outcome.err
        assert str(file) in outcome.err
        assert f"`losswatch verify --repair --warehouse {self.root}`" in outcome.err

    def repair(self):
        outcome = self.call("verify", "--repair")
        assert outcome.status == 0, outcome.err
        assert self.call("verify").status == 0
        return outcome.err

    def assert_repaired_whole(self):
        assert self.repair().endswith("nothing was lost.\n")
        assert (all_rows(self.root, self.logs), rows(self.root, KEPT)) == original_rows(self.original.parent)


@pytest.fixture
def copy(original, tmp_path):
    return Copy(original, tmp_path / "warehouse")


def cut(file):
    file.write_bytes(file.read_bytes()[:300])


def overwrite(file):
    data = file.read_bytes()
    file.write_bytes(data[:4] + bytes(len(data) // 2) + data[4 + len(data) // 2 :])


def rot(file):
    """Other content with the same size and time, as a failing disk gives."""
    status = file.stat()
    overwrite(file)
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize("harm", [cut, overwrite, rot, Path.unlink])
def test_every_command_names_a_damaged_part_and_changes_nothing(copy, harm):
    harm(file := copy.file("steps"))
    before = {path: data for path, data in contents(copy.root).items() if data}
    for command in (["ingest", copy.logs], ["detect"], ["forget", "here"], ["sql", "from steps"], ["explain", "gone"]):
        copy.assert_named(file, *command)
    verified = copy.call("verify")
    assert (verified.status, verified.err.split()[0]) == (3, str(file))
    assert {path: data for path, data in contents(copy.root).items() if data} == before


def test_damage_is_found_in_a_warehouse_too_large_to_read_each_time(copy, monkeypatch):
    monkeypatch.setattr(damage, "HASHED_BYTES", 0)
    rot(file := copy.file("steps"))
    copy.assert_named(file, "explain", "gone")
    copy.assert_named(file, "forget", "gone")
    os.utime(file)
    copy.assert_named(file, "ingest", copy.logs)


def test_damaged_journal_entry_is_named_and_its_loss_told(copy):
    overwrite(entry := copy.file("acknowledgements", -1))
    copy.assert_named(entry, "ingest", copy.logs)
    assert "Not recovered: 1 row of acknowledgements." in copy.repair()
    assert rows(copy.root, "select note from acknowledgements") == [("gone",)]


def test_derived_tables_small_tables_and_rows_with_a_log_all_come_back(copy):
    for table in (
        "steps",
        "runs",
        "config",
        "findings",
        "index_launches",
        "index_sources",
        "sightings",
        "acknowledgements",
    ):
        cut(copy.file(table))
    copy.file("attempts").unlink()
    rot(copy.file("raw_progress", 1))
    copy.assert_repaired_whole()
    assert not any(copy.root.glob("_set_aside/*"))


def test_rows_whose_log_is_gone_are_named_and_what_is_left_is_kept(copy):
    cut(file := copy.file("raw_progress"))
    assert f"Not recovered: {copy.logs}/gone/train.log is gone" in (said := copy.repair())
    assert said.count("Not recovered") == 1
    assert rows(copy.root, "select count(*) from steps") == [(20,)]
    (steps,) = copy.root.glob("_set_aside/steps-*")
    assert pq.read_metadata(steps).num_rows == 20
    assert (copy.root / "_set_aside" / f"raw_progress-{file.name}").stat().st_size == 300
    assert "Nothing was erased" in copy.call("forget", "here").err


def test_list_of_sources_is_made_again_when_its_spare_is_lost_too(copy):
    for file in (copy.root / "index_sources").iterdir():
        file.unlink()
    assert "The list of sources" in copy.repair()
    whole = "select run_id, name, last_step, (select count(*) from steps) from runs order by all"
    assert rows(copy.root, whole) == rows(copy.original, whole)


@pytest.mark.parametrize("text", [None, "", "{", "[]"])
def test_lost_manifest_comes_back_from_its_record(copy, text):
    manifest = copy.root / "manifest.json"
    manifest.unlink() if text is None else manifest.write_text(text)
    for command in (["ingest", copy.logs], ["runs"]):
        copy.assert_named(manifest, *command)
    copy.assert_repaired_whole()


@pytest.mark.parametrize("restored", [False, True])
def test_manifest_is_worked_out_from_the_files_when_the_records_are_lost_too(copy, restored):
    manifest = copy.root / "manifest.json"
    (copy.root / "_commits" / "000001.json").replace(manifest) if restored else manifest.unlink()
    shutil.rmtree(copy.root / "_commits")
    copy.assert_named(manifest, "ingest", copy.logs)
    copy.assert_repaired_whole()


@pytest.mark.parametrize("lost", ["manifest.json", "steps/*"])
def test_format_1_is_repaired(tmp_path, lost):
    sample, root = Path(__file__).with_name("format-1"), tmp_path / "warehouse"
    next(shutil.copytree(sample, root).glob(lost)).unlink()
    assert call("verify", "--repair", "-w", root).err.endswith("nothing was lost.\n")
    whole = "select run_id, name, (select count(*) from steps), (select note from acknowledged) from runs order by all"
    assert rows(root, whole) == rows(sample, whole)


def test_on_s3_a_bad_object_is_damage_and_a_bad_copy_is_not(bucket, s3_client, s3_bucket):
    snapshot = advance(bucket)
    (part,) = snapshot.parts("steps")
    overwrite(Path(snapshot.local_path(part)))
    assert whole_number(bucket) == 1
    s3_client.put_object(Bucket=s3_bucket, Key=f"team/warehouse/{part.path}", Body=bytes(part.bytes))
    s3_client.delete_object(Bucket=s3_bucket, Key=f"team/warehouse/{snapshot.parts('runs')[0].path}")
    assert sorted(verify(bucket).faults.values()) == ["is damaged: its content is not what was written", "is missing"]
    with pytest.raises(DamageError, match="is missing"):
        advance(bucket)
    assert call("verify", "--repair", "-w", bucket.location).status == 0
    assert not verify(bucket).faults
