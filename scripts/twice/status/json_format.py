"""The public format of `--json`, which docs/reference.md describes. Only a new field leaves the version as it is."""

from typing import Any

from twice.loaded_files.history import FileState
from twice.status.models import Model
from twice.status.survey import Report
from twice.status.windows import Calendar, Fault, State

FORMAT_VERSION = 1


def as_json(report: Report) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "project": report.project,
        "target": report.target,
        "checked_at": report.checked_at.isoformat(),
        "ok": report.is_fine,
        "models": [_model(model) for model in report.models],
        "unwatched": report.unwatched,
        "failed_loads": [_failed_load(file) for file in report.failed_loads],
        "repair_commands": report.repair_commands,
    }


def _model(model: Model) -> dict[str, Any]:
    calendar = model.calendar
    return {
        "name": model.name,
        "unique_id": model.id,
        "relation": model.relation,
        "state": model.state.value,
        **_why(model.fault),
        "table": model.table.value,
        "grain": model.grain and model.grain.name,
        "timezone": model.timezone,
        "window_counts": {state.value: calendar.count(state) if calendar else 0 for state in State},
        "ranges": _ranges(calendar) if calendar else [],
    }


def _ranges(calendar: Calendar) -> list[dict[str, str]]:
    ranges = []
    for windows, state, fault in calendar.stretches:
        start, end = calendar.grain.span(windows)
        ranges.append({"start": start.isoformat(), "end": end.isoformat(), "state": state.value, **_why(fault)})
    return ranges


def _why(fault: Fault | None) -> dict[str, str]:
    return fault._asdict() if fault else {}


def _failed_load(file: FileState) -> dict[str, Any]:
    attempt = file.attempt
    return {
        "file_name": attempt.file_name,
        "relation": f"{file.table.schema}.{file.table.name}",
        "batch_date": attempt.batch_date and attempt.batch_date.isoformat(),
        "failed_at": file.recorded_at.isoformat(),
        "message": attempt.message,
    }
