"""What a clean build of a DAG holds, in plain Python. It knows nothing of what twice has recorded about changes."""

from dataclasses import dataclass, field
from datetime import datetime

from dags.shapes import PLAIN, SHAPES, Row, groups, plus, summed
from dags.times import grains_after, is_within, stored_as, wall_clock


@dataclass
class Oracle:
    """The `sources`' rows and the models' `numbers` are today's, and `purged` has the rows that retention took.

    No build can say what a model holds in its purged windows, or in those that are `unbuilt`. Its readers see the rows
    that are `stored` there. A history also holds the versions that are `overwritten` in its input, by id and time.
    """

    nodes: list
    zones: tuple = ("UTC", "UTC")
    sources: dict = field(default_factory=dict)
    purged: dict = field(default_factory=dict)
    numbers: dict = field(default_factory=dict)
    stored: dict = field(default_factory=dict)
    unbuilt: dict = field(default_factory=dict)
    overwritten: dict = field(default_factory=dict)

    def node(self, name):
        return next(node for node in self.nodes if node.name == name)

    def rows(self, node, zone="UTC"):
        """A view is evaluated in the zone of its reader."""
        if node.kind == "source":
            return self.sources[node.name]
        if not node.is_idempotent:
            return self.returned(node, zone)
        returned, stored = self.returned(node), self.stored.get(node.name, [])
        unbuilt = self.unbuilt.get(node.name, [])
        given = self.purged_windows(node) + unbuilt
        computed, standing = (
            [r for r in returned if not self.within(node, [r], given)],
            self.within(node, stored, given),
        )
        rows = computed + standing
        if node.carries:
            return running_totals(computed, standing)
        if node.kind == "history":
            past = self.overwritten.get(node.name, set()) - {row[:2] for row in rows}
            return rows + [row for row in stored if row[:2] in past]
        if node.kind != "merge":
            return rows
        # A row that has moved on to a window that is not built yet stays where it was.
        later, times = self.within(node, returned, unbuilt), {row[:2] for row in returned}
        rows += [row for row in stored if row[:2] not in times and any(o.id == row.id and o.t > row.t for o in later)]
        return [max(versions) for versions in groups(rows, lambda row: row.id).values()]

    def purged_windows(self, model):
        """The span up to the last window that reads a purged row."""
        ends, zone = [], self.zones[model.zone]
        for name, reach in zip(model.inputs, model.reaches, strict=True):
            for row in (row for node in self.exposed(self.node(name)) for row in self.purged.get(node.name, [])):
                ends.append(grains_after(wall_clock(row.t, zone), model.grain, 1 + (reach.before if reach else 0)))
        return [(datetime.min, max(ends))] if ends else []

    def exposed(self, node):
        """The node and all behind it, but for what an idempotent model shields."""
        if node.is_idempotent:
            return []
        return [node, *(each for name in node.inputs for each in self.exposed(self.node(name)))]

    def returned(self, model, zone=None):
        """The result of the model's SQL for all time, before any total is carried."""
        zone = zone or self.zones[model.zone]
        a, b, *_ = [self.rows(self.node(name), zone) for name in model.inputs] + [None]
        rows = SHAPES[model.shape].rows(a, b, self.numbers.get(model.name, 1), zone)
        return summed(rows, lambda time: time) if model.has_key or model.carries else plus(rows, lambda _: model.bonus)

    def within(self, model, rows, spans):
        return [row for row in rows if is_within(wall_clock(row.t, self.zones[model.zone]), spans)]

    def ancestors(self, node, through):
        """The nodes that this one reads, going on `through` those for which that is true."""
        parents = [self.node(name) for name in node.inputs]
        return parents + [each for parent in parents if through(parent) for each in self.ancestors(parent, through)]

    def takes_days(self, model):
        """Whether its SQL, or that of a view that it reads, turns times into dates."""
        read = self.ancestors(model, lambda node: node.kind in ("view", "ephemeral"))
        return any(SHAPES[node.shape].grain for node in [model, *(n for n in read if n.kind in ("view", "ephemeral"))])

    def keeps_arrivals(self, model):
        """Whether each row still has the times at which it happened and arrived, as twice.touched needs."""
        read = [model, *self.ancestors(model, lambda node: True)]
        models = [node for node in read if node.kind != "source"]
        return all(node.shape in PLAIN and not (node.has_key or node.carries) for node in models)

    def has_dates(self, model):
        """Whether its first time is a date, found by passing some rows through."""
        sources = {}
        for source in (node for node in self.nodes if node.kind == "source"):
            time = stored_as(source.time_type, datetime(2026, 1, 1), "UTC")
            sources[source.name] = [Row(key, time, time, key * 7) for key in range(2, 30)]
        return not any(isinstance(row.t, datetime) for row in Oracle(self.nodes, sources=sources).rows(model))


def running_totals(flows, totals):
    """Each flow is added to its key's last total, which may be one of those given."""
    last, rows = {}, []
    for row, is_flow in sorted([(row, True) for row in flows] + [(row, False) for row in totals]):
        last[row.id] = row.amount + last.get(row.id, 0) * is_flow
        rows.append(row._replace(amount=last[row.id]))
    return rows
