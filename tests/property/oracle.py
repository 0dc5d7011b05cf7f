"""What the tables must hold, worked out in plain Python from the documented behaviour."""

from collections import Counter, defaultdict
from datetime import timedelta
from typing import NamedTuple

from property.schedules import DAYS


class Refused(Exception):
    """The model's error must hold these words."""


class Entry(NamedTuple):
    """A ledger row. `days` is None for all history."""

    days: tuple | None
    changed: bool


def days_between(first, last):
    return tuple(first + timedelta(offset) for offset in range((last - first).days + 1))


def key_of(design, event):
    return tuple(getattr(event, name) for name in design.key)


def rank_of(design, event):
    """The higher wins."""
    sign = 1 if design.keep == "last" else -1
    version = event.version if design.has_version else None
    return version is not None, sign * (version or 0), sign * event.arrived.toordinal()


def winners(design, events, key_of=key_of):
    versions = defaultdict(set)
    for event in events:
        versions[key_of(design, event)].add(event)
    found = {}
    for key, candidates in versions.items():
        best = max(rank_of(design, event) for event in candidates)
        found[key], *rivals = (event for event in candidates if rank_of(design, event) == best)
        if rivals:
            raise Refused("tie for the key")
    return found


def live(design, events):
    return [event for event in events if not (design.has_deletes and event.gone)]


def daily_totals(events):
    amounts = defaultdict(list)
    for event in events:
        amounts[event.happened].append(event.amount or 0)
    return [(day, len(each), sum(each)) for day, each in amounts.items()]


class Table:
    """A model's table and its ledger rows. `stored` is None until the table exists."""

    def __init__(self, design):
        self.design, self.stored, self.built, self.ledger = design, None, set(), []
        self.states = [None]  # its rows after each batch

    def rows(self):
        return None if self.stored is None else Counter(self.visible(self.stored))

    def visible(self, stored):
        return stored

    def clean_build(self, source):
        return self.visible(self.rebuild(source))

    def batches(self, command, stale=()):
        if command.full_refresh:
            return [None]
        window = days_between(command.first, command.last)
        size = command.batch_days or len(window)
        pieces = []
        for place, day in enumerate(window):
            if command.resume and day in self.built and day not in stale:
                continue
            if place % size and pieces and pieces[-1][-1] == window[place - 1]:
                pieces[-1].append(day)
            else:
                pieces.append([day])
        batches, taken = [], set()
        for piece in pieces:
            reach = days_between(piece[0] - timedelta(self.design.lookback), piece[-1])
            batches.append(tuple(day for day in reach if day not in taken))
            taken.update(reach)
        return batches

    def run(self, command, source, failure, stale=()):
        """Returns the words that the model's error must hold, or None if it must succeed."""
        for number, days in enumerate(self.batches(command, stale)):
            fails = failure is not None and failure.batch == number
            if fails and not failure.after_writing:
                return "injected"
            try:
                stored = self.write(self.stored or [], source, days, command) if days else self.rebuild(source)
            except Refused as error:
                return str(error)
            if fails:
                return "injected"
            before, self.stored = self.rows(), stored
            self.ledger.append(Entry(days, changed=self.rows() != before))
            self.states.append(self.rows())
            if days:
                self.built.update(days)
            else:
                self.built = {day for day in DAYS if any(day <= self.day_of(row) for row in stored)}
        return None

    def day_of(self, row):
        return getattr(row, self.design.event_time)


class Merged(Table):
    """Stores each key's winner, also where that is a delete."""

    def visible(self, stored):
        return live(self.design, stored)

    def rebuild(self, source):
        return list(winners(self.design, source).values())

    def write(self, stored, source, days, command):
        held = {key_of(self.design, event): event for event in stored}
        for key, event in winners(self.design, [event for event in source if event.arrived in days]).items():
            if key not in held or rank_of(self.design, event) >= rank_of(self.design, held[key]):
                held[key] = event
        return list(held.values())


class Replaced(Table):
    def rebuild(self, source):
        return list(source)

    def write(self, stored, source, days, command):
        batch = [event for event in source if event.happened in days]
        keys = {key_of(self.design, event) for event in batch if self.design.key}
        elsewhere = [row for row in stored if row.happened not in days]
        displaced = {(key_of(self.design, row), row.happened) for row in elsewhere if key_of(self.design, row) in keys}
        if any((key_of(self.design, event), event.happened) in displaced for event in source):
            raise Refused("in several windows")
        return [row for row in elsewhere if key_of(self.design, row) not in keys] + batch


class Totals(Table):
    """Daily totals of a merged table, for the days that twice.touched selects."""

    def __init__(self, upstream):
        super().__init__(upstream.design)
        self.upstream = upstream

    def day_of(self, row):
        return row[0]

    def rebuild(self, source):
        return daily_totals(self.upstream.rows().elements())

    def write(self, stored, source, days, command):
        keys = {key_of(self.design, event) for event in source if event.arrived in days}
        touched = {event.happened for event in source if key_of(self.design, event) in keys}
        touched.update(days)
        kept = [row for row in stored if row[0] not in touched]
        return kept + [row for row in self.rebuild(source) if row[0] in touched]
