"""The outline of the command: ask the macros, plan the repair, and add the failed loads."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timezone
from typing import Any

import yaml

from twice.console import counted
from twice.loaded_files.history import FileState
from twice.selection import Selection
from twice.status.models import Model, read_model
from twice.status.repair import choose_tasks, plan_steps
from twice.status.repair_command import Commands
from twice.status.windows import State


@dataclass(frozen=True)
class Report:
    """`unwatched` names the inputs whose changes twice cannot see."""

    project: str
    target: str
    checked_at: datetime
    models: list[Model]
    unwatched: list[str]
    failed_loads: list[FileState]
    repair_commands: list[str]

    @property
    def is_fine(self) -> bool:
        return not self.failed_loads and not any(model.state.needs_building for model in self.models)

    @property
    def verdict(self) -> str:
        unfinished = sum(model.state.needs_building for model in self.models)
        if any(model.state is State.HELD for model in self.models):
            models = f"Held, stale or missing in {unfinished} of {counted(len(self.models), 'model')}."
        elif unfinished:
            models = f"Stale or missing in {unfinished} of {counted(len(self.models), 'model')}."
        elif self.models:
            models = f"Nothing is stale or missing in {counted(len(self.models), 'model')}."
        else:
            models = "No model is materialized as idempotent."
        return models + (f" {counted(len(self.failed_loads), 'file')} failed to load." if self.failed_loads else "")


def survey(selection: Selection, count_rows: bool) -> Report:
    checked_at = datetime.now(timezone.utc).replace(microsecond=0)
    graph, selected = selection.graph, selection.models
    # A model may be waiting for one upstream, and the repair has to carry on downstream.
    related = selected | graph.ancestors(selected) | graph.descendants(selected)
    asked = graph.in_order(related & graph.materialized_as("idempotent"))
    answer = selection.dbt.ask("twice._status", models=asked, counted=sorted(selected) if count_rows else [])

    zone = _usual_zone(answer["models"])
    models = [read_model(each, graph.name(each["unique_id"]), zone) for each in answer["models"]]
    shown = [model for model in models if model.id in selected]
    return Report(
        project=selection.config.project_name,
        target=answer["target"],
        checked_at=checked_at,
        models=shown,
        unwatched=sorted({name for model in shown for name in model.unwatched}),
        failed_loads=selection.dbt.failed_loads(),
        repair_commands=_repair_commands(selection, models, answer),
    )


def _repair_commands(selection: Selection, models: Sequence[Model], answer: Mapping[str, Any]) -> list[str]:
    dbt, graph = selection.dbt, selection.graph
    given_vars = yaml.safe_load(dbt.variables) or {}
    commands = Commands(dbt.project, graph, answer["absent"], given_vars, answer["has_own_dates"])
    tasks = choose_tasks(models, selection.models)
    until = answer["until"] and datetime.fromisoformat(answer["until"])
    if tasks and until and all(task.is_done_by_catching_up(until, answer["timezone"]) for task in tasks):
        # A bare `dbt build` takes in every model, so none may be refused or moved to another zone by it.
        suits_all = all(not model.needs_dates and model.timezone == answer["timezone"] for model in models)
        return [commands.catch_up(tasks, suits_all and selection.models == graph.materialized_as("idempotent"))]
    return [commands.resume(step) for step in plan_steps(tasks, graph)]


def _usual_zone(answers: Sequence[Any]) -> str:
    """For a model that was never built, and so has no zone of its own."""
    zones = Counter(each["timezone"] for each in answers if each["timezone"])
    return max(zones, key=zones.__getitem__, default="UTC")
