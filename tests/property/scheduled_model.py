"""One schedule, followed in the oracle and compared with the database after each of its steps."""

from collections import Counter
from datetime import timedelta
from itertools import pairwise

from property.memory import overlapping_keys
from property.models import ANCHOR, COLUMNS, model_files
from property.oracle import Entry, Refused, Totals, daily_totals, days_between, key_of
from property.tables import clean_build, new_table

LEDGER_COLUMNS = "relation, batch_number, extent, window_start, window_end, changed, rows_inserted - rows_deleted"


def read_ledger(database):
    """Each model's entries in order, and the number of rows that they add up to."""
    entries, sizes = {}, Counter()
    for relation, _, extent, start, end, changed, growth in sorted(database.rows("twice_ledger", LEDGER_COLUMNS)):
        name = relation.partition(".")[2]
        days = days_between(start.date(), end.date() - timedelta(1)) if extent == "window" else None
        entries.setdefault(name, []).append(Entry(days, changed))
        sizes[name] += growth
    return entries, sizes


class ScheduledModel:
    def __init__(self, name, schedule, database):
        self.name, self.schedule, self.design, self.database = name, schedule, schedule.design, database
        self.files = model_files(name, self.design, source=name)
        self.table = new_table(self.design)
        self.tables = dict(zip(self.files, [self.table, Totals(self.table)], strict=False))
        self.steps = {step.slot: step for step in schedule.steps}
        self.source = None
        self.counts = Counter(schedules=1)

    def fill_statements(self, step):
        previous, self.source = self.source, step.source
        if previous == step.source:
            return []
        return self.database.fill_statements(self.name, COLUMNS, [ANCHOR, *step.source], create=previous is None)

    def failures(self, step):
        """The step's failure, by the name of the model that has it."""
        if not step.failure:
            return {}
        # Trino cannot take back a batch that it has written.
        failure = step.failure._replace(after_writing=False) if self.database.engine == "trino" else step.failure
        return {list(self.tables)[-1 if failure.downstream else 0]: failure}

    def differences(self, step, command, outcome, existing, ledger):
        """Takes the step in the oracle, and yields (what, expected, found) for everything that must then agree."""
        entries, sizes = ledger
        error = None
        for name, table in self.tables.items():
            if error:
                yield f"{name}: status", "skipped", outcome.status(name)
            else:
                failure = self.failures(step).get(name)
                stale = self.rebuilt_days(name, table, command, failure, outcome, entries)
                error = table.run(command, step.source, failure, stale)
                self.counts.update(["model runs", *([f"errors: {error}"] if error else [])])
                yield f"{name}: status ({outcome.message(name)})", "error" if error else "success", outcome.status(name)
                yield f"{name}: {error} in {outcome.message(name)}", True, (error or "") in outcome.message(name)
            found = Counter(self.database.rows(name)) if name in existing else None
            yield f"{name}: rows", table.rows(), found
            if self.design.is_history:
                yield (
                    f"{name}: overlapping versions",
                    [],
                    overlapping_keys(self.design, (found or Counter()).elements()),
                )
            yield f"{name}: ledger", table.ledger, entries.get(name, [])
            yield f"{name}: rows according to the ledger", (found or Counter()).total(), sizes[name]
        if step is self.schedule.steps[-1] and not error:
            yield from self.differences_from_a_clean_build()

    def rebuilt_days(self, name, table, command, failure, outcome, entries):
        """The oracle lets a downstream resume choose which built days are stale. The last step checks the choice."""
        if not (isinstance(table, Totals) and command.resume):
            return ()
        days = {day for entry in entries.get(name, [])[len(table.ledger) :] for day in entry.days}
        if failure and outcome.status(name) == "error":
            # The batch that failed left no trace of its days, so take the earliest that would be a batch of its own.
            window = days_between(command.first, command.last)
            committed = table.batches(command, days)[: failure.batch]
            for day in window:
                batches = table.batches(command, {*days, day})
                if batches[: failure.batch] == committed and len(batches) > failure.batch:
                    return {*days, day}
        return days

    def differences_from_a_clean_build(self):
        """The promise itself, which needs none of the oracle's steps."""
        found = self.database.rows(self.name)
        if totals := self.tables.get(f"{self.name}_totals"):
            yield "totals after a resume", Counter(daily_totals(self.table.rows().elements())), totals.rows()
        if self.must_equal_a_clean_build():
            try:
                expected = clean_build(self.design, self.source)
            except Refused:
                return
            self.counts["compared with a clean build"] += 1
            yield "a clean build", Counter(expected), Counter(found)

    def must_equal_a_clean_build(self):
        sources = [set(step.source) for step in self.schedule.steps]
        if self.design.shape == "touched_chain":
            return all(source == sources[0] for source in sources)
        if self.design.vanished == "delete" or self.design.shape == "balance":
            return True
        if self.design.is_merge:
            # A merge cannot see a row vanish.
            return all(earlier <= later for earlier, later in pairwise(sources))
        # With a key on two days there is no clean build to agree with.
        places = {(key_of(self.design, event), event.happened) for event in self.source}
        return not self.design.key or len(places) == len(dict(places))
