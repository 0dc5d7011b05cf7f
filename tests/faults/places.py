"""Ways to choose, from the labels of a run's places, the ones at which to put a fault.

`turn` differs from stage to stage and from strategy to strategy, so that samples of the places complement each other.
"""

import re

from faults.injection import COMMIT

LASTING_WRITE = re.compile(r"(insert into|update|delete from|alter table|drop table|create (or replace )?table) ")
SCRATCH = re.compile(r"(insert into|drop table if exists) (pg_temp\.)?_twice_")


def everywhere(labels, turn):
    return range(len(labels))


def writes(labels):
    """The commits, the post-hooks, and the writes to any table but a temporary one."""
    return [
        place
        for place, label in enumerate(labels)
        if label == COMMIT or label.startswith("post-hook") or (LASTING_WRITE.match(label) and not SCRATCH.match(label))
    ]


def at_every_fourth_write(labels, turn):
    return writes(labels)[-1 - turn % 4 :: -4]


def at_last_commit(labels, turn):
    return [max(place for place, label in enumerate(labels) if label == COMMIT)]


def midway_or_at_last_commit(labels, turn):
    places = writes(labels)
    return at_last_commit(labels, turn) if turn % 2 else [places[(len(places) - 3) // 2]]
