"""A Spark standalone master and two workers, on loopback or on test hosts, each in a process group of its own."""

import os
import signal
import site
import subprocess
import venv
from collections import defaultdict
from contextlib import contextmanager, suppress
from pathlib import Path

import pyspark

from tests.commands import wait_until
from tests.nightly.hosts import Host
from tests.nightly.servers import free_port

WORKERS = ("first", "second")
AWS = {
    **dict.fromkeys(["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"], "testing"),
    **dict.fromkeys(["AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"], os.devnull),
    "AWS_EC2_METADATA_DISABLED": "true",
}
# Run by the executors' Python. While the file $HOLD exists, a task stops and says so once it has opened $HOLD_AFTER
# files with $HOLD_AT in their names.
_HOLD = """
import os, sys, time

opened = []

def hold(event, arguments):
    if event == "open" and os.path.exists(os.getenv("HOLD", "")) and os.environ["HOLD_AT"] in str(arguments[0]):
        opened.append(arguments[0])
        if len(opened) == int(os.environ["HOLD_AFTER"]):
            open(os.environ["HOLD"] + ".reached", "w").close()
            while os.path.exists(os.environ["HOLD"]):
                time.sleep(0.05)

sys.addaudithook(hold)
"""


def make_python(folder, with_libraries):
    """A Python that cannot import losswatch from this checkout, which an installed finder would otherwise map."""
    venv.create(folder, symlinks=True)
    if with_libraries:
        (packages,) = folder.glob("lib/*/site-packages")
        (packages / "hold_tasks.py").write_text(_HOLD)
        (packages / "libraries.pth").write_text("\n".join([*site.getsitepackages(), "import hold_tasks"]))
    return folder / "bin" / "python"


class Cluster:
    def __init__(self, folder, environment, hosts):
        self.folder, self.port, self.processes, self.hosts = folder, free_port(), {}, defaultdict(Host, hosts)
        self.url = f"spark://{self.hosts['master'].address}:{self.port}"
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")} | {
            "SPARK_HOME": str(Path(pyspark.__file__).parent),
            "SPARK_LOCAL_DIRS": str(folder),
            "SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false",
            **environment,
        }

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def environment_of(self, name):
        address = dict.fromkeys(["SPARK_LOCAL_IP", "SPARK_LOCAL_HOSTNAME"], self.hosts[name].address)
        return self.environment | address | {"HOLD": str(self.folder / f"{name}.hold")}

    def start(self, name, role, *arguments):
        command = [f"{self.environment['SPARK_HOME']}/bin/spark-class", f"org.apache.spark.deploy.{role}"]
        self.launch(name, *command, "--host", self.hosts[name].address, "--webui-port", 0, *arguments)

    def launch(self, name, *command):
        with (self.folder / f"{name}.log").open("w") as log:
            self.processes[name] = subprocess.Popen(
                [*self.hosts[name].prefix, *map(str, command)],
                env=self.environment_of(name),
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def kill(self, name):
        """Ends a worker and its executors without warning."""
        process = self.processes.pop(name)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def standalone(folder, environment, hosts=()):
    cluster = Cluster(folder, environment, hosts)
    try:
        cluster.start("master", "master.Master", "--port", cluster.port)
        wait_until(lambda: "New state: ALIVE" in cluster.log("master"))
        for name in WORKERS:
            cluster.start(name, "worker.Worker", "-c", 1, "-m", "1g", "-d", folder / name, cluster.url)
        wait_until(lambda: cluster.log("master").count("Registering worker") == 2)
        yield cluster
    finally:
        for name in list(cluster.processes):
            cluster.kill(name)
