"""A project with one model of each strategy, for tests that arrange a meeting between two runs."""

from collections import Counter

from faults import injection
from faults.background import Background
from faults.stages import DESIGNS, STAGES, use_models
from property.tables import new_table


class Pair:
    def __init__(self, project):
        self.project, self.database = injection.install(project), project.database
        self.tables = {name: new_table(design) for name, design in DESIGNS.items()}
        use_models(project, self.tables)
        STAGES[0].fill_sources(self.database, self.tables)

    def fill_source(self, stage):
        """Without dropping the tables, which a paused run has locked."""
        stage.fill_sources(self.database, self.tables, create=False)

    def expect(self, stage, *names):
        for name in names or self.tables:
            self.tables[name].run(stage.command, stage.source_of(DESIGNS[name]), None)

    def run(self, stage, **variables):
        self.fill_source(stage)
        self.expect(stage)
        return self.project.succeed(*stage.command.arguments, **stage.command.vars, **variables)

    def start(self, stage, *arguments, **variables):
        command = stage.command
        return Background(
            self.project, *command.arguments, f"--threads={len(DESIGNS)}", *arguments, **command.vars, **variables
        )

    def start_until_commit(self, stage, *names):
        """Starts a run of these models, or of all, that pauses with everything written and nothing committed."""
        names = names or tuple(self.tables)
        self.fill_source(stage)
        return self.start(stage, "--select", *names, **injection.pause_at(injection.COMMIT, *names))

    def rows(self):
        return {name: Counter(table.rows()) for name, table in self.tables.items()}
