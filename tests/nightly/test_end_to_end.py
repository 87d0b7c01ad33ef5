"""Whole ingests that meet S3, another writer and kill -9."""

import signal

from losswatch.config import Config
from losswatch.pipeline.forgetting import forget
from losswatch.pipeline.job import ingest
from losswatch.warehouse.store import Warehouse
from tests.commands import finish, start, wait_until
from tests.ingested import all_rows, rows
from tests.synthetic import Spec, generate, write_archive


def test_two_writers_on_s3_with_more_keys_than_one_listing_holds(s3_client, s3_bucket, tmp_path):
    from moto.core import DEFAULT_ACCOUNT_ID
    from moto.s3.models import s3_backends

    def put(key, text):
        # The server is in this process, and a request for each key would take many seconds.
        s3_backends[DEFAULT_ACCOUNT_ID]["aws"].put_object(s3_bucket, key, text.encode())

    def train(key, seed, lines=20):
        put(key, generate(Spec(seed=seed, lines=lines, ending="killed")).text)

    for number in range(1100):
        put(f"a/checkpoints/{number}.npz", "weights")
    put("a/folder/", "")
    train("a/last by name+é/train.log", 1)
    train("b/exp/train.log", 2)
    train("bystander/train.log", 3)
    bucket = f"s3://{s3_bucket}"
    warehouse = f"{bucket}/b/warehouse"
    writers = [start("ingest", f"{bucket}/{source}", "-w", warehouse) for source in ("a", "b/e*")]
    assert [finish(writer)[0] for writer in writers] == [0, 0]
    assert rows(warehouse, "select name, last_step from runs order by name") == [
        ("exp", 2000),
        ("last by name+é", 2000),
    ]
    assert rows(warehouse, "select count(*) from files") == [(1102,)]

    # The warehouse lies within a source, and is no news to it.
    train("b/exp/train.log", 2, lines=30)
    sources = [f"{bucket}/b", f"{bucket}/gone", f"{bucket}/b/x*"]
    night = ingest(Warehouse(warehouse), sources, Config())
    assert (night.files_read, list(night.missing)) == (1, sources[1:])
    assert rows(warehouse, "select max(last_step) from runs") == [(3000,)]
    assert not ingest(Warehouse(warehouse), sources, Config()).committed

    forget(Warehouse(warehouse), ["exp"])
    assert rows(warehouse, "select count(distinct run_id) from steps") == [(1,)]
    assert s3_client.list_objects_v2(Bucket=s3_bucket, Prefix="b/warehouse/steps/")["KeyCount"] == 1


def test_ingests_killed_while_reading_and_modelling_leave_the_last_commit(tmp_path):
    logs, warehouse, clean = tmp_path / "logs", tmp_path / "warehouse", tmp_path / "clean"
    write_archive(logs / "old", files=3)
    ingest(Warehouse(str(warehouse)), [str(logs)], Config())
    before = all_rows(warehouse, logs)
    write_archive(logs / "new", files=8, seed=1)
    ingest(Warehouse(str(clean)), [str(logs)], Config())
    after = all_rows(clean, logs)
    for table in ("raw_progress", "attempts"):
        earlier, job = set((warehouse / table).iterdir()), start("ingest", logs, "-w", warehouse)
        wait_until(lambda: set((warehouse / table).iterdir()) - earlier)  # noqa: B023
        job.kill()
        assert finish(job)[0] == -signal.SIGKILL
        assert all_rows(warehouse, logs) in (before, after)

    manifest = ingest(Warehouse(str(warehouse)), [str(logs)], Config()).snapshot.manifest
    assert all_rows(warehouse, logs) == after
    stored = {str(path.relative_to(warehouse)) for path in warehouse.rglob("*.parquet*")}
    assert stored <= {file.path for file in manifest.parts + manifest.retired}
