"""Locations as users write them: local paths, file:// and s3:// URLs."""

import os
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from losswatch.errors import LosswatchError, UsageError

if TYPE_CHECKING:
    from pyarrow.fs import FileSystem

S3 = "s3://"
_URL = re.compile(r"([a-z][a-z0-9+.-]*)://(.*)", re.IGNORECASE | re.DOTALL)
_BUCKET = re.compile(r"[\w.-]+")


def absolute(location: str) -> str:
    """The one spelling of a location: an absolute local path, or s3://bucket/key with no closing slash."""
    url = _URL.fullmatch(location)
    if not url:
        return os.path.abspath(os.path.expanduser(location))  # noqa: PTH100, PTH111 (links stay as written)
    scheme, rest = url[1].lower(), url[2]
    host, _, path = rest.partition("/")
    if scheme == "file":
        if host not in ("", "localhost"):
            raise UsageError(f"{location} names the host {host}. A local file is written file:///path or just /path.")
        return os.path.normpath(Path("/", unquote(path)))
    if scheme in ("s3", "s3a"):
        if not _BUCKET.fullmatch(host):
            raise UsageError("An S3 location is written s3://bucket/prefix. Keys go in the usual AWS settings.")
        return S3 + "/".join(filter(None, rest.split("/")))
    raise UsageError(f"{scheme}:// locations are not supported. Use a local or mounted path, file:// or s3://.")


def resolve(location: str) -> tuple["FileSystem", str]:
    """The file system that holds `location`, and the path within it."""
    from pyarrow.fs import LocalFileSystem

    location = absolute(location)
    if not location.startswith(S3):
        return LocalFileSystem(), location
    path = location.removeprefix(S3)
    settings = tuple(sorted(item for item in os.environ.items() if item[0].startswith("AWS_")))
    return _s3_file_system(path.partition("/")[0], settings), path


def s3_address() -> tuple[str | None, str | None, str | None]:
    """The region, endpoint and trusted certificates in the AWS settings. Arrow and boto3 each read only some."""
    from botocore.exceptions import BotoCoreError
    from botocore.session import Session

    try:
        profile = Session().get_scoped_config()
    except BotoCoreError as error:
        raise UsageError(f"The AWS settings cannot be used: {error}. Check AWS_PROFILE and ~/.aws/config.") from error
    region = os.getenv("AWS_REGION") or os.getenv("AWS_DEFAULT_REGION") or profile.get("region")
    endpoint = os.getenv("AWS_ENDPOINT_URL_S3") or os.getenv("AWS_ENDPOINT_URL") or profile.get("endpoint_url")
    if endpoint and not endpoint.startswith(("http://", "https://")):
        raise UsageError("The S3 endpoint must begin with http:// or https://. Check AWS_ENDPOINT_URL.")
    certificates = os.getenv("AWS_CA_BUNDLE") or profile.get("ca_bundle") or os.getenv("REQUESTS_CA_BUNDLE")
    # Other makers' servers take any region, and only AWS can say where a bucket is.
    return region or ("us-east-1" if endpoint else None), endpoint, certificates


@cache
def _s3_file_system(bucket: str, _settings: object) -> "FileSystem":
    """One client per bucket and environment, so that a task's many files share its connections."""
    from pyarrow.fs import S3FileSystem, resolve_s3_region

    region, endpoint, certificates = s3_address()
    try:
        return S3FileSystem(
            region=region or resolve_s3_region(bucket), endpoint_override=endpoint, tls_ca_file_path=certificates
        )
    except OSError as error:
        raise LosswatchError(f"Cannot reach {S3}{bucket}: {error}. Check its name, or set AWS_REGION.") from error
