"""Servers on loopback that differ from AWS as other makers' do."""

import base64
import hashlib
import io
import ssl

import pytest
import trustme

from losswatch.errors import LosswatchError
from losswatch.warehouse import lease
from losswatch.warehouse.location import resolve
from losswatch.warehouse.store import Warehouse
from tests.s3 import s3_server
from tests.warehouse.writers import advance, stored, whole_number

REFUSED = "412 Precondition Failed", "PreconditionFailed"


def ceph(request):
    """Compares If-Match with the ETag as it is stored, without quotes."""
    if tag := request.get("HTTP_IF_MATCH"):
        if tag.startswith('"'):
            return REFUSED
        request["HTTP_IF_MATCH"] = f'"{tag}"'
    return None


def old_minio(request):
    if request["QUERY_STRING"].startswith("delete"):
        body = request["wsgi.input"].read(int(request["CONTENT_LENGTH"]))
        request["wsgi.input"] = io.BytesIO(body)
        if request.get("HTTP_CONTENT_MD5") != base64.b64encode(hashlib.md5(body).digest()).decode():
            return "400 Bad Request", "MissingContentMD5"
    return None


@pytest.mark.parametrize("maker", [ceph, old_minio])
def test_commits_deletions_and_the_lease_work(s3_client, s3_bucket, monkeypatch, maker):
    with s3_server(maker) as endpoint:
        monkeypatch.setenv("AWS_ENDPOINT_URL", endpoint)
        location = f"s3://{s3_bucket}/w"
        advance(Warehouse(location))
        assert s3_client.get_object(Bucket=s3_bucket, Key="w/losswatch.lock")["Body"].read().startswith(b"\n")

        s3_client.put_object(Bucket=s3_bucket, Key="w/losswatch.lock", Body=b"a writer that died\n")
        monkeypatch.setattr(lease, "EXPIRY_SECONDS", -1)
        warehouse = Warehouse(location)
        assert {part.path for part in advance(warehouse, purge=True).manifest.parts} == stored(warehouse)
        assert whole_number(warehouse) == 2


def test_server_that_refuses_every_if_match_is_named_and_no_writer_is_blamed(s3_client, s3_bucket, monkeypatch):
    s3_client.put_object(Bucket=s3_bucket, Key="w/losswatch.lock", Body=b"\n")
    with s3_server(lambda request: "HTTP_IF_MATCH" in request and REFUSED) as endpoint:
        monkeypatch.setenv("AWS_ENDPOINT_URL", endpoint)
        with pytest.raises(LosswatchError, match="refuses a conditional write"):
            advance(Warehouse(f"s3://{s3_bucket}/w"))


def test_private_certificate_authority_is_trusted_by_both_clients(s3_bucket, monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with s3_server(tls=tls) as endpoint:
        monkeypatch.setenv("AWS_ENDPOINT_URL", endpoint)
        monkeypatch.setenv("AWS_CA_BUNDLE", str(tmp_path / "ca.pem"))
        warehouse = Warehouse(f"s3://{s3_bucket}/w")
        (part,) = advance(warehouse).parts("steps")
        files, path = resolve(f"{warehouse.location}/{part.path}")
        assert files.get_file_info(path).size == part.bytes
