"""An S3 server on loopback, and AWS settings that point at it alone."""

import logging
import os
import secrets
import threading
from contextlib import contextmanager

import pytest


@contextmanager
def s3_server(refuse=lambda environ: None, tls=None):
    """Gives the endpoint. `refuse` may change a request, or give the status and the error code to answer it with."""
    from moto.server import create_backend_app
    from werkzeug.serving import make_server

    application = create_backend_app("s3")
    turn = threading.Lock()

    def one_request_at_a_time(environ, start_response):
        if refusal := refuse(environ):
            environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH") or 0))
            start_response(refusal[0], [("Content-Type", "application/xml")])
            return [f"<Error><Code>{refusal[1]}</Code><Message>Refused</Message></Error>".encode()]
        # S3 checks a condition and writes in one step. moto does so in two.
        with turn:
            return list(application(environ, start_response))

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, one_request_at_a_time, threaded=True, ssl_context=tls)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()


@pytest.fixture(scope="session")
def s3_endpoint():
    with s3_server() as endpoint:
        yield endpoint


@pytest.fixture
def s3_client(s3_endpoint, monkeypatch, tmp_path_factory):
    """A boto3 client. This process and its children get the same settings, and an empty cache of parts."""
    import boto3

    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    settings = {
        "AWS_ENDPOINT_URL": s3_endpoint,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "no_proxy": "127.0.0.1",
        "XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache")),
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    return boto3.Session().client("s3")


@pytest.fixture
def s3_bucket(s3_client):
    """The name of a new, empty bucket."""
    name = f"test-{secrets.token_hex(6)}"
    s3_client.create_bucket(Bucket=name)
    return name
