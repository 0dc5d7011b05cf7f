"""Draws what happens to a source: its loads, its purges and its corrections.

The data alone cannot tell some corrections from a purge, so these are not drawn:
- the oldest day loses its earliest row, or most of its rows. That goes for a model too, while it is being refilled,
  and so for any merge that is emptied under a reader, since its keys move on
- a day loses rows while the days before it are purged
- a late row arrives for a purged day
"""

from collections import Counter
from datetime import datetime

from dags.shapes import Row
from dags.times import DAY, HOUR, day_of, start_of, stored_as, wall_clock

# Retention stays a month and a week behind the runs, so that no window is purged while it is still filling.
FIRST_ROWS, NEVER_PURGED, BUSY_DAY = datetime(2026, 2, 26), datetime(2026, 3, 1), datetime(2026, 3, 3)
CORRECTIONS = {
    "keeps": ["update", "swap", "late", "copy", "move", "overwrite", "erase", "erase_oldest", "erase_key", "lose_day"],
    "purges": ["update", "update", "swap", "late", "erase", "erase_key", "lose_day"],
    "lands": ["update"],
    "overwrites": ["update", "overwrite", "overwrite", "overwrite", "erase"],
}


class Feed:
    def __init__(self, random, source, zone):
        self.random, self.source, self.zone = random, source, zone
        self.rows, self.now, self.cutoff, self.last_key = [], FIRST_ROWS, FIRST_ROWS, 10
        self.spares_oldest, self.most_rows, self.once_old = False, Counter(), set()

    def row(self, wall, key=None):
        """Without a key, it is the only row of a new one."""
        self.last_key += 1
        arrival = wall + self.random.choice([0, 0, 1, 2]) * DAY * (wall >= FIRST_ROWS + DAY)
        times = (stored_as(self.source.time_type, each, self.zone) for each in (wall, arrival))
        return Row(key or self.last_key, *times, self.random.randint(1, 60))

    def load(self, step, now):
        """Rows come at both ends of each day, where zones disagree about the date."""
        habit, is_first, new = self.source.habit, not self.rows, []
        if habit == "lands":
            now = start_of(now, "day")
            self.now = now - DAY if is_first else self.now
        for day in (FIRST_ROWS + number * DAY for number in range((now - FIRST_ROWS).days + 1)):
            first, last = self.random.sample(range(1, 7), 2)
            keys = [(0, first), (13.5, None), (23.75, last)]
            keys += [(hour, None) for hour in range(1, 9)] * (day == BUSY_DAY and self.random.random() < 0.4)
            new += [self.row(day + hour * HOUR, key) for hour, key in keys if self.now <= day + hour * HOUR < now]
        if habit != "keeps":
            # Two loads of one date may draw the same key, which a merge would refuse as a tie.
            new = [row for row in new if row[:2] not in {old[:2] for old in self.rows}]
        if habit == "lands" and new:
            self.cutoff = self.now
        elif habit == "purges" and not is_first:
            hours = self.random.choice([0, 24, 24, 48] + [2, 14, 26, 38] * (self.source.time_type != "date"))
            self.cutoff = min(self.cutoff + hours * HOUR, NEVER_PURGED)
        if purged := [row for row in self.rows if wall_clock(row.t, self.zone) < self.cutoff]:
            step.purged[self.source.name] = purged
        self.rows, self.now = [row for row in self.rows if row not in purged] + new, now
        if habit == "overwrites":
            self.rows = list({row.id: row for row in self.rows}.values())

    def correct(self, step):
        random, habit, what = self.random, self.source.habit, self.random.choice(CORRECTIONS[self.source.habit])
        since = FIRST_ROWS + DAY if habit == "keeps" else NEVER_PURGED + DAY
        young = [row for row in self.rows if wall_clock(row.t, self.zone) >= since]
        one, other = random.sample(self.rows if what in ("update", "swap", "copy") else young, 2)
        if what == "overwrite" and habit == "overwrites":
            one = random.choice([one, self.rows[0], min(self.rows, key=lambda row: row.t)])
            self.once_old.update([one.id] * (one not in young))
        late = since + random.randrange(4 * 24) * HOUR
        day = random.choice([BUSY_DAY, BUSY_DAY, late]).date()
        oldest = stored_as(self.source.time_type, FIRST_ROWS + 13.5 * HOUR, self.zone)
        may_go = not self.spares_oldest
        gone, new = {
            "update": ([one], [one._replace(amount=one.amount + 100)]),
            "swap": ([one, other], [one._replace(amount=other.amount), other._replace(amount=one.amount)]),
            "late": ([], [self.row(late)]),
            "copy": ([], [one]),
            "move": ([one], [self.row(late, one.id)._replace(amount=one.amount)]),
            "overwrite": ([one], [self.row(self.now - HOUR / 60, one.id)]),
            "erase": ([one] * (one.id not in self.once_old), []),
            "erase_oldest": ([row for row in self.rows if row.t == oldest and row.id > 10 and may_go], []),
            "erase_key": ([row for row in young if row.id == one.id], []),
            "lose_day": ([row for row in young if day_of(row.t, self.zone) == day], []),
        }[what]
        # What counts is how many rows the day had when it was last read, which may be some steps ago.
        self.most_rows |= Counter(day_of(row.t, self.zone) for row in self.rows)
        if len(gone) > 10 or (what == "lose_day" and self.most_rows[day] > 10):
            step.holed.append(self.source.name)
        self.rows = [row for row in self.rows if row not in gone] + new
