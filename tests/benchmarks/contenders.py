"""What the benchmark runs as processes of their own: our reading stage alone, and the peers."""

import os
import resource
import sys
from pathlib import Path


def read_only(logs, warehouse):
    """An ingest up to the raw Parquet files and the facts of the index."""
    from losswatch.engines.engine import choose_engine
    from losswatch.pipeline.discover import discover
    from losswatch.pipeline.index import read_new_files
    from losswatch.pipeline.plan import make_plan
    from losswatch.pipeline.tables import opened_tables
    from losswatch.pipeline.workers import Workers
    from losswatch.warehouse.store import Warehouse

    with Warehouse(warehouse).transaction() as transaction, opened_tables(transaction) as tables:
        plan = make_plan([], discover([logs]), 1, 1, "")
        read_new_files(plan, tables, Workers(choose_engine(None, {}), tables.database))
        assert sum(part.rows for part in transaction.commit().parts("raw_progress"))


def driver_alone(logs, warehouse, report):
    """An ingest on Spark. It writes down the CPU seconds and the peak memory of this process, without its children."""
    from losswatch.cli.main import run

    sys.argv[1:] = ["ingest", logs, "-w", warehouse, "--master", "local[2]"]
    try:
        run()
    finally:
        used = resource.getrusage(resource.RUSAGE_SELF)
        Path(report).write_text(f"{used.ru_utime + used.ru_stime} {used.ru_maxrss / 1024}")


def peers_logs(logs):
    """Those whose progress lines end in a learning rate. On the others the peer's pattern backtracks, or it fails."""
    return [path for path in Path(logs).rglob("*.log") if b"L.r." in path.read_bytes()]


def marian_tensorboard(logs):
    """Its parser alone: nothing is stored or drawn."""
    from marian_tensorboard.marian_tensorboard import MarianLogParser

    values = 0
    for path in peers_logs(logs):
        parser = MarianLogParser()
        with path.open(errors="replace") as file:
            for line in file:
                try:
                    for _ in parser.parse_line(line):
                        values += 1
                except ValueError:  # It fails on a line that lost its time stamp.
                    continue
    assert values


def plain_spark(logs, target):
    """Progress lines only, a regexp_extract for each field."""
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    from pyspark.sql import SparkSession, functions

    fields = {
        "logged_at": (r"^\[([^\]]+)\]", "timestamp"),
        "epoch": (r"Ep\. (\d+)", "int"),
        "step": (r"Up\. (\d+)", "long"),
        "sentences": (r"Sen\. ([\d,]+)", "string"),
        "cost": (r"Cost (\S+)", "double"),
        "seconds": (r"Time ([\d.]+)s", "double"),
        "rate": (r"([\d.]+) words/s", "double"),
        "lr": (r"L\.r\. (\S+)", "double"),
    }
    spark = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false").getOrCreate()
    lines = spark.read.option("recursiveFileLookup", "true").text(logs).where("contains(value, ' : Sen. ')")
    columns = [
        functions.regexp_extract("value", form, 1).try_cast(to).alias(name) for name, (form, to) in fields.items()
    ]
    lines.select(functions.input_file_name().alias("path"), *columns).write.parquet(target, compression="zstd")


def tbparse(logs):
    from tbparse import SummaryReader

    assert len(SummaryReader(logs).scalars)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
