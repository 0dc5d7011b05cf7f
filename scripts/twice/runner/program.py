"""dbt 1 or dbt 2, started as a program. Its answers are read from its log, which both write as the same JSON."""

import json
import os
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timezone
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from twice.errors import CouldNotRun
from twice.loaded_files.history import FileState, last_attempts_sql
from twice.loaded_files.ledger import NAME, Attempt
from twice.runner.base import READING, Dbt, Log, answer_in, explained
from twice.runner.installed import OFFLINE
from twice.warehouse.tables import Table

# dbt 2 adds its own call stack to an error if RUST_BACKTRACE is set.
ENVIRONMENT = OFFLINE | {"DBT_QUIET": "false", "DBT_PRINT": "true", "RUST_BACKTRACE": "0", "PYTHONUTF8": "1"}
LISTED = re.compile(r'\{\s*"unique_id"')
TELL_TARGET = "{{ log('twice target: ' ~ tojson({'type': target.type, 'path': target.get('path')}), true) }} select 1"
TELL_FAILED_LOADS = """
    {% set ledger = adapter.get_relation(target.database, target.schema, 'LEDGER') %}
    {% set rows = [] %}
    {% if execute and ledger %}
        {% set query %}
            select table_schema, table_name, cast(date_trunc('second', recorded_in_utc) as text) as moment,
                file_name, cast(batch_date as text) as batch_date, message
            from (FAILURES) as failures
            order by recorded_in_utc desc
        {% endset %}
        {% for row in run_query(query).rows %}
            {% do rows.append(row | list) %}
        {% endfor %}
    {% endif %}
    {{ log('twice files: ' ~ tojson(rows), true) }} select 1
""".replace("LEDGER", NAME).replace("FAILURES", last_attempts_sql("{{ ledger }}", recent=0))


@dataclass
class Program(Dbt):
    path: str

    @cached_property
    def manifest(self) -> Any:
        self._read(["parse", "--write-json"])
        written = json.loads((self.folder / "target" / "manifest.json").read_bytes())
        return SimpleNamespace(
            project_name=written["metadata"]["project_name"],
            macros=written["macros"],
            nodes={key: _node(each) for key, each in written["nodes"].items()},
            sources={key: SimpleNamespace(**each) for key, each in written["sources"].items()},
        )

    @cached_property
    def config(self) -> Any:
        """Its `credentials` only say where the database is. dbt tells that without connecting."""
        lines = self._read(["compile", "--inline", TELL_TARGET, "--no-introspect", "--no-populate-cache"])
        credentials = SimpleNamespace(**answer_in(lines, self.path))
        return SimpleNamespace(project_name=self.manifest.project_name, credentials=credentials)

    def failed_loads(self) -> list[FileState]:
        lines: list[str] = []
        if errors := self._start(["compile", "--inline", TELL_FAILED_LOADS], lines.append):
            raise explained(errors)
        return [_failed_load(*row) for row in answer_in(lines, self.path)]

    def _list(self, arguments: Sequence[str]) -> list[str]:
        return list(filter(LISTED.match, self._read(["list", *arguments])))

    def _run_operation(self, arguments: Sequence[str], log: Log) -> list[str]:
        return self._start(["run-operation", *arguments], log)

    def _read(self, arguments: Sequence[str]) -> list[str]:
        lines: list[str] = []
        if errors := self._start(arguments, lines.append):
            raise CouldNotRun("\n".join([f"dbt could not {READING}.", *errors]))
        return lines

    def _start(self, arguments: Sequence[str], log: Log) -> list[str]:
        """Pass each message to `log` as it comes. Returns the errors if dbt fails."""
        common = self.project.traceless_arguments(self.variables, self.folder)
        command = [self.path, *arguments, *common, "--log-format", "json", "--log-level", "info"]
        try:
            process = subprocess.Popen(
                command, env=os.environ | ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
            )
        except OSError as error:
            raise CouldNotRun(
                f"{self.path} could not be started: {error}. If the arguments are too long, --select fewer models."
            ) from error
        errors = []
        with process:
            try:
                for level, message in map(_event, process.stdout or ()):
                    if level == "error":
                        errors.append(message)
                    else:
                        log(message)
            except BaseException:
                process.terminate()
                raise
        if process.returncode == 0:
            return []
        return errors or [f"{self.path} ended with the code {process.returncode}."]


def _event(line: bytes) -> tuple[str, str]:
    """Its level and its message. A wrong option or a crash is reported in plain text."""
    try:
        info = json.loads(line)["info"]
        return info["level"], info["msg"]
    except (ValueError, LookupError, TypeError):
        return "error", line.decode(errors="replace").rstrip()


def _failed_load(schema: str, table: str, moment: str, file: str, day: str | None, message: str) -> FileState:
    attempt = Attempt(file, date.fromisoformat(day) if day else None, None, None, "failed", message=message)
    return FileState(Table(schema, table), datetime.fromisoformat(moment).replace(tzinfo=timezone.utc), attempt)


def _node(written: Any) -> SimpleNamespace:
    """What Graph reads of a node, under the names that dbt 1's Python has for it."""
    version = written.get("version")
    return SimpleNamespace(
        resource_type=written["resource_type"],
        fqn=written["fqn"],
        search_name=written["name"] if version is None else f"{written['name']}.v{version}",
        depends_on_nodes=written.get("depends_on", {}).get("nodes", []),
        config=SimpleNamespace(materialized=written.get("config", {}).get("materialized")),
    )
