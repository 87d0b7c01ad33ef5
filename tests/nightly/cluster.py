"""A Spark standalone master and two workers on loopback, each in a process group of its own."""

import os
import signal
import site
import subprocess
import venv
from contextlib import contextmanager, suppress
from pathlib import Path

import pyspark

from tests.commands import wait_until
from tests.nightly.servers import free_port

# Run by the executors' Python. While the file $HOLD exists, a task stops at its twentieth log and says so.
_HOLD = """
import os, sys, time

opened = []

def hold(event, arguments):
    if event == "open" and "train.log" in str(arguments[0]) and os.path.exists(os.environ["HOLD"]):
        opened.append(arguments[0])
        if len(opened) == 20:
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
    def __init__(self, folder, environment):
        self.folder, self.port, self.processes = folder, free_port(), {}
        self.url = f"spark://127.0.0.1:{self.port}"
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")} | {
            "SPARK_HOME": str(Path(pyspark.__file__).parent),
            "SPARK_LOCAL_DIRS": str(folder),
            "SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false",
            **environment,
        }

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def start(self, name, role, *arguments):
        command = [f"{self.environment['SPARK_HOME']}/bin/spark-class", f"org.apache.spark.deploy.{role}"]
        with (self.folder / f"{name}.log").open("w") as log:
            self.processes[name] = subprocess.Popen(
                [*command, "--host", "127.0.0.1", "--webui-port", "0", *map(str, arguments)],
                env=self.environment | {"HOLD": str(self.folder / f"{name}.hold")},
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
def standalone(folder, environment):
    cluster = Cluster(folder, environment)
    try:
        cluster.start("master", "master.Master", "--port", cluster.port)
        wait_until(lambda: "New state: ALIVE" in cluster.log("master"))
        for name in ("first", "second"):
            cluster.start(name, "worker.Worker", "-c", 1, "-m", "1g", "-d", folder / name, cluster.url)
        wait_until(lambda: cluster.log("master").count("Registering worker") == 2)
        yield cluster
    finally:
        for name in list(cluster.processes):
            cluster.kill(name)
