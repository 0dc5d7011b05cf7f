"""Plans the resumed runs that leave nothing stale or missing.

A resumed run builds every missing window in its range, for every model that it selects. A window outside a model's
calendar is not ours to build: the source may no longer have its rows. So models share a run only if one range suits.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from twice.status.graph import Graph
from twice.status.models import Model, Table
from twice.status.periods import Span
from twice.status.windows import Calendar, State


@dataclass(frozen=True)
class Task:
    """A model's run must cover the windows `needed`, and may stray as far as `allowed`. Both are None with no dates."""

    model: Model
    needed: Span | None = None
    allowed: Span | None = None

    def suits(self, dates: Span | None) -> bool:
        if self.model.grain is None:
            return True
        if dates is None or self.needed is None:
            return dates is None and self.needed is None
        built, needed = self.model.grain.numbers(dates), self.model.grain.numbers(self.needed)
        return dates.start < dates.end and needed[0] in built and needed[-1] in built


@dataclass(frozen=True)
class Step:
    """One dbt command."""

    tasks: tuple[Task, ...]

    @property
    def timezone(self) -> str:
        return self.tasks[0].model.timezone

    @property
    def dates(self) -> Span | None:
        needed = [task.needed for task in self.tasks if task.needed]
        allowed = [task.allowed for task in self.tasks if task.allowed]
        if not needed:
            return None
        return Span(
            max(min(span.start for span in needed), *(span.start for span in allowed)),
            min(max(span.end for span in needed), *(span.end for span in allowed)),
        )

    @property
    def suits_all(self) -> bool:
        dates = self.dates
        return all(task.suits(dates) and task.model.timezone == self.timezone for task in self.tasks)


def plan_repair(models: Sequence[Model], selected: Collection[str], graph: Graph) -> list[Step]:
    """`models` are the selected ones and those downstream, parents first."""
    steps: list[Step] = []
    place: dict[str, int] = {}
    for task in _tasks(models, selected):
        earliest = max((place[node] for node in graph.ancestors([task.model.id]) if node in place), default=0)
        for index in range(earliest, len(steps)):
            if (joined := Step((*steps[index].tasks, task))).suits_all:
                steps[index] = joined
                break
        else:
            index = len(steps)
            steps.append(Step((task,)))
        place[task.model.id] = index
    return steps


def _tasks(models: Sequence[Model], selected: Collection[str]) -> list[Task]:
    tasks: dict[str, Task] = {}
    for model in models:
        upstream = [tasks[node] for node in model.upstream if node in tasks]
        is_unfinished = model.id in selected and model.state is not State.BUILT and not model.needs_dates
        if is_unfinished or (upstream and model.table is Table.TRACKED):
            tasks[model.id] = _windowed_task(model, model.calendar, upstream) if model.calendar else Task(model)
    return list(tasks.values())


def _windowed_task(model: Model, calendar: Calendar, upstream: Sequence[Task]) -> Task:
    grain = calendar.grain
    allowed = grain.span(_with_built_neighbours(calendar))
    if not upstream:
        unfinished = [windows for windows, state in calendar.stretches if state is not State.BUILT]
        return Task(model, grain.span(range(unfinished[0].start, unfinished[-1].stop)), allowed)

    # Which rows the repair changes upstream is not known until it runs, so any built window may turn stale.
    start = allowed.start
    if start == datetime.min:
        own = [grain.start(windows.start) for windows in (calendar.shown, calendar.recorded) if windows]
        start = min(own + [task.needed.start for task in upstream if task.needed])
    return Task(model, Span(start, allowed.end), allowed)


def _with_built_neighbours(calendar: Calendar) -> range:
    """A range may take in built windows beyond the calendar: a resumed run skips them, unless it makes them stale."""
    shown = calendar.shown
    before, after = calendar.at(max(shown.start - 1, calendar.timeline[0].windows.start)), calendar.at(shown.stop)
    return range(
        before.windows.start if before.state is State.BUILT else shown.start,
        after.windows.stop if after.state is State.BUILT else shown.stop,
    )
