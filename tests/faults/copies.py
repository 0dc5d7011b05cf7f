"""Takes many copies of each model through the stages, with a fault at another place in each copy's run."""

from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from faults import injection
from faults.expectations import differences_from_oracle
from faults.reader import PollingReader, frozen
from faults.stages import DESIGNS, use_models
from property.schedules import Failure
from property.tables import new_table


class Place(NamedTuple):
    number: int
    commits_before: int


class ModelCopies:
    def __init__(self, project, copies):
        """`copies` says how many models each strategy has."""
        self.project, self.database = injection.install(project), project.database
        self.tables = {
            f"{strategy}_{copy}": new_table(DESIGNS[strategy])
            for strategy in copies
            for copy in range(copies[strategy])
        }
        self.views = {}
        self.bad_reads = {}

    def use_models(self, names):
        use_models(self.project, {name: self.tables[name] for name in names})

    def fill_source(self, stage):
        stage.fill_sources(self.database, self.tables)

    def run_with_fault(self, stage, fault, places):
        """`places` maps a model's name to its Place. The other models do not run."""
        self.use_models(places)
        watch = self.advance(stage, {name: place.commits_before for name, place in places.items()})
        fault(self.project, stage.command, {name: place.number for name, place in places.items()}, watch)

    def run_cleanly(self, stage, **variables):
        self.use_models(self.tables)
        with self.advance(stage, dict.fromkeys(self.tables))():
            outcome = self.project.succeed(*stage.command.arguments, **stage.command.vars, **variables)
        self.add_views()
        return outcome

    def differences(self):
        """From the oracle: in the database now, and in what a reader has seen so far."""
        return differences_from_oracle(self.database, self.tables, self.views) | self.bad_reads

    def add_views(self):
        if not self.views:
            self.views = {f"{name}_view": name for name in self.tables}
            schema = self.database.schema
            self.database.run_all(
                [f"create view {schema}.{view} as select * from {schema}.{name}" for view, name in self.views.items()]
            )

    def advance(self, stage, batches_committed):
        """Moves the oracle on. Returns a context in which a reader must see only states that it went through."""
        allowed = {}
        for name, batches in batches_committed.items():
            table = self.tables[name]
            known = len(table.states)
            failure = None if batches is None else Failure(batches, False, False)
            table.run(stage.command, stage.source_of(table.design), failure)
            allowed[name] = {frozen(None if rows is None else rows.elements()) for rows in table.states[known - 1 :]}
        allowed.update({view: allowed[name] for view, name in self.views.items() if name in allowed})

        @contextmanager
        def watch():
            with PollingReader(self.database, allowed) as reader:
                yield reader
            for relation, states in allowed.items():
                seen = reader.seen[relation]
                if not (seen and seen <= states):
                    self.bad_reads[f"a reader of {relation}"] = {"expected": states, "found": seen}

        return watch if self.database.engine == "postgres" else nullcontext


def trace(project, stages):
    """The places that a run passes, for each stage and strategy."""
    copies = ModelCopies(project, dict.fromkeys(DESIGNS, 1))
    traces = {}
    for stage in stages:
        copies.fill_source(stage)
        outcome = copies.run_cleanly(stage, fault="trace", places=dict.fromkeys(copies.tables, -1))
        traces[stage.name] = {strategy: injection.traced_places(outcome, f"{strategy}_0") for strategy in DESIGNS}
    return traces


def spread_faults(project, stages, traces, choose):
    """A copy of a model for each place that `choose` picks from its trace, and the copies' places in each stage."""
    places, counts = {stage.name: {} for stage in stages}, dict.fromkeys(DESIGNS, 0)
    for first_turn, stage in enumerate(stages):
        for turn, (strategy, labels) in enumerate(traces[stage.name].items(), start=first_turn):
            for copy, number in enumerate(choose(labels, turn)):
                places[stage.name][f"{strategy}_{copy}"] = Place(number, labels[:number].count(injection.COMMIT))
                counts[strategy] = max(counts[strategy], copy + 1)
    return ModelCopies(project, counts), places
