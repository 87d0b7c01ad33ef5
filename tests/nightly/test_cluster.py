"""Ingests on a real standalone cluster. The last test kills one of its workers."""

import os
import subprocess
import sys

import pytest
import yaml

from losswatch.config import Config
from losswatch.pipeline.job import ingest
from losswatch.warehouse.store import Warehouse
from tests import ROOT
from tests.commands import finish, run, start, wait_until
from tests.ingested import all_rows, rows
from tests.nightly.cluster import AWS, make_python, standalone
from tests.synthetic import write_archive


@pytest.fixture(scope="module")
def cluster(java, tmp_path_factory):
    environment = AWS | {"HOLD_AT": "train.log", "HOLD_AFTER": "20", "no_proxy": "127.0.0.1"}
    with standalone(tmp_path_factory.mktemp("cluster"), environment) as started:
        yield started


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    python = make_python(folder, with_libraries=True)
    assert b"No module" in subprocess.run([python, "-c", "import losswatch"], cwd=folder, capture_output=True).stderr
    return python


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """Enough logs for two tasks, and the rows that they give in-process."""
    folder = tmp_path_factory.mktemp("archive")
    write_archive(folder / "logs", files=80)
    ingest(Warehouse(str(folder / "warehouse")), [str(folder / "logs")], Config())
    return folder / "logs", all_rows(folder / "warehouse", folder / "logs")


def ingest_on(cluster, folder, logs, settings):
    config = folder / "config.yaml"
    config.write_text(yaml.safe_dump({"master": cluster.url, "warehouse": "warehouse", "spark": settings}))
    return start("ingest", logs, "-c", config)


def test_the_shipped_example_through_spark_submit_on_s3(cluster, python, archive, s3_client, s3_bucket, tmp_path):
    logs, expected = archive
    for log in logs.rglob("*.log"):
        s3_client.put_object(Bucket=s3_bucket, Key=f"experiments/{log.relative_to(logs)}", Body=log.read_bytes())
    example = (ROOT / "conf" / "cluster.yaml").read_text().replace("example-bucket", s3_bucket)
    example = example.replace("spark://spark.example.org:7077", cluster.url)
    (tmp_path / "cluster.yaml").write_text(example.replace("/opt/losswatch/.venv/bin/python", str(python)))
    status, said = run(
        *("--master", cluster.url, ROOT / "jobs" / "nightly.py", "--config", tmp_path / "cluster.yaml"),
        program="spark-submit",
        env=os.environ | {"PYSPARK_PYTHON": sys.executable},
    )
    assert status == 0, said
    warehouse = f"s3://{s3_bucket}/warehouse"
    assert all_rows(warehouse, f"s3://{s3_bucket}/experiments") == expected
    ((master, report),) = rows(warehouse, "select master, report from nights")
    assert master == cluster.url
    assert s3_client.head_object(Bucket=s3_bucket, Key=report.split("/", 3)[3])["ContentType"] == "text/html"


def test_a_cluster_with_no_room_is_one_line(cluster, archive, tmp_path):
    settings = {"spark.executor.memory": "64g", "spark.losswatch.executorWaitSeconds": 1}
    status, said = finish(ingest_on(cluster, tmp_path, archive[0], settings))
    assert (status, len(said)) == (3, 1) and "gave no executor for 1 s" in said[0]


def test_a_worker_killed_in_mid_task_loses_nothing(cluster, python, archive, tmp_path):
    logs, expected = archive
    holds = [cluster.folder / f"{name}.hold" for name in ("first", "second")]
    for hold in holds:
        hold.touch()
    job = ingest_on(cluster, tmp_path, logs, {"spark.pyspark.python": str(python)})
    try:
        wait_until(lambda: all(hold.with_suffix(".hold.reached").exists() for hold in holds) or job.poll())
        cluster.kill("first")
        holds[1].unlink()
    finally:
        status, said = finish(job)
        holds[0].unlink()
    assert (status, len(said)) == (0, 2), said
    assert all_rows(tmp_path / "warehouse", logs) == expected
