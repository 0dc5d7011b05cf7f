"""A real PostgreSQL server that lives for one `with` block."""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from servers.ports import LOOPBACK, free_port

USER = "postgres"
IS_ROOT = os.geteuid() == 0
# PostgreSQL refuses to run as root.
SERVER_ACCOUNT = "nobody" if IS_ROOT else None


@dataclass(frozen=True)
class PostgresServer:
    programs: Path
    home: Path
    port: int
    host: str = LOOPBACK

    def run(self, program: str, *arguments: str) -> None:
        command = [str(self.programs / program), "--pgdata", str(self.home / "data"), *arguments]
        done = subprocess.run(command, user=SERVER_ACCOUNT, cwd=self.home, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"{program} failed:\n{done.stdout}{done.stderr}")

    def control(self, action: str) -> None:
        """Start, stop or restart. The last two are abrupt, as a crash is."""
        self.run("pg_ctl", "--wait", "--mode", "immediate", "--log", str(self.home / "server.log"), action)


@contextmanager
def postgres_server(settings: Mapping[str, str] | None = None) -> Iterator[PostgresServer]:
    programs = _programs()
    with tempfile.TemporaryDirectory(prefix="twice-postgres-") as folder:
        server = PostgresServer(programs, Path(folder), free_port())
        if SERVER_ACCOUNT:
            shutil.chown(folder, SERVER_ACCOUNT)
        server.run("initdb", "--username", USER, "--auth", "trust", "--encoding", "UTF8", "--no-locale", "--no-sync")
        network = {"listen_addresses": server.host, "port": str(server.port), "unix_socket_directories": ""}
        with (server.home / "data" / "postgresql.conf").open("a") as config:
            config.writelines(f"{name} = '{value}'\n" for name, value in {**network, **(settings or {})}.items())
        server.control("start")
        try:
            yield server
        finally:
            server.control("stop")


def _programs() -> Path:
    # Parallel test workers must not both start an install.
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not _installed():
            _install()
    if programs := _installed():
        return programs
    command = "brew install postgresql" if sys.platform == "darwin" else "sudo apt-get install postgresql"
    raise RuntimeError(f"The PostgreSQL server is not installed, and could not be. Run: {command}")


def _installed() -> Path | None:
    # Debian keeps the server's programs off the PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return Path(initdb).resolve().parent if initdb else None


def _install() -> None:
    if not shutil.which("apt-get") or not (IS_ROOT or shutil.which("sudo")):
        return
    apt = [*([] if IS_ROOT else ["sudo", "--non-interactive"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    subprocess.run([*apt, "update", "--quiet"], check=False)
    subprocess.run([*apt, "install", "--quiet", "--yes", "postgresql"], check=False)
