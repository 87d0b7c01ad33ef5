"""A real nginx on loopback, set up by the recipe in docs/dashboard.md."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests import ROOT

NAME = "losswatch.localhost"  # a browser takes any such name for loopback
LOGIN = {"username": "team", "password": "for this test"}


@contextmanager
def proxied(dashboard_url, folder):
    """Yields the proxy's URL."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or pytest.skip("nginx is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (recipe,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "dashboard.md").read_text(), re.DOTALL)
    for documented, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "losswatch.example.org": NAME,
        "/etc/ssl": folder,
        "/etc/nginx": folder,
        "http://127.0.0.1:8501": dashboard_url.rstrip("/"),
    }.items():
        assert documented in recipe
        recipe = recipe.replace(documented, str(here))
    certificate = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -keyout losswatch.key -out losswatch.pem"
    subprocess.run(["openssl", *certificate.split()], cwd=folder, check=True, capture_output=True)
    (folder / "losswatch.htpasswd").write_text("{username}:{{PLAIN}}{password}\n".format(**LOGIN))
    scratch = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    settings = f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {scratch} {recipe} }}"
    (folder / "nginx.conf").write_text(settings)
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            # nginx writes this file once it listens.
            while not (folder / "pid").exists():
                assert process.poll() is None
                time.sleep(0.05)
            yield f"https://{NAME}:{port}/"
        finally:
            process.terminate()
