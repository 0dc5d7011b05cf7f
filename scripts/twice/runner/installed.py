"""Which dbt the user has: the one that typing `dbt` starts, or else the one beside this command."""

import os
import re
import shutil
import subprocess
import sysconfig
from importlib import metadata
from pathlib import Path

from twice.errors import CouldNotRun

OLDEST = (1, 10, 5)
# dbt 2 would ask the internet for a newer version. Its --no-version-check means something else to dbt 1.
OFFLINE = {"DBT_DISABLE_VERSION_CHECK": "true"}
# Such as "dbt-fusion 2.0.0" and "dbt-core 2.0.0". dbt 1 begins with "Core:".
DBT_2 = re.compile(rb"^dbt\S* v?[2-9]\.", re.MULTILINE)
LAUNCHER_BYTES = 1 << 20


def program_to_start() -> str | None:
    """None where dbt can run in this process."""
    program = _program()
    if _has_dbt_1() and not (program and _is_dbt_2(program)):
        return None
    if program is None:
        raise CouldNotRun("There is no dbt on the PATH. Install dbt, or activate the environment that has it.")
    return program


def require_dbt_1(command: str) -> None:
    """For a command that reaches into dbt's Python."""
    if (program := _program()) and _is_dbt_2(program):
        raise CouldNotRun(
            f"twice {command} does not work on dbt 2, which has no Python API, and {program} is dbt 2. "
            "Nothing was written.\nRun it in an activated environment that has dbt-core 1 and twice."
        )
    if not _has_dbt_1():
        raise CouldNotRun(
            f"twice {command} needs dbt-core {'.'.join(map(str, OLDEST))} or a later dbt 1 in the same Python "
            "environment. Nothing was written.\nInstall twice with the pip that installed dbt."
        )


def _program() -> str | None:
    return shutil.which("dbt") or shutil.which("dbt", path=sysconfig.get_path("scripts"))


def _has_dbt_1() -> bool:
    try:
        version = metadata.version("dbt-core")
    except metadata.PackageNotFoundError:
        return False
    return OLDEST <= tuple(map(int, re.findall(r"\d+", version))) < (2,)


def _is_dbt_2(program: str) -> bool:
    try:
        # dbt 1 takes seconds to tell its version, but its launcher names its module.
        with Path(program).open("rb") as file:
            if b"from dbt.cli.main import" in file.read(LAUNCHER_BYTES):
                return False
        told = subprocess.run([program, "--version"], env=os.environ | OFFLINE, capture_output=True)
    except OSError as error:
        raise CouldNotRun(f"{program} could not be started: {error}. Check it with: dbt --version") from error
    return DBT_2.search(told.stdout) is not None
