"""The objects under one S3 prefix. pyarrow.fs cannot make a write conditional, so this goes through boto3."""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any

import boto3
from boto3.exceptions import Boto3Error
from botocore.awsrequest import AWSRequest
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from losswatch.warehouse.location import S3, s3_address
from losswatch.warehouse.storage import Stat

_KEYS_PER_REQUEST = 1000
_CONDITION_FAILED = ("PreconditionFailed", "ConditionalRequestConflict", "NoSuchKey")
_CONFIG = Config(
    connect_timeout=10,
    max_pool_connections=32,
    retries={"mode": "standard"},
    # Many other makers' servers reject the checksums that AWS has made optional.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)


@dataclass(frozen=True)
class Content:
    data: bytes
    tag: str
    age: float  # seconds since it was written, by the server's clock


class Objects:
    """Paths are relative to the prefix, and every failure is an OSError."""

    def __init__(self, location: str) -> None:
        self._bucket, _, prefix = location.removeprefix(S3).partition("/")
        self._prefix = f"{prefix}/" if prefix else ""
        region, endpoint, _ = s3_address()
        with _as_os_error():
            self._client = boto3.Session().client("s3", region_name=region, endpoint_url=endpoint, config=_CONFIG)
        self._client.meta.events.register("before-sign.s3.DeleteObjects", _add_content_md5)
        self._bare_tags = False

    def first_names(self) -> set[str]:
        """The first page of objects and folders at the top level."""
        with _as_os_error():
            page = self._client.list_objects_v2(Bucket=self._bucket, Prefix=self._prefix, Delimiter="/")
        keys = [item["Key"] for item in page.get("Contents", [])]
        keys += [item["Prefix"] for item in page.get("CommonPrefixes", [])]
        return {key.removeprefix(self._prefix).removesuffix("/") for key in keys if key != self._prefix}

    def listing(self, start: str) -> dict[str, Stat]:
        """Every object whose path begins with `start`."""
        pages = self._client.get_paginator("list_objects_v2").paginate(Bucket=self._bucket, Prefix=self._prefix + start)
        with _as_os_error():
            items = [item for page in pages for item in page.get("Contents", [])]
        return {
            item["Key"].removeprefix(self._prefix): Stat(item["Size"], item["LastModified"].timestamp())
            for item in items
        }

    def read(self, path: str) -> Content | None:
        with _as_os_error():
            try:
                response = self._client.get_object(**self._address(path))
            except self._client.exceptions.NoSuchKey:
                return None
            now = parsedate_to_datetime(response["ResponseMetadata"]["HTTPHeaders"]["date"])
            return Content(response["Body"].read(), response["ETag"], (now - response["LastModified"]).total_seconds())

    def swap(self, path: str, data: bytes, tag: str | None) -> str | None:
        """Writes `data` if the object still has `tag`, or is absent and `tag` is None. Gives the new tag if it did."""
        condition = {"IfMatch": tag.strip('"') if self._bare_tags else tag} if tag else {"IfNoneMatch": "*"}
        with _as_os_error():
            try:
                return str(self._client.put_object(**self._address(path), Body=data, **condition)["ETag"])
            except ClientError as error:
                if error.response["Error"]["Code"] not in _CONDITION_FAILED:
                    raise
        # When an answer is lost boto3 asks again, and the second request fails on the first one's success.
        current = self.read(path)
        if current and current.tag == tag and not self._bare_tags:
            # The condition held and was refused: Ceph and DigitalOcean Spaces match a tag only without its quotes.
            self._bare_tags = True
            return self.swap(path, data, tag)
        return current.tag if current and current.data == data else None

    def write(self, path: str, data: bytes) -> None:
        with _as_os_error():
            self._client.put_object(**self._address(path), Body=data)

    def upload(self, path: str, local_file: Path) -> None:
        with _as_os_error():
            self._client.upload_file(str(local_file), **self._address(path))

    def download(self, path: str, local_file: Path) -> None:
        with _as_os_error(), local_file.open("wb") as file:
            try:
                self._client.download_fileobj(Fileobj=file, **self._address(path))
            except ClientError as error:
                if error.response["Error"]["Code"] in ("404", "NoSuchKey"):
                    raise FileNotFoundError(path) from error
                raise

    def delete(self, paths: Sequence[str]) -> None:
        for start in range(0, len(paths), _KEYS_PER_REQUEST):
            keys = [{"Key": self._prefix + path} for path in paths[start : start + _KEYS_PER_REQUEST]]
            with _as_os_error():
                response = self._client.delete_objects(Bucket=self._bucket, Delete={"Objects": keys, "Quiet": True})
            if errors := response.get("Errors"):
                raise OSError(f"{errors[0]['Key']} was not deleted ({errors[0]['Code']})")

    def _address(self, path: str) -> dict[str, Any]:
        return {"Bucket": self._bucket, "Key": self._prefix + path}


def _add_content_md5(request: AWSRequest, **_: object) -> None:
    """Older MinIO and others demand this header of a deletion, where boto3 now sends a CRC32."""
    del request.headers["Content-MD5"]
    request.headers["Content-MD5"] = base64.b64encode(
        hashlib.md5(request.body, usedforsecurity=False).digest()
    ).decode()


@contextmanager
def _as_os_error() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError, ValueError) as error:
        raise OSError(str(error).rstrip(".")) from error
