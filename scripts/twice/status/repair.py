"""Plans the resumed runs that leave nothing stale or missing.

A resumed run builds every missing window in its range, for every model that it selects. A window outside a model's
calendar is not ours to build: the source may no longer have its rows. So models share a run only if one range suits.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from twice.graph import Graph
from twice.periods import Span
from twice.status.models import Model, Table
from twice.status.windows import Calendar


@dataclass(frozen=True)
class Task:
    """A model's run must cover the windows `needed`, and may stray as far as `allowed`. Both are None with no dates.

    It must come `after` some of its inputs: those that it waits for, and the models upstream that are repaired too.
    """

    model: Model
    after: frozenset[str]
    needed: Span | None = None
    allowed: Span | None = None

    def is_done_by_catching_up(self, until: datetime, zone: str) -> bool:
        grain = self.model.grain
        is_in_time = not (grain and self.needed) or grain.start(grain.numbers(self.needed)[-1]) < until
        return is_in_time and self.model.timezone == zone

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


def plan_steps(tasks: Sequence[Task], graph: Graph) -> list[Step]:
    steps: list[Step] = []
    place: dict[str, int] = {}
    for task in tasks:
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


def choose_tasks(models: Sequence[Model], selected: Collection[str]) -> list[Task]:
    """`models` are the selected ones and those upstream and downstream, parents first."""
    awaited: set[str] = set()
    for model in reversed(models):
        if model.id in awaited or (model.id in selected and model.state.needs_building):
            awaited.update(model.waits_for)

    tasks: dict[str, Task] = {}
    for model in models:
        upstream = [tasks[node] for node in model.upstream if node in tasks]
        is_unfinished = model.id in selected and model.state.needs_building and not model.needs_dates
        if is_unfinished or model.id in awaited or (upstream and model.table is Table.TRACKED):
            task = Task(model, frozenset([*model.waits_for, *(each.model.id for each in upstream)]))
            if model.calendar:
                # What a window waits for may lie outside the dates that were asked about.
                calendar = model.calendar.with_all_stale() if model.id in awaited else model.calendar
                task = _with_windows(task, calendar.with_stale_past(), upstream)
            tasks[model.id] = task
    return list(tasks.values())


def _with_windows(task: Task, calendar: Calendar, upstream: Sequence[Task]) -> Task:
    grain = calendar.grain
    allowed = grain.span(_with_built_neighbours(calendar))
    if not task.after:
        unfinished = [each.windows for each in calendar.stretches if each.state.needs_building]
        return replace(task, needed=grain.span(range(unfinished[0].start, unfinished[-1].stop)), allowed=allowed)

    # Which rows the repair changes upstream is not known until it runs, so any built window may turn stale.
    start = allowed.start
    if start == datetime.min:
        own = [grain.start(windows.start) for windows in (calendar.shown, calendar.recorded) if windows]
        start = min(own + [each.needed.start for each in upstream if each.needed])
    return replace(task, needed=Span(start, allowed.end), allowed=allowed)


def _with_built_neighbours(calendar: Calendar) -> range:
    """A range may take in built windows beyond the calendar: a resumed run skips them, unless it makes them stale."""
    shown = calendar.shown
    before, after = calendar.at(max(shown.start - 1, calendar.timeline[0].windows.start)), calendar.at(shown.stop)
    return range(
        shown.start if before.state.needs_building else before.windows.start,
        shown.stop if after.state.needs_building else after.windows.stop,
    )
