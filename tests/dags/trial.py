"""One history as it is played: it applies each step to the files and the database, and judges what twice then does."""

import re
from collections import Counter
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from dags.draw import START
from dags.files import model_file
from dags.oracle import Oracle
from dags.shapes import SHAPES, Row, groups
from dags.times import UTC, as_timestamp, grains_after, is_within, parse_span, start_of, wall_clock, without

ALL_TIME = [(datetime.min, datetime.max)]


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
        self.comments, self.holed, self.findings, self.tally = Counter(), set(), [], Counter()
        # A history's side table has its versions, whatever a hand does to the table.
        self.logged = {model.name: set() for model in self.idempotent}

    def start(self, is_whole):
        """A run `is_whole` if it builds every model for all days."""
        self.is_whole, self.has_failed, self.cures, self.built = is_whole, False, [], []

    def find(self, kind, model, evidence):
        self.findings.append(Finding(kind, model.name, f"at step {self.place}: {evidence}"))

    def apply(self, place):
        """Writes the files of a step, and returns its statements."""
        step, schema, raw = self.history.steps[place], self.database.schema, self.database.raw
        self.place = place
        self.oracle.numbers.update(step.edits)
        self.comments.update(step.commented)
        for model in self.models:
            self.project.write(f"models/{model.name}.sql", self.file(model))
        for name, rows in step.purged.items():
            self.oracle.purged.setdefault(name, []).extend(rows)
        self.holed.update(step.holed)

        statements = [each for name, rows in step.sources.items() for each in self.fill(name, rows, place)]
        statements += [f"delete from {schema}.{name}" for name in step.truncated]
        for name in step.tampered:
            time = self.oracle.node(name).times[0]
            last_days = f"{time} >= date '2026-03-06'"
            statements.append(f"update {schema}.{name} set amount = amount + 1000 where {last_days}")
        for name in step.restored:
            statements += [
                f"delete from {schema}.{name}",
                f"insert into {schema}.{name} select * from {raw}.{name}_{place}",
            ]
        for name in {name for later in self.history.steps[place + 1 : place + 2] for name in later.restored}:
            statements.insert(0, f"create table {raw}.{name}_{place + 1} as select * from {schema}.{name}")
        return statements

    def file(self, model):
        inputs = [self.oracle.node(name) for name in model.inputs]
        can_crash = any(model.name in step.crashing for step in self.history.steps)
        return model_file(model, inputs, self.oracle.numbers.get(model.name, 1), self.comments[model.name], can_crash)

    def fill(self, name, rows, place):
        source, self.oracle.sources[name] = self.oracle.node(name), rows
        columns = {"id": "integer", **dict.fromkeys(source.times, source.time_type), "amount": "integer"}
        return self.database.fill_statements(name, columns, rows, create=not place)

    def read_tables(self, existing):
        before = dict(self.oracle.stored)
        for model in (model for model in self.idempotent if model.name in existing):
            rows = self.database.rows(model.name, "id, {}, {}, amount".format(*model.times))
            self.oracle.stored[model.name] = [Row(*map(plain, row[:3]), int(row[3])) for row in rows]
        for model in self.idempotent:
            if model.kind == "history":
                self.note_overwritten(model)
            self.check_history_is_kept(model, before.get(model.name, []))

    def note_overwritten(self, model):
        """An input with one time for each key may have overwritten a stored version by a later one."""
        returned, logged = self.oracle.returned(model), self.logged[model.name]
        past = {row[:2] for row in logged if any(other.id == row.id and other.t > row.t for other in returned)}
        if not self.is_a_log(model, returned):
            self.oracle.overwritten.setdefault(model.name, set()).update(past - {row[:2] for row in returned})
        logged.update(self.oracle.stored.get(model.name, []))

    def check_versions_meet(self, model):
        """Each version of a history is valid from its time until that of its key's next."""
        rows = self.database.rows(model.name, f"id, {model.times[0]}, valid_from, valid_to")
        for key, versions in groups(rows, lambda row: row[0]).items():
            times = sorted(row[1] for row in versions)
            if {tuple(row[1:]) for row in versions} != set(zip(times, times, [*times[1:], None], strict=True)):
                self.find("versions do not meet", model, {key: versions})

    def check_history_is_kept(self, model, before):
        """Purged windows hold what they held. In a merge a key may move on, or take a row as if nothing were purged."""
        oracle, purged = self.oracle, self.oracle.purged_windows(model)
        stored = oracle.stored.get(model.name, [])
        had, has = (Counter(oracle.within(model, rows, purged)) for rows in (before, stored))
        lost, gained = list(had - has), list(has - had)
        if model.has_key:
            sources = {name: rows + oracle.purged.get(name, []) for name, rows in oracle.sources.items()}
            unpurged = replace(oracle, sources=sources).returned(model) if gained else []
            # A key whose later rows are erased falls back to the row that a clean build would give it.
            returned = oracle.returned(model) if gained else []
            fallen_back = [row for row in returned if any(old.id == row.id and old.t > row.t for old in before)]
            gained = [row for row in gained if row not in unpurged + fallen_back]
            lost = [row for row in lost if not any(replaces(model, other, row) for other in stored)]
        self.tally["purged rows kept"] += (had & has).total()
        if lost or gained:
            self.find("history changed", model, {"lost": sorted(lost)[:4], "gained": sorted(gained)[:4]})

    def check_tables(self, run):
        """The windows that the run asked for are as a clean build. By dates, that holds for readers of sources."""
        spans = {}
        for model in self.idempotent:
            start, end = run.span(self.oracle.zones[model.zone])
            if end < datetime.max and start_of(end, model.grain) < end:
                end = grains_after(end, model.grain, 1)
            # After a first build by dates, history begins with those.
            first = as_timestamp(START) if start == datetime.min and not run.is_refresh else start
            spans[model.name] = [(start_of(first, model.grain), end)]
        oracle = replace(self.oracle, unbuilt={name: without(ALL_TIME, spans[name]) for name in spans})
        for model in self.idempotent if self.is_whole else self.idempotent[:1]:
            self.compare("not a clean build", oracle, model, spans[model.name], [] if self.is_whole else ALL_TIME)
            if model.kind == "history" and self.is_whole:
                self.check_versions_meet(model)

    def check_status(self, answers):
        """Every window that is called built is right."""
        pieces, unbuilt = {}, {}
        for model in self.idempotent:
            timeline = [*(answers[model.name]["timeline"] or []), [None]]
            pieces[model] = [(parse_span(this[0], following[0]), *this[1:]) for this, following in pairwise(timeline)]
            unbuilt[model.name] = without(ALL_TIME, [span for span, state, *_ in pieces[model] if state != "missing"])
        for model in self.idempotent:
            built = [span for span, state, *_ in pieces[model] if state in ("built", "open")]
            causes = [cause for _, state, cause, _ in pieces[model] if state == "stale"]
            self.tally.update(f"stale: {cause}" for cause in causes)
            self.compare("wrong but built", replace(self.oracle, unbuilt=unbuilt), model, built, ALL_TIME)
            if not self.oracle.numbers and "code" in causes:
                self.find("stale for a comment", model, pieces[model])

    def compare(self, kind, oracle, model, spans, doubtful):
        """Outside the `spans`, the `doubtful` times may be stale."""
        expected, found = oracle.rows(model), oracle.stored.get(model.name, [])
        if model.kind == "merge":
            # A key's row is in the window of its last version, so a stale window leaves all its keys undecided.
            stale = without(doubtful, spans + oracle.purged_windows(model))
            undecided = {row.id for row in oracle.within(model, oracle.returned(model) + found, stale)}
            expected, found = ([row for row in rows if row.id not in undecided] for rows in (expected, found))
        if model.style == "touched":
            # Its windows are those of arrival, and a row need not be there before its own has been built.
            zone, unbuilt = oracle.zones[model.zone], oracle.unbuilt[model.name]
            early = {row for row in expected if is_within(wall_clock(row.u, zone), unbuilt)}
            expected, found = ([row for row in rows if row not in early] for rows in (expected, found))
        expected, found = (Counter(oracle.within(model, rows, spans)) for rows in (expected, found))
        self.tally["rows compared"] += expected.total()
        if expected != found:
            lacks, extra = (sorted(rows.elements())[:4] for rows in (expected - found, found - expected))
            self.find(kind, model, {"lacks": lacks, "should not have": extra, "within": spans})

    def check_idle(self):
        for model, span in self.built:
            self.find("built again for nothing", model, span)
        for model, cure in self.cures:
            self.find("still asks", model, cure)

    def check_plan(self, model, batches, built, has_succeeded):
        planned = [parse_span(batch["start"], batch["end"]) for batch in batches]
        certain = [span for span, batch in zip(planned, batches, strict=True) if batch["is_certain"]]
        self.tally["planned as certain"] += len(certain)
        self.tally["planned as possible"] += len(planned) - len(certain)
        if without(built, planned):
            self.find("not in the plan", model, {"built": built, "plan": batches})
        if has_succeeded and without(certain, built):
            self.find("certain but not built", model, {"built": built, "plan": batches})

    def check_error(self, model, message, run):
        """twice may fail only where the story gives it a reason. Its cures are noted, to be run at the end."""
        oracle, purged = self.oracle, self.oracle.purged_windows(model)
        read = {node.name for name in model.inputs for node in oracle.exposed(oracle.node(name))}
        restored = {name for step in self.history.steps[: self.place + 1] for name in step.restored}
        # An idempotent model that is being refilled has no rows to ask about, so its readers ask in its place.
        refilled = restored | {name for step in self.history.steps[: self.place + 1] for name in step.truncated}
        for node in (node for node in oracle.ancestors(model, lambda _: True) if node.name in refilled):
            read.update(each.name for each in oracle.ancestors(node, lambda each: not each.is_idempotent))
        reasons = {
            "is kept": "until" not in run.variables and not without([run.span(oracle.zones[model.zone])], purged),
            "has lost all its rows": read & self.holed,
            "no longer returns a row of the key": model.has_key and self.may_have_lost_a_key(model),
            "a full refresh would lose": run.is_refresh
            and model.kind == "history"
            and (oracle.overwritten.get(model.name) or self.may_have_lost_a_key(model)),
            "does not say how they came about": model.kind == "history" and model.name in restored,
        }
        given = [words for words in reasons if words in message]
        self.tally.update(given)
        if not given or not all(reasons[words] for words in given):
            self.find("error", model, message)
        for text in re.findall(r"dbt build --select \w+ --vars '{(.*?)}'", message):
            self.cures.append((model, tuple(re.findall(r"(?:twice_)?(\w+): ([^,]+)", text))))

    def is_a_log(self, model, rows):
        """Whether a key comes at several times, and no union may have put a log beside an input that overwrites."""
        read = [model, *(node for name in model.inputs for node in self.oracle.exposed(self.oracle.node(name)))]
        has_union = any("union" in SHAPES[node.shape].sql for node in read if node.kind != "source")
        return not has_union and len({row[:2] for row in rows}) > len({row.id for row in rows})

    def may_have_lost_a_key(self, model):
        """Unless the run is whole, the models that it reads may be anywhere between their old rows and their new."""
        if not self.is_whole and any(self.oracle.node(name).kind != "source" for name in model.inputs):
            return True
        oracle = replace(self.oracle, unbuilt=dict.fromkeys(self.oracle.stored, ALL_TIME))
        returned, stored = oracle.returned(model), [*oracle.stored.get(model.name, []), *self.logged[model.name]]
        standing = oracle.within(model, stored, without(ALL_TIME, oracle.purged_windows(model)))
        if model.kind == "history" and self.is_a_log(model, returned):
            return {row[:2] for row in standing} - {row[:2] for row in returned}
        return any(not any(other.id == row.id and other.t >= row.t for other in returned) for row in standing)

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


def replaces(model, new, old):
    """A merge keeps one row for a key, and a history one for each time of it."""
    return new.id == old.id and (new.t == old.t or (model.kind == "merge" and new.t > old.t))


def plain(value):
    return value.astimezone(UTC) if getattr(value, "tzinfo", None) else value
