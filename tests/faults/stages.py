"""The runs that faults are put into. Between them they reach every kind of write that a strategy makes."""

from typing import NamedTuple

from property.models import ANCHOR, COLUMNS, model_files, write_models
from property.schedules import DAYS, Command, Design, Event

D1, D2, D3, D4 = DAYS
DESIGNS = {
    "merge": Design("merge_deletes", key=("id",), keep="last", has_version=True, lookback=0),
    "replace": Design("replace_by_key", key=("id",), keep="last", has_version=False, lookback=0),
    "history": Design("history", key=("id",), keep="last", has_version=True, lookback=0),
}


class Stage(NamedTuple):
    name: str
    command: Command
    source: list

    def source_of(self, design):
        """A delete+insert key must stand on one day, so its source is updated in place."""
        latest = {each.id: each for each in sorted(self.source, key=lambda each: each.happened)}
        return self.source if design.is_merge else list(latest.values())

    def fill_sources(self, database, tables, create=True):
        statements = []
        for name, table in tables.items():
            statements += database.fill_statements(name, COLUMNS, [ANCHOR, *self.source_of(table.design)], create)
        database.run_all(statements)


def use_models(project, tables):
    """Each has its own source. Only the first model to read a source describes it, which would shift the places."""
    files = {name: model_files(name, table.design, source=name)[name] for name, table in tables.items()}
    write_models(project, files, sources=tables)


def event(day, id, version, gone=False):
    return Event(id, "shop", version, arrived=day, happened=day, amount=version * 10, gone=gone)


EARLY = [*(event(D1, id, 1) for id in (1, 2, 3, 4)), event(D1, 5, 1, gone=True), event(D2, 6, 1)]
LATE = [
    *EARLY,
    *(event(D2, id, 2, gone=id == 2) for id in (1, 2, 5, 7)),
    event(D3, 3, 2),
]
REVISED = [*(each for each in LATE if each.id != 4), event(D4, 8, 1), event(D4, 7, 3, gone=True)]
NULL_KEYS = [event(D1, None, 1), event(D3, None, 2)]

STAGES = (
    Stage("first build", Command(D1, D2), EARLY),
    Stage("later run in batches", Command(D2, D3, batch_days=1), LATE),
    Stage("full refresh", Command(D1, D4, batch_days=1, full_refresh=True), REVISED),
)
OTHER_STAGES = (
    Stage("first build in batches", Command(D1, D2, batch_days=1), EARLY + NULL_KEYS[:1]),
    Stage("later run with NULL keys", Command(D2, D3), LATE + NULL_KEYS),
)
