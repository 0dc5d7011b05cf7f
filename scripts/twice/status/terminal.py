"""The report in a terminal."""

from collections.abc import Iterator, Mapping

from rich.console import Console
from rich.text import Text

from twice.console import print_lines
from twice.loaded_files.history import FileState
from twice.status.layout import GRIDS, Fold, Line, lines
from twice.status.models import Model
from twice.status.survey import Report
from twice.status.windows import Calendar, State

STYLES = dict(zip(State, ["green", "blue", "cyan", "bold yellow", "bold red", "bold magenta"], strict=True))
MARKS = dict(zip(State, "■=o~x!", strict=True))
ASCII_MARKS = MARKS | {State.BUILT: "#"}
LABEL_WIDTH = len("  2026-01-01  ")
LISTED_RANGES = 4

Marks = Mapping[State, str]


def show(report: Report) -> None:
    print_lines(_report(report, ASCII_MARKS if Console().options.ascii_only else MARKS))


def _report(report: Report, marks: Marks) -> Iterator[Text]:
    for model in report.models:
        yield from _model(model, marks)
        yield Text()
    if any(model.calendar for model in report.models):
        yield Text("   ").join(Text.assemble((marks[state], STYLES[state]), f" {state.value}") for state in State)
        yield Text()
    if report.unwatched:
        yield Text(f"Not watched, so a change there is not seen: {', '.join(report.unwatched)}.")
        yield Text()
    if report.failed_loads:
        yield Text("Files that failed to load. Mend each, and give it to `twice load` again:", "bold")
        yield from map(_failed_load, report.failed_loads)
        yield Text("To give one up: twice load --dismiss NAME --into SCHEMA.TABLE", "dim")
        yield Text()
    yield Text(report.verdict, "green" if report.is_fine else "bold")
    if report.repair_commands:
        yield Text("To repair, run:" if len(report.repair_commands) == 1 else "To repair, run in this order:")
        yield from (Text(f"  {command}", "cyan") for command in report.repair_commands)


def _model(model: Model, marks: Marks) -> Iterator[Text]:
    yield Text.assemble(
        (model.name, "bold"), "  ", (model.state.value, STYLES[model.state]), "  ", (model.extent, "dim")
    )
    if model.note:
        yield Text(f"  {model.note}")
    if model.fault:
        yield Text(f"  because {model.fault.reason}")
    if model.calendar:
        yield _ruler(model.calendar)
        yield from (_line(line, marks) for line in lines(model.calendar))
        yield from _unfinished(model.calendar)


def _ruler(calendar: Calendar) -> Text:
    grid, ruler = GRIDS[calendar.grain], ""
    for column in grid.ticks:
        ruler = ruler.ljust(LABEL_WIDTH + 2 * column) + grid.headings[column]
    return Text(ruler, "dim")


def _line(line: Line | Fold, marks: Marks) -> Text:
    if isinstance(line, Fold):
        return Text.assemble(" " * LABEL_WIDTH, (line.text, STYLES[line.state]))
    cells = (Text(marks[cell.state], STYLES[cell.state]) if cell else Text(" ") for cell in line.cells)
    return Text(f"  {line.label}".ljust(LABEL_WIDTH)) + Text(" ").join(cells)


def _unfinished(calendar: Calendar) -> Iterator[Text]:
    for wanted in (State.KEPT, State.OPEN, State.STALE, State.MISSING, State.HELD):
        for reason, ranges in calendar.ranges_by_reason(wanted).items():
            count = (f"{sum(map(len, ranges)):,} {wanted.value}", STYLES[wanted])
            yield Text.assemble("  ", count, ": ", calendar.describe(ranges, LISTED_RANGES))
            if reason:
                yield Text(f"    because {reason}")


def _failed_load(file: FileState) -> Text:
    message = (file.attempt.message or "").replace("\n", "\n    ")
    where = f" into {file.table.schema}.{file.table.name}, {file.recorded_at:%Y-%m-%d %H:%M} UTC"
    return Text.assemble("  ", (file.attempt.file_name, "bold red"), where, "\n    ", message)
