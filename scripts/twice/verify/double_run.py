"""Builds some models from nothing, builds them again, and compares the two results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from twice.runner.in_process import InProcess
from twice.sql import quoted
from twice.verify.builds import Build, build_tagged
from twice.verify.code import Code
from twice.verify.comparison import Comparer, Comparison
from twice.verify.gate import Gate
from twice.verify.models import Model
from twice.verify.options import Options
from twice.verify.placement import Placement, built_id
from twice.verify.progress import step
from twice.verify.scratch import Scratch
from twice.warehouse.adapter import QueryFailed
from twice.warehouse.tables import Table

NOT_BUILT = Build(error="dbt did not build it.", skipped=True)


@dataclass(frozen=True)
class Failure:
    message: str
    # The model built once and then failed itself, which is a fault and not merely a reason for having no answer.
    on_rerun: bool = False


@dataclass(frozen=True)
class Observation:
    """`code` is what the two runs compiled."""

    comparison: Comparison
    code: Code


Outcome = Observation | Failure


@dataclass(frozen=True)
class DoubleRun:
    """`inputs` are tables to read in place of models, so that they hold still between the runs."""

    name: str
    inputs: Mapping[Model, Table]
    dbt: InProcess
    placement: Placement
    scratch: Scratch
    gate: Gate
    options: Options

    def run(self, models: Sequence[Model]) -> dict[Model, Outcome]:
        first_builds = self._build(models, "first")
        failures = {model: Failure(build.error) for model, build in first_builds.items() if build.error}
        built = [model for model in models if model not in failures]
        failures |= self._keep(built, "first")

        second_builds = self._build(built, "second")
        for model, build in second_builds.items():
            if build.error:
                failures[model] = Failure(self._ask_for_dates(model, build) or build.error, on_rerun=not build.skipped)
        failures |= self._keep([model for model in built if model not in failures], "second")

        compared = [model for model in built if model not in failures]
        outcomes = failures | self._compare(
            {model: self._code(model, first_builds[model], second_builds[model]) for model in compared}
        )
        return {model: outcomes[model] for model in models}

    def copy_of(self, model: Model, run: str) -> Table:
        return self.scratch.table(f"{self.name}_{model.number}_{run}")

    def _build(self, models: Sequence[Model], run: str) -> dict[Model, Build]:
        if not models:
            return {}
        with self.gate.checking(), step(f"{self.name.capitalize()}: {run} run", len(models)) as advance:
            manifest = self.placement.manifest_to_build(models, self.inputs)
            builds = build_tagged(self.dbt, manifest, self.options, advance)
        return {model: builds.get(built_id(model, self.inputs), NOT_BUILT) for model in models}

    def _keep(self, models: Sequence[Model], run: str) -> dict[Model, Failure]:
        """Copy each model into a table. A view needs that after both runs, as it may answer differently each time."""
        failures = {}
        with self.gate.checking(), step(f"{self.name.capitalize()}: copying the {run} run", len(models)) as advance:

            def keep(model: Model) -> None:
                copy, relation = self.copy_of(model, run), self.placement.node(model).relation_name
                try:
                    self.scratch.warehouse.query(f"create table {copy.sql} as select * from {relation}")
                except QueryFailed as error:
                    failures[model] = Failure(f"Its rows could not be copied after the {run} run.\n{error}")
                advance(model.name)

            self.scratch.warehouse.map(keep, models)
        return failures

    def _ask_for_dates(self, model: Model, build: Build) -> str | None:
        """An idempotent model that has rows declines a run without dates, and its advice names `dbt build`."""
        event_time = model.node.config.event_time
        if model.materialization != "idempotent" or not event_time or "no dates" not in (build.error or ""):
            return None
        first = self.copy_of(model, "first")
        names = [each.name for each in self.scratch.warehouse.columns(first) if each.name.lower() == event_time.lower()]
        latest = (
            self.scratch.warehouse.query(f"select max({quoted(names[0])}) from {first.sql}")[0][0] if names else None
        )
        return (
            "An idempotent model is run again for dates, and none were given. For the day of its latest row, run:\n"
            f"twice verify --vars '{{run_date: {str(latest or 'YYYY-MM-DD')[:10]}}}'"
        )

    def _code(self, model: Model, first: Build, second: Build) -> Code:
        node = self.placement.node(model)
        return Code(node.raw_code, first.sql, second.sql, node.relation_name, self.scratch.engine.rules.dialect)

    def _compare(self, codes: Mapping[Model, Code]) -> dict[Model, Outcome]:
        comparer = Comparer(self.scratch, self.options)
        with step(f"{self.name.capitalize()}: comparing", len(codes)) as advance:

            def compare(model: Model) -> Outcome:
                try:
                    comparison = comparer.compare(model, self.copy_of(model, "first"), self.copy_of(model, "second"))
                except QueryFailed as error:
                    return Failure(f"The runs could not be compared. --ignore-column leaves a column out.\n{error}")
                finally:
                    advance(model.name)
                return Observation(comparison, codes[model])

            return dict(zip(codes, self.scratch.warehouse.map(compare, codes), strict=True))
