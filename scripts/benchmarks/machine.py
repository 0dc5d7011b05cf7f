"""The hardware and the versions that a benchmark ran on."""

import os
import platform
import re
from importlib.metadata import distributions
from pathlib import Path

PACKAGES = ("dbt-core", "dbt-duckdb", "dbt-postgres", "dbt-trino")


def describe_machine() -> str:
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    installed = {each.name.replace("_", "-"): each.version for each in distributions()}
    versions = {"Python": platform.python_version(), **{name: installed.get(name) for name in PACKAGES}}
    software = ", ".join(f"{name} {version}" for name, version in versions.items() if version)
    return f"{os.cpu_count()} cores of {_processor()}, {memory:.0f} GiB of memory, {platform.system()}. {software}."


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", listing.read_text()) if listing.exists() else None
    return named[1] if named else platform.machine()
