"""What a clean build of a DAG holds, in plain Python. It knows nothing of what twice has recorded about changes."""

from dataclasses import dataclass, field
from datetime import datetime

from dags.shapes import PLAIN, SHAPES, Row, groups, summed
from dags.times import is_within, stored_as, wall_clock

ALL_TIME = [(datetime.min, datetime.max)]


@dataclass
class Oracle:
    """The `sources`' rows and the models' `numbers` are today's. A model holds the windows that it was `asked` for.

    `unfinished` has, for a model over an unwatched source, the spans that have not ended and the rows it has in them.
    """

    nodes: list
    zones: tuple = ("UTC", "UTC")
    sources: dict = field(default_factory=dict)
    numbers: dict = field(default_factory=dict)
    asked: dict = field(default_factory=dict)
    unfinished: dict = field(default_factory=dict)

    def node(self, name):
        return next(node for node in self.nodes if node.name == name)

    def rows(self, node, zone="UTC"):
        """A view is evaluated in the zone of its reader."""
        if node.kind == "source":
            return self.sources[node.name]
        if not node.is_idempotent:
            return self.returned(node, zone)
        spans, stored = self.unfinished.get(node.name, ([], []))
        rows = self.within(node, self.returned(node), self.asked.get(node.name, ALL_TIME))
        if node.kind == "merge":
            return [max(versions) for versions in groups(rows, lambda row: row.id).values()]
        return [row for row in rows if not self.within(node, [row], spans)] + self.within(node, stored, spans)

    def returned(self, model, zone=None):
        """The result of the model's SQL for all time."""
        zone = zone or self.zones[model.zone]
        a, b, *_ = [self.rows(self.node(name), zone) for name in model.inputs] + [None]
        rows = SHAPES[model.shape].rows(a, b, self.numbers.get(model.name, 1), zone)
        return summed(rows, lambda time: time) if model.kind == "merge" else rows

    def within(self, model, rows, spans):
        return [row for row in rows if is_within(wall_clock(row.t, self.zones[model.zone]), spans)]

    def ancestors(self, node, through):
        """The nodes that this one reads, going on `through` those for which that is true."""
        parents = [self.node(name) for name in node.inputs]
        return parents + [each for parent in parents if through(parent) for each in self.ancestors(parent, through)]

    def reads_unwatched(self, model):
        read = self.ancestors(model, lambda node: node.kind in ("view", "table", "ephemeral"))
        return any(node.kind == "source" and not node.watch for node in read)

    def takes_days(self, model):
        """Whether its SQL, or that of a view that it reads, turns times into dates."""
        read = self.ancestors(model, lambda node: node.kind in ("view", "ephemeral"))
        return any(SHAPES[node.shape].grain for node in [model, *(n for n in read if n.kind in ("view", "ephemeral"))])

    def dates_keys_by_first_row(self, model):
        """Whether it tells when a key was first seen, in sources whose days are known and that no model shields."""
        read = self.ancestors(model, lambda node: True)
        return model.shape == "first_seen" and all(
            node.has_event_time if node.kind == "source" else not node.is_idempotent for node in read
        )

    def keeps_arrivals(self, model):
        """Whether each row still has the times at which it happened and arrived, as twice.touched needs."""
        read = [model, *self.ancestors(model, lambda node: True)]
        return all(node.kind == "source" or (node.shape in PLAIN and node.kind != "merge") for node in read)

    def has_dates(self, model):
        """Whether its first time is a date, found by passing some rows through."""
        sources = {}
        for source in (node for node in self.nodes if node.kind == "source"):
            time = stored_as(source.time_type, datetime(2026, 1, 1), "UTC")
            sources[source.name] = [Row(key, time, time, key * 7) for key in range(2, 30)]
        return not any(isinstance(row.t, datetime) for row in Oracle(self.nodes, sources=sources).rows(model))
