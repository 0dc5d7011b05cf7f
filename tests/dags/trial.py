"""One history as it is played: it applies each step to the files and the database, and judges what twice then does."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from dags.files import model_file
from dags.oracle import Oracle
from dags.shapes import Row
from dags.times import HOUR, UTC, day_of, grains_before, is_within, parse_span, wall_clock, without

GUARD = "rebuilding would lose"


class Finding(NamedTuple):
    """A way in which twice was wrong."""

    kind: str
    model: str
    evidence: object


class Trial:
    def __init__(self, history, zones, project):
        self.history, self.project, self.database = history, project, project.database
        self.oracle = Oracle(history.nodes, zones)
        self.models = [node for node in history.nodes if node.kind != "source"]
        self.idempotent = [model for model in self.models if model.is_idempotent]
        self.oracle.asked.update({model.name: [] for model in self.idempotent})
        self.purged, self.loaded_at, self.comments = {}, {}, Counter()
        self.stored, self.findings, self.tally, self.stopped = {}, [], Counter(), False

    def find(self, kind, model, evidence):
        self.findings.append(Finding(kind, model.name, evidence))

    def apply(self, place):
        """Writes the files of a step, and returns its statements."""
        step, schema, raw = self.history.steps[place], self.database.schema, self.database.raw
        self.oracle.numbers.update(step.edits)
        self.comments.update(step.commented)
        for model in self.models:
            self.project.write(f"models/{model.name}.sql", self.file(model))
        for name, rows in step.purged.items():
            self.purged.setdefault(name, []).extend(rows)

        statements = [each for name, rows in step.sources.items() for each in self.fill(name, rows, place)]
        statements += [f"truncate {schema}.{name}" for name in step.truncated]
        for name in step.restored:
            statements += [f"delete from {schema}.{name}", f"insert into {schema}.{name} select * from {raw}.{name}"]
        for name in {name for later in self.history.steps[place + 1 : place + 2] for name in later.restored}:
            statements.insert(0, f"create table {raw}.{name} as select * from {schema}.{name}")
        return statements

    def file(self, model):
        inputs = [self.oracle.node(name) for name in model.inputs]
        can_crash = any(model.name in step.crashing for step in self.history.steps)
        return model_file(model, inputs, self.oracle.numbers.get(model.name, 1), self.comments[model.name], can_crash)

    def fill(self, name, rows, place):
        source, known = self.oracle.node(name), self.loaded_at.get(name, {})
        self.oracle.sources[name] = rows
        copies = [(row, copy) for row, count in Counter(rows).items() for copy in range(count)]
        self.loaded_at[name] = {each: known.get(each, datetime(2026, 1, 1) + place * HOUR) for each in copies}
        times = dict.fromkeys(source.times, source.time_type)
        columns = {"id": "integer", **times, "amount": "integer", "loaded_at": "timestamp"}
        loaded = [(*row, time) for (row, _), time in self.loaded_at[name].items()]
        return self.database.fill_statements(name, columns, loaded, create=not place)

    def read_tables(self, existing):
        """Returns what they held when they were last read."""
        before, self.stored = self.stored, {}
        for model in self.idempotent:
            rows = (
                self.database.rows(model.name, "id, {}, {}, amount".format(*model.times))
                if (model.name in existing)
                else []
            )
            self.stored[model.name] = [Row(*map(plain, row[:3]), int(row[3])) for row in rows]
        return before

    def check_status(self, answers, now, is_settled):
        """Every window that is called built is right. Once a run has `settled` everything, none is stale either."""
        ended = {}
        for model in self.idempotent:
            if self.oracle.reads_unwatched(model) and not is_settled:
                wall = wall_clock(now, self.oracle.zones[model.zone])
                ended[model.name] = grains_before(wall, model.grain, model.reaches[0].after)
        unfinished = {name: ([(time, datetime.max)], self.stored[name]) for name, time in ended.items()}
        oracle = replace(self.oracle, unfinished=unfinished)

        for model in self.idempotent:
            timeline = [*(answers[model.name]["timeline"] or []), [None]]
            pieces = [(parse_span(this[0], following[0]), *this[1:]) for this, following in pairwise(timeline)]
            built = [span for span, state, *_ in pieces if state == "built"]
            stale = [piece for piece in pieces if piece[1] == "stale"]
            self.tally.update(f"stale: {cause}" for _, _, cause, _ in stale)
            self.compare(oracle, model, built, timeline)
            if is_settled and stale:
                self.find("still stale", model, stale)
            if not self.oracle.numbers and any(cause == "code" for _, _, cause, _ in stale):
                self.find("stale for a comment", model, stale)

    def compare(self, oracle, model, built, timeline):
        expected, found, asked = oracle.rows(model), self.stored[model.name], oracle.asked[model.name]
        zone = oracle.zones[model.zone]
        if model.kind == "merge":
            # A key's row is in the window of its last version, so a stale window leaves all its keys undecided.
            versions = oracle.within(model, oracle.returned(model) + found, without(asked, built))
            undecided = {row.id for row in versions}
            expected, found = ([row for row in rows if row.id not in undecided] for rows in (expected, found))
        if model.style == "touched":
            # Its windows are those of arrival, and a row need not be there before its own has been built.
            early = {row for row in expected if not is_within(wall_clock(row.u, zone), asked)}
            expected, found = ([row for row in rows if row not in early] for rows in (expected, found))
        expected, found = (Counter(oracle.within(model, rows, built)) for rows in (expected, found))
        self.tally["rows compared"] += expected.total()
        if expected != found or without(built, asked):
            lacks, extra = (sorted(rows.elements())[:4] for rows in (expected - found, found - expected))
            self.find("wrong but built", model, {"lacks": lacks, "should not have": extra, "status": timeline})

    def check_covered(self, span_in):
        for model in self.idempotent:
            if missing := without([span_in(self.oracle.zones[model.zone])], self.oracle.asked[model.name]):
                self.find("never built", model, missing)

    def check_history_is_kept(self, before):
        """A stored day that came from purged rows, and that no others can give, must not be emptied."""
        sources = self.oracle.sources
        unpurged = replace(
            self.oracle, sources={name: rows + self.purged.get(name, []) for name, rows in sources.items()}
        )
        only_purged = replace(self.oracle, sources=sources | self.purged)
        for model in self.idempotent if self.purged else []:
            # A merge's key moves on to a later row, unless twice can see that a purge is what moved it.
            may_move = model.kind == "merge" and not self.oracle.dates_keys_by_first_row(model)
            latest = {row.id: row.t for row in self.stored[model.name] if may_move}
            standing = [row for row in before[model.name] if latest.get(row.id, row.t) <= row.t]
            versions = [standing, unpurged.rows(model), only_purged.rows(model), self.oracle.rows(model)]
            had, owed, from_purged, rebuildable, has = (
                {day_of(row.t, self.oracle.zones[model.zone]) for row in rows}
                for rows in [*versions, self.stored[model.name]]
            )
            at_risk = (had & owed & from_purged) - rebuildable
            self.tally["purged days kept"] += len(at_risk & has)
            if at_risk - has:
                self.find("lost a day", model, sorted(at_risk - has))

    def check_plan(self, model, batches, built, has_succeeded):
        planned = [parse_span(batch["start"], batch["end"]) for batch in batches]
        certain = [span for span, batch in zip(planned, batches, strict=True) if batch["is_certain"]]
        self.tally["planned as certain"] += len(certain)
        self.tally["planned as possible"] += len(planned) - len(certain)
        if without(built, planned):
            self.find("not in the plan", model, {"built": built, "plan": batches})
        if has_succeeded and without(certain, built):
            self.find("certain but not built", model, {"built": built, "plan": batches})

    def check_error(self, model, message, run, existing):
        if GUARD in message and run.chooses_windows and "allow_loss" not in run.variables:
            self.stopped = True
            self.tally["stopped by the guard"] += 1
        elif "injected_crash" in message:
            self.tally["crashed"] += 1
        # On Postgres, dbt drops the views of what it rebuilds, and a partial run may not make them again.
        elif not any(
            each.kind == "view" and each.name in message and each.name not in existing for each in self.models
        ):
            self.find("error", model, message)

    def describe(self):
        lines = [f"{kind}: {name}: {evidence}" for kind, name, evidence in self.findings]
        lines += [str(node) for node in self.history.nodes]
        earlier = dict(self.history.steps[0].sources)
        for place, step in enumerate(self.history.steps[1:], 1):
            lines.append(
                f"step {place}: { ({k: v for k, v in vars(step).items() if v and k not in ('sources', 'purged')}) }"
            )
            for name, rows in step.sources.items():
                old, new = Counter(earlier[name]), Counter(rows)
                earlier[name] = rows
                changes = [
                    f"{sign}({' '.join(map(str, row))})"
                    for sign, some in [("-", old - new), ("+", new - old)]
                    for row in sorted(some)
                ]
                lines.append(f"  {name}{' is purged' * (name in step.purged)}: {' '.join(changes)}")
        return "\n".join(lines)


def plain(value):
    return value.astimezone(UTC) if getattr(value, "tzinfo", None) else value
