"""Drawn schedules give what the oracle says, and stop doing so when a strategy is broken."""

import os
import re

import pytest

from property.play import play
from property.schedules import MEMORY_SHAPES, SHAPES, draw_round
from support.planted import plant

SEED = 4
FIRST_SOAK_SEED = int(os.environ.get("TWICE_SOAK_SEED", "100"))

# Three schedules are drawn for each shape. DuckDB plays the first of these numbers, and other engines the second.
SAMPLE = {
    "merge_last": (2, 1),
    "merge_first": (1, 0),
    "merge_deletes": (1, 2),
    "replace": (2, 0),
    "replace_by_key": (1, 2),
    "touched_chain": (2, 0),
    "history": (0, 2),
    "history_of_dumps": (0, 2),
    "merge_of_dumps": (2, 0),
    "balance": (1, 0),
}

# The shape whose schedule must notice, a macro, and a line to put at its top.
PLANTED = {
    "merge_ignores_rank": ("merge_last", "_at_least_sql", "{% do return('true') %}"),
    "touched_forgets_earlier_dates": ("touched_chain", "_touched_sql", "{% set tag = dict(tag, key=[]) %}"),
    "history_ignores_deletes": ("history", "_points_sql", "{% set settings = dict(settings, deleted=none) %}"),
    "previous_sees_nothing": ("balance", "_own_rows", "{% do return(none) %}"),
}


@pytest.fixture(scope="module")
def quick_round(engine):
    if engine == "trino":
        return draw_round(SEED, per_shape=1, shapes=SHAPES + MEMORY_SHAPES)
    timetable, schedules = draw_round(SEED, per_shape=3, shapes=SHAPES + MEMORY_SHAPES)
    names = [f"{shape}_{SAMPLE[shape][engine != 'duckdb']}" for shape in SHAPES + MEMORY_SHAPES]
    return timetable, {name: schedules[name] for name in names}


def test_schedules_match_the_oracle(project, quick_round):
    difference, counts = play(project, *quick_round)
    assert difference is None, difference
    assert counts["errors: injected"] and counts["compared with a clean build"], counts


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(FIRST_SOAK_SEED, FIRST_SOAK_SEED + 12))
def test_many_schedules_match_the_oracle(project, engine, seed):
    difference, counts = play(project, *draw_round(seed, per_shape=1 if engine == "trino" else 14))
    assert difference is None, difference
    assert counts["compared with a clean build"], counts


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(FIRST_SOAK_SEED, FIRST_SOAK_SEED + 10))
@pytest.mark.parametrize("shapes", [["history"], ["history_of_dumps", "merge_of_dumps"], ["balance"]], ids="_and_".join)
def test_many_schedules_with_a_memory_match_the_oracle(project, engine, shapes, seed):
    difference, counts = play(project, *draw_round(seed, 1 if engine == "trino" else 50 // len(shapes), shapes))
    assert difference is None, difference
    assert counts["compared with a clean build"], counts


# The schedules and the comparison are the same on every engine, so one is enough to show that they can fail.
@pytest.mark.engines("duckdb")
@pytest.mark.parametrize("fault", PLANTED)
@pytest.mark.slow
def test_planted_fault_is_found(project, quick_round, fault):
    shape, macro, line = PLANTED[fault]
    plant(project, macro, line)
    timetable, schedules = quick_round
    chosen = {name: each for name, each in schedules.items() if each.design.shape == shape}
    difference, _ = play(project, timetable, chosen)
    assert re.match(r"\w+: rows\n", difference or ""), difference
