"""A real Trino coordinator and a separate worker, with an Iceberg catalog, that live for one `with` block."""

import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from servers.ports import LOOPBACK, free_port

INSTALLATION = Path(__file__).parents[2] / ".venv-trino-server"
SECONDS_TO_START = 600
JVM_OPTIONS = ["-Xmx3G", "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=512M", "-XX:+UseParallelGC"]


@dataclass
class TrinoServer:
    home: Path
    port: int
    host: str = LOOPBACK
    catalog: str = "iceberg"
    user: str = "twice"
    processes: dict[str, subprocess.Popen[bytes]] = field(default_factory=dict)

    def start(self, node: str) -> None:
        """Start the "coordinator" or the "worker"."""
        folder = self.home / node
        self._configure(node, folder)
        launcher = INSTALLATION / "opt/trino-server/bin/launcher.py"
        command = [sys.executable, str(launcher), "run", "--etc-dir", str(folder), "--data-dir", str(folder)]
        environment = {**os.environ, "PATH": f"{INSTALLATION / 'bin'}{os.pathsep}{os.environ['PATH']}"}
        with (folder / "server.log").open("a") as log:
            self.processes[node] = subprocess.Popen(command, env=environment, stdout=log, stderr=subprocess.STDOUT)

    def kill(self, node: str) -> None:
        process = self.processes.pop(node)
        process.kill()
        process.wait()

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + SECONDS_TO_START
        while time.monotonic() < deadline:
            for node, process in self.processes.items():
                if process.poll() is not None:
                    raise RuntimeError(
                        f"Trino's {node} stopped:\n{(self.home / node / 'server.log').read_text()[-4000:]}"
                    )
            # The generated table is read on a worker, so an answer shows that both nodes work.
            with suppress(OSError):
                if self._answers("select count(*) from tpch.tiny.region"):
                    return
            time.sleep(1)
        raise RuntimeError(f"Trino did not start in {SECONDS_TO_START} s.")

    def _answers(self, query: str) -> bool:
        url, body = f"http://{self.host}:{self.port}/v1/statement", query.encode()
        reply = self._request(url, body)
        while "nextUri" in reply:
            reply = self._request(str(reply["nextUri"]))
        return "error" not in reply

    def _request(self, url: str, body: bytes | None = None) -> dict[str, object]:
        request = urllib.request.Request(url, body, {"X-Trino-User": self.user})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as response:
            return dict(json.load(response))

    def _configure(self, node: str, folder: Path) -> None:
        is_coordinator = node == "coordinator"
        config = {
            "coordinator": str(is_coordinator).lower(),
            "http-server.http.port": str(self.port if is_coordinator else free_port()),
            "http-server.log.enabled": "false",
            "discovery.uri": f"http://{self.host}:{self.port}",
            "query.remote-task.max-error-duration": "20s",
            "task.concurrency": "2",
            # Trino walks all the tasks that it remembers several times a second.
            "task.info.max-age": "1m",
        }
        if is_coordinator:
            config["node-scheduler.include-coordinator"] = "false"
        identity = {"node.environment": "test", "node.id": f"{node}-{time.monotonic_ns()}"}
        loopback = {"node.bind-ip": self.host, "node.internal-address": self.host}
        iceberg = {
            "connector.name": "iceberg",
            "iceberg.catalog.type": "TESTING_FILE_METASTORE",
            "hive.metastore.catalog.dir": (self.home / "warehouse").as_uri(),
            "iceberg.max-partitions-per-writer": "1000",
        }
        _write_properties(folder / "config.properties", config)
        _write_properties(
            folder / "node.properties", {**identity, **loopback, "plugin.dir": str(self.home / "plugins")}
        )
        _write_properties(folder / "catalog" / f"{self.catalog}.properties", iceberg)
        _write_properties(folder / "catalog" / "tpch.properties", {"connector.name": "tpch"})
        (folder / "jvm.config").write_text("\n".join(JVM_OPTIONS))


@contextmanager
def trino_server() -> Iterator[TrinoServer]:
    if not INSTALLATION.exists():
        raise RuntimeError("Trino is not installed. Run: make install-trino")
    with tempfile.TemporaryDirectory(prefix="twice-trino-") as folder:
        server = TrinoServer(Path(folder), free_port())
        # Loading every plugin would take minutes.
        (server.home / "plugins").mkdir()
        for plugin in ("iceberg", "tpch"):
            (server.home / "plugins" / plugin).symlink_to(INSTALLATION / "opt/trino-server/plugin" / plugin)
        try:
            server.start("coordinator")
            server.start("worker")
            server.wait_until_ready()
            yield server
        finally:
            for node in list(server.processes):
                server.kill(node)


def _write_properties(path: Path, properties: Mapping[str, str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{name}={value}\n" for name, value in properties.items()))
