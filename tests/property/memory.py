"""The oracle for models with a memory: type 2 history, full dumps and running balances."""

from collections import Counter, defaultdict
from datetime import timedelta
from itertools import groupby, pairwise
from typing import NamedTuple

from property.oracle import Refused, Table, days_between, key_of, rank_of, winners


def versions(timelines, tracked):
    """Rows with valid_from and valid_to, from each key's pairs (time, event). An event of None ends the key."""
    rows = []
    for timeline in timelines:
        in_order = sorted(timeline, key=lambda point: point[0])
        opening = [next(same) for _, same in groupby(in_order, lambda point: point[1] and tracked(point[1]))]
        rows += [(*event, start, end) for (start, event), (end, _) in pairwise([*opening, (None, None)]) if event]
    return rows


def overlapping_keys(design, rows):
    """The keys that have two versions at one time, as two current rows would be."""
    spans = defaultdict(list)
    for row in rows:
        spans[row[: len(design.key)]].append(row[-2:])
    return [
        key
        for key, each in spans.items()
        if any(end is None or end > start for (_, end), (start, _) in pairwise(sorted(each, key=lambda s: s[0])))
    ]


def effective(design, event):
    return event.version if design.has_version else event.arrived


def change_of(design, event):
    return key_of(design, event), effective(design, event)


class History(Table):
    """Stores every change."""

    def visible(self, stored):
        timelines = defaultdict(list)
        for event in stored:
            timelines[key_of(self.design, event)].append((effective(self.design, event), None if event.gone else event))
        return versions(timelines.values(), lambda event: (event.shop, event.happened, event.amount))

    def rebuild(self, source):
        return list(winners(self.design, source, change_of).values())

    def write(self, stored, source, days, command):
        design = self.design
        held = {change_of(design, event): event for event in stored}
        batch = winners(design, [event for event in source if event.arrived in days], change_of)
        vanished = [
            change
            for change, event in held.items()
            if design.vanished == "delete"
            and event.arrived in days
            and (change not in batch or rank_of(design, batch[change]) < rank_of(design, event))
        ]
        for change, event in batch.items():
            if change not in held or rank_of(design, event) >= rank_of(design, held[change]):
                held[change] = event
        left = [event for event in source if change_of(design, event) in vanished and self.knows(event.arrived, days)]
        return [event for change, event in held.items() if change not in vanished] + self.rebuild(left)

    def knows(self, day, days):
        return day in self.built or day in days


class HistoryOfDumps(History):
    """Stores every dump."""

    def visible(self, stored):
        held = {(key_of(self.design, event), event.arrived): event for event in stored}
        keys, days = {key for key, _ in held}, {day for _, day in held}
        timelines = [[(day, held.get((key, day))) for day in days] for key in keys]
        return versions(timelines, lambda event: event._replace(arrived=None))

    def rebuild(self, source):
        if max(Counter((key_of(self.design, event), event.arrived) for event in set(source)).values(), default=1) > 1:
            raise Refused("different rows for the key")
        return list(set(source))

    def write(self, stored, source, days, command):
        batch = self.rebuild([event for event in source if event.arrived in days])
        replaced = days if self.design.vanished == "delete" else {event.arrived for event in batch}
        return [event for event in stored if event.arrived not in replaced] + batch


class LatestDump(HistoryOfDumps):
    def visible(self, stored):
        return [event for event in stored if event.arrived == max(each.arrived for each in stored)]

    def write(self, stored, source, days, command):
        held = self.visible(stored)
        batch = self.rebuild([event for event in source if event.arrived in days])
        if not held or any(event.arrived >= held[0].arrived for event in batch):
            return batch
        if self.design.vanished == "delete" and held[0].arrived in days:
            return self.rebuild([event for event in source if self.knows(event.arrived, days)])
        return held


class Balance(NamedTuple):
    happened: object
    id: int | None
    balance: int


class Balances(Table):
    """`behind` are the built days that have not followed a change in an earlier one."""

    def __init__(self, design):
        super().__init__(design)
        self.behind = set()

    def batches(self, command, stale=()):
        if command.full_refresh:
            yield None
            return
        window, known = days_between(command.first, command.last), len(self.ledger)
        history = days_between(min([*self.built, *window]), max([*self.built, *window]))
        needed = {day for day in history if day <= command.last and day not in self.built} | self.behind
        needed.update(() if command.resume else window)
        needed.update([day - timedelta(self.design.lookback) for day in needed])
        for is_needed, days in groupby(days_between(min(needed), history[-1]) if needed else (), needed.__contains__):
            days = tuple(days)
            for start in range(0, len(days), size := command.batch_days or len(days)):
                if is_needed or any(entry.changed for entry in self.ledger[known:]):
                    before, batch = set(self.stored or []), days[start : start + size]
                    yield batch
                    changed = [row.happened for row in before ^ set(self.stored)]
                    self.behind |= {day for day in self.built if any(each < day for each in changed)}
                    self.behind -= set(batch)

    def run(self, command, source, failure, stale=()):
        error = super().run(command, source, failure)
        if command.full_refresh and not error:
            self.behind = set()
        return error

    def rebuild(self, source):
        return self.write([], source, {event.happened for event in source}, None)

    def write(self, stored, source, days, command):
        rows = [row for row in stored if row.happened not in days]
        balances = {row.id: row.balance for row in sorted(rows, key=self.day_of) if row.happened < min(days)}
        for day in sorted(days):
            flows = [event for event in source if event.happened == day]
            for event in flows:
                balances[event.id] = balances.get(event.id, 0) + (event.amount or 0)
            rows += [Balance(day, id, balances[id]) for id in {event.id for event in flows}]
        return rows
