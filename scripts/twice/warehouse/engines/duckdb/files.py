"""Points a DuckDB profile at copies of its files. What cannot be copied is attached read-only."""

import dataclasses
import re
import shutil
import sys
from pathlib import Path
from typing import Any

import duckdb

from twice.errors import CouldNotRun

MEMORY = ":memory:"
# The second is Windows's wording.
IN_USE = ("Could not set lock on file", "File is already open")
# Such as md:, ducklake: and s3:. A single letter is a Windows drive.
SCHEME = re.compile(r"\w{2,}:")


def redirect_to_copies(credentials: Any, folder: Path) -> None:
    if not _is_local(credentials):
        raise CouldNotRun(
            "twice verify works on a copy of the DuckDB file, and this target's path is not a local DuckDB file. "
            "Pass a --target whose path is one."
        )
    credentials.path = _copy(credentials.path, folder / "main")
    if credentials.attach:
        credentials.attach = [
            dataclasses.replace(each, path=_copy(each.path, folder / f"attached_{number}"))
            if _is_copied(each)
            else _read_only(each)
            for number, each in enumerate(credentials.attach)
        ]
    external_root = folder / "external"
    external_root.mkdir()
    credentials.external_root = str(external_root)


def copied_databases(credentials: Any) -> set[str]:
    name_of = credentials.path_derived_database_name
    attached = [each.alias or name_of(each.path) for each in credentials.attach or [] if _is_copied(each)]
    return {name.lower() for name in (name_of(credentials.path), *attached)}


def close_all() -> None:
    # The adapter need not be installed, and holds nothing unless dbt has loaded it.
    if connections := sys.modules.get("dbt.adapters.duckdb.connections"):
        connections.DuckDBConnectionManager.close_all_connections()


def _is_local(database: Any) -> bool:
    elsewhere = getattr(database, "is_ducklake", None) or getattr(database, "remote", None)
    return not elsewhere and not SCHEME.match(database.path)


def _is_copied(attachment: Any) -> bool:
    is_plain = (attachment.type or "duckdb").lower() == "duckdb" and not attachment.options
    return _is_local(attachment) and is_plain and not attachment.read_only


def _read_only(attachment: Any) -> Any:
    options = {name: value for name, value in (attachment.options or {}).items() if name.lower() != "read_only"}
    return dataclasses.replace(attachment, read_only=True, options=options)


def _copy(path: str, folder: Path) -> str:
    if path.startswith(MEMORY):
        return path
    original = Path(path).expanduser()
    folder.mkdir()
    if original.exists():
        try:
            # A reader's lock keeps writers out, so the file and its log are copied in one state.
            with duckdb.connect(str(original), read_only=True):
                for suffix in ("", ".wal"):
                    part = Path(f"{original.resolve()}{suffix}")
                    if part.exists():
                        shutil.copyfile(part, folder / f"{original.name}{suffix}")
        except duckdb.Error as error:
            raise CouldNotRun(
                f"Could not read {original}. Close any program that is writing to it.\n{error}"
            ) from error
        except OSError as error:
            raise CouldNotRun(
                f"Could not copy {original}. Set TMPDIR to a folder with room for it.\n{error}"
            ) from error
    # DuckDB names a database after its file, and stored views use that name.
    return str(folder / original.name)
