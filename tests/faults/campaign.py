"""Takes many copies of each model through the stages, with a fault at another place in each copy's run."""

from collections import Counter
from contextlib import contextmanager, nullcontext

from faults import tripwire
from faults.aftermath import check_database
from faults.reader import PollingReader, frozen
from faults.stages import DESIGNS
from property.models import COLUMNS, model_files, write_models
from property.oracle import new_table
from property.schedules import Failure


class Campaign:
    def __init__(self, project, copies):
        """`copies` says how many models each strategy has."""
        self.project, self.database = tripwire.install(project), project.database
        self.tables = {
            f"{strategy}_{copy}": new_table(DESIGNS[strategy])
            for strategy in copies
            for copy in range(copies[strategy])
        }
        self.views = {}

    def use_models(self, names):
        files = {name: model_files(name, self.tables[name].design, source="events")[name] for name in names}
        write_models(self.project, files, sources=["events"])

    def fill_source(self, stage):
        self.database.fill("events", COLUMNS, stage.source)

    def strike(self, stage, fault, places, batches_committed):
        self.use_models(places)
        watch = self.advance(stage, batches_committed)
        fault(self.project, stage.command, places, watch)
        check_database(self.database, self.tables, self.views)

    def run_cleanly(self, stage, **variables):
        self.use_models(self.tables)
        with self.advance(stage, dict.fromkeys(self.tables))():
            outcome = self.project.succeed(*stage.command.arguments, **stage.command.vars, **variables)
        assert "waiting" not in outcome.log
        check_database(self.database, self.tables, self.views)
        self.add_views()
        return outcome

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
            table.run(stage.command, stage.source, None if batches is None else Failure(batches, False, False))
            allowed[name] = {frozen(None if rows is None else rows.elements()) for rows in table.states[known - 1 :]}
        allowed.update({view: allowed[name] for view, name in self.views.items() if name in allowed})

        @contextmanager
        def watch():
            with PollingReader(self.database, allowed) as reader:
                yield reader
            for relation, states in allowed.items():
                assert reader.seen[relation] and reader.seen[relation] <= states, f"a reader of {relation}"

        return watch if self.database.engine == "postgres" else nullcontext


def trace(project, stages):
    """The places that a run passes, for each stage and strategy."""
    campaign = Campaign(project, dict.fromkeys(DESIGNS, 1))
    traces = {}
    for stage in stages:
        campaign.fill_source(stage)
        outcome = campaign.run_cleanly(stage, fault="trace", places=dict.fromkeys(campaign.tables, -1))
        traces[stage.name] = {strategy: tripwire.traced_places(outcome, f"{strategy}_0") for strategy in DESIGNS}
    return traces


def run_campaign(project, stages, traces, fault, choose):
    """Strikes at the places that `choose` picks from each trace. Returns the number of faults by stage."""
    chosen = {
        (stage.name, strategy): choose(labels) for stage in stages for strategy, labels in traces[stage.name].items()
    }
    copies = {strategy: max(len(chosen[stage.name, strategy]) for stage in stages) for strategy in DESIGNS}
    campaign, tally = Campaign(project, copies), Counter()
    for stage in stages:
        places, committed = {}, {}
        for strategy, labels in traces[stage.name].items():
            for copy, place in enumerate(chosen[stage.name, strategy]):
                places[f"{strategy}_{copy}"] = place
                committed[f"{strategy}_{copy}"] = labels[:place].count(tripwire.COMMIT)
        campaign.fill_source(stage)
        campaign.strike(stage, fault, places, committed)
        campaign.run_cleanly(stage)
        tally[stage.name] = len(places)
    return tally
