import os
import socket
import stat
import time
from pathlib import Path

import pytest
from botocore.client import BaseClient

from losswatch.errors import LosswatchError
from losswatch.warehouse import cache, lease
from losswatch.warehouse.connect import connect
from losswatch.warehouse.objects import Objects
from losswatch.warehouse.store import Warehouse
from tests.warehouse.writers import advance, listed, notes, numbers, stage, stored, whole_number


def copies():
    return {str(copy) for copy in cache.cache_folder("parts").iterdir()}


def change_puts(monkeypatch, put):
    send = BaseClient._make_api_call

    def call(client, operation, parameters):
        if operation != "PutObject":
            return send(client, operation, parameters)
        return put(lambda changed: send(client, operation, changed), parameters)

    monkeypatch.setattr(BaseClient, "_make_api_call", call)


def test_writer_that_lost_its_lease_cannot_undo_a_commit(bucket, monkeypatch, tmp_path):
    advance(bucket)
    monkeypatch.setattr(lease, "EXPIRY_SECONDS", -1)
    with pytest.raises(LosswatchError, match="Another writer changed"), bucket.transaction() as paused:
        paused.state["number"] = 100
        advance(bucket)
        paused.commit()
    with pytest.raises(LosswatchError, match="Another writer changed"), bucket.transaction() as paused:
        stage(paused)
        advance(bucket)
        paused.commit()
    assert whole_number(bucket) == 3
    assert stored(bucket) == listed(bucket)


def test_lease_is_renewed(bucket, monkeypatch):
    monkeypatch.setattr(lease, "RENEW_SECONDS", 0.01)
    objects, tags = Objects(bucket.location), set()
    with bucket.transaction():
        for _ in range(1000):
            tags.add(objects.read("losswatch.lock").tag)
            if len(tags) == 3:
                break
            time.sleep(0.01)
    assert len(tags) == 3
    with bucket.transaction(wait_seconds=0) as transaction:
        assert transaction.commit().version == 1


def test_write_that_is_sent_twice_counts_once(bucket, monkeypatch):
    change_puts(
        monkeypatch, lambda send, parameters: ("IfMatch" not in parameters or send(parameters)) and send(parameters)
    )
    assert advance(bucket).version == whole_number(bucket) == 1


@pytest.mark.parametrize("ignored", ["IfMatch", "IfNoneMatch"])
def test_server_that_ignores_conditions_is_refused(bucket, monkeypatch, ignored):
    change_puts(monkeypatch, lambda send, parameters: send({k: v for k, v in parameters.items() if k != ignored}))
    with pytest.raises(LosswatchError, match="ignores conditional writes"):
        advance(bucket)
    assert not bucket.exists()


def test_more_than_a_thousand_keys(bucket, s3_bucket):
    from moto.core import DEFAULT_ACCOUNT_ID
    from moto.s3.models import s3_backends

    advance(bucket)
    for number in range(1100):
        key = f"team/warehouse/steps/000001-0a1b2c3d-{number:016x}.parquet"
        s3_backends[DEFAULT_ACCOUNT_ID]["aws"].put_object(s3_bucket, key, b"orphan")
    assert len(stored(bucket)) == 1102
    advance(bucket)
    assert whole_number(bucket) == 2
    assert stored(bucket) == listed(bucket)


def test_prefix_of_something_else_is_left_alone(bucket, s3_client, s3_bucket):
    s3_client.put_object(Bucket=s3_bucket, Key="team/warehouse/photos/1.jpg", Body=b"x")
    with pytest.raises(LosswatchError, match="not a losswatch warehouse: it holds 'photos'"):
        advance(bucket)
    assert s3_client.list_objects_v2(Bucket=s3_bucket)["KeyCount"] == 1


def test_newer_format_is_refused(bucket, s3_client, s3_bucket):
    newer = b'{"format": "losswatch", "format_version": 3}'
    s3_client.put_object(Bucket=s3_bucket, Key="team/warehouse/manifest.json", Body=newer)
    with pytest.raises(LosswatchError, match="has format 3"):
        advance(bucket)
    assert s3_client.list_objects_v2(Bucket=s3_bucket)["KeyCount"] == 1


@pytest.mark.parametrize("prefix", ["", "w", "it's é+%20 [1]*/a=b"])
def test_prefixes(s3_client, s3_bucket, prefix):
    if prefix:
        s3_client.put_object(Bucket=s3_bucket, Key=f"{prefix}/")  # a console's "create folder"
        s3_client.put_object(Bucket=s3_bucket, Key=f"{prefix}2/neighbour")
    warehouse = Warehouse(f"s3://{s3_bucket}/{prefix}")
    warehouse.append("events", [{"text": "x"}])
    advance(warehouse)
    assert (whole_number(warehouse), notes(warehouse)) == (1, ["x"])


def test_missing_bucket_and_closed_port_are_messages(s3_client, monkeypatch):
    with pytest.raises(LosswatchError, match=r"s3://absent/w.*NoSuchBucket.*Check the bucket's name"):
        Warehouse("s3://absent/w").snapshot()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
        with pytest.raises(LosswatchError, match=r"Could not connect.*AWS_ENDPOINT_URL"):
            Warehouse("s3://absent/w").snapshot()


def test_only_the_tables_of_a_query_are_downloaded(bucket):
    snapshot = advance(bucket)
    cache.discard(f"{bucket.location}/{part.path}" for part in snapshot.all_parts)
    connection = connect(snapshot, for_sql="select line from Timeline")
    assert connection.execute("select line from Timeline").fetchall() == [(1,)]
    assert len(copies()) == 1


def test_cache_is_private_and_mends_a_cut_copy(bucket):
    snapshot = advance(bucket)
    Path(snapshot.local_path(snapshot.parts("runs")[0])).write_bytes(b"PAR")
    assert whole_number(bucket) == 1
    assert stat.S_IMODE(Path(os.environ["XDG_CACHE_HOME"], "losswatch").stat().st_mode) == 0o700


def test_cache_is_bounded_but_spares_copies_in_use(bucket, monkeypatch):
    monkeypatch.setattr(cache, "LIMIT_BYTES", 1)
    connection = connect(advance(bucket))
    held = copies()
    advance(bucket)
    whole_number(bucket)
    cache.trim()
    assert len(copies()) == 4
    monkeypatch.setattr(cache, "RECENT_SECONDS", -1)
    cache.trim()
    assert copies() == held
    assert numbers(connection) == [1, 1]


def test_purge_reaches_the_cache(bucket):
    advance(bucket)
    whole_number(bucket)
    replaced = copies()
    advance(bucket, purge=True)
    assert replaced and not replaced & copies()
