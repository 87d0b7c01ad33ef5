"""An ingest whose driver, master, workers and S3 server are on five hosts, with a worker killed while it models."""

import json
import os
import subprocess
import sys

import yaml

from losswatch.config import load_config
from losswatch.pipeline.job import ingest
from losswatch.warehouse.store import Warehouse
from tests import ROOT
from tests.commands import BIN, LOSSWATCH, finish, wait_until
from tests.ingested import all_rows
from tests.nightly.cluster import AWS, WORKERS, make_python, standalone
from tests.nightly.hosts import hosts
from tests.synthetic import write_archive

UPLOAD = """
import sys, pathlib, boto3
client, logs = boto3.client("s3"), pathlib.Path(sys.argv[1])
client.create_bucket(Bucket="team")
for log in logs.rglob("*.log"):
    client.put_object(Bucket="team", Key=f"logs/{log.relative_to(logs)}", Body=log.read_bytes())
"""
READ_BACK = """
import json
from tests.ingested import all_rows
print(json.dumps(all_rows("s3://team/warehouse", "s3://team/logs")))
"""
DETECTOR = "select run_id, 'Long.' as summary from steps where step > getvariable('long.steps') group by run_id"


def test_a_worker_killed_while_modelling_loses_nothing(java, tmp_path):
    logs, config = tmp_path / "logs", tmp_path / "config.yaml"
    write_archive(logs, files=12)
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "long.sql").write_text(DETECTOR)
    settings = {"detectors": ["own"], "thresholds": {"long": {"steps": 20000}}}
    config.write_text(yaml.safe_dump(settings))
    ingest(Warehouse(str(tmp_path / "expected")), [str(logs)], load_config(config))
    expected = all_rows(tmp_path / "expected", logs)
    assert any("Long." in row for row in expected)

    # A task copies raw rows from S3 just before it models them.
    holding = {"HOLD_AT": "raw_progress-0", "HOLD_AFTER": "1", "no_proxy": "*"}
    with hosts("driver", "s3", "master", *WORKERS) as network, standalone(tmp_path, AWS | holding, network) as cluster:
        driver, s3 = network["driver"], network["s3"]
        cluster.launch("s3", BIN / "moto_server", "-H", s3.address, "-p", 9000)
        wait_until(lambda: "Running on" in cluster.log("s3"))
        environment = cluster.environment_of("driver") | {
            "AWS_ENDPOINT_URL": f"http://{s3.address}:9000",
            "AWS_DEFAULT_REGION": "us-east-1",
            "XDG_CACHE_HOME": str(tmp_path / "cache"),
        }
        on_driver = {"env": environment, "cwd": ROOT, "stdout": subprocess.PIPE, "text": True}
        subprocess.run([*driver.prefix, sys.executable, "-c", UPLOAD, logs], check=True, **on_driver)

        spark = {"spark.pyspark.python": str(make_python(tmp_path / "python", with_libraries=True))}
        config.write_text(yaml.safe_dump(settings | {"master": cluster.url, "spark": spark}))
        holds = {name: tmp_path / f"{name}.hold" for name in WORKERS}
        for hold in holds.values():
            hold.touch()
        command = [*driver.prefix, LOSSWATCH, "ingest", "s3://team/logs", "-w", "s3://team/warehouse", "-c", config]
        job = subprocess.Popen(command, stderr=subprocess.STDOUT, **on_driver)

        def modelling():
            return [name for name, hold in holds.items() if os.path.exists(f"{hold}.reached")]  # noqa: PTH110

        try:
            wait_until(lambda: modelling() or job.poll() is not None)
            # The executors have the detector from the driver, and not from its file.
            (tmp_path / "own" / "long.sql").unlink()
            for name in modelling():
                cluster.kill(name)
        finally:
            for hold in holds.values():
                hold.unlink()
            status, said = finish(job)
        assert (status, len(said)) == (0, 2), said
        assert len(cluster.processes.keys() & set(WORKERS)) == 1
        stored = subprocess.run([*driver.prefix, sys.executable, "-c", READ_BACK], check=True, **on_driver)
    assert json.loads(stored.stdout) == expected
