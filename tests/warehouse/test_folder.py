import os
import shutil
from pathlib import Path

import pytest

from losswatch.errors import LosswatchError, UsageError
from losswatch.warehouse.connect import connect, open_tables, table_files
from losswatch.warehouse.location import absolute
from losswatch.warehouse.store import Warehouse
from tests.warehouse.writers import advance, contents, notes, numbers, stored, whole_number


def assert_refused_untouched(root, message):
    before = contents(root)
    with pytest.raises(LosswatchError, match=message):
        advance(Warehouse(str(root)))
    with pytest.raises(LosswatchError, match=message):
        Warehouse(str(root)).append("events", [{"text": "x"}])
    assert contents(root) == before


@pytest.mark.parametrize(
    "name", ["thesis.tex", "manifest.json", "_scratch/notes.txt", "steps/000001-0a1b2c3d-0123456789abcdef.parquet"]
)
def test_folder_of_something_else_is_left_alone(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text('{"name": "my app"}')
    assert_refused_untouched(tmp_path, "not a losswatch warehouse")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format_version":2', '"format_version":3', "has format 3.*Upgrade"),
        ("}\n", "", "damaged"),
        ('"parts"', '"pieces"', "damaged.*'parts' is missing"),
        ('"path":"runs/', '"path":"../runs/', "damaged.*not the path of a part"),
    ],
)
def test_newer_or_damaged_manifest_is_refused(folder, old, new, message):
    advance(folder)
    manifest = Path(folder.location, "manifest.json")
    manifest.write_text(manifest.read_text().replace(old, new))
    assert_refused_untouched(folder.location, message)
    with pytest.raises(LosswatchError, match=message):
        folder.snapshot()


def test_file_in_place_of_the_folder(folder):
    Path(folder.location).write_text("text")
    with pytest.raises(LosswatchError, match=r"Cannot write the warehouse .*Not a directory"):
        advance(folder)


def test_users_own_files_in_a_warehouse_stay(folder):
    advance(folder)
    folder.append("events", [{"text": "x"}])
    own = {"README.md", "steps/export.parquet", "_journal/notes.tmp"}
    for name in own:
        Path(folder.location, name).write_text("mine")
    advance(folder, purge=True)
    assert own < stored(folder)


def test_reader_of_a_warehouse_that_has_no_commit_yet(folder, no_grace):
    folder.append("events", [{"text": "x"}])
    connection = connect(folder.snapshot())
    advance(folder)
    assert connection.execute("select text from events").fetchall() == [("x",)]


def test_moved_warehouse_opens(folder, tmp_path):
    advance(folder)
    assert whole_number(Warehouse(str(shutil.move(folder.location, tmp_path / "moved")))) == 1


@pytest.mark.parametrize(
    "name", ['it\'s "q" $x', "w*", "w?", "w[1]", "line=7", "é 日本%20#{a,b}", "two\nlines", "a\\b", "x.gz", "**"]
)
def test_odd_characters_in_the_path(tmp_path, name):
    warehouse = Warehouse(str(tmp_path / name))
    advance(warehouse)
    warehouse.append("events", [{"text": "x"}])
    advance(warehouse)
    shutil.copytree(tmp_path / name, tmp_path / "w1")  # what the name would match as a pattern
    assert (whole_number(warehouse), notes(warehouse)) == (2, ["x"])
    assert numbers(open_tables(table_files(warehouse.snapshot()), sandbox=True)) == [2, 2]


@pytest.mark.parametrize("name", [os.fsdecode(b"caf\xe9"), "a\\b[1]"])
def test_path_that_duckdb_cannot_open_is_refused_before_writing(tmp_path, name):
    with pytest.raises(UsageError, match="Choose another"):
        advance(Warehouse(str(tmp_path / name)))
    assert not contents(tmp_path)


@pytest.mark.parametrize(
    ("written", "meant"),
    [("file:///a%20b/c/", "/a b/c"), ("/a/./b/", "/a/b"), ("S3A://b//k/", "s3://b/k"), ("~/w", f"{Path.home()}/w")],
)
def test_spellings_of_a_location(written, meant):
    assert absolute(written) == meant


@pytest.mark.parametrize("written", ["gs://b/k", "s3://", "s3://key:hunter2@b/k", "file://data/w"])
def test_unusable_location(written):
    with pytest.raises(UsageError) as error:
        absolute(written)
    assert "hunter2" not in str(error.value)
