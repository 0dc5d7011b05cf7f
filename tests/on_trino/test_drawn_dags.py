"""A sample of the drawn DAGs, against the same oracle as on the other engines."""

from itertools import islice

import pytest

from dags.draw import draw_round
from dags.play import play, report, tally
from dags.shapes import SHAPES

pytestmark = pytest.mark.engines("trino")

SEED, SIZE = 926, 8


def suits_trino(history):
    """There the day of an instant is that of UTC in any zone, and a date takes no hours."""
    return not any(
        node.time_type == "timestamptz" if node.kind == "source" else "interval" in SHAPES[node.shape].sql
        for node in history.nodes
    )


def test_histories_match_the_oracle(project):
    timetable, histories = draw_round(SEED, range(10 * SIZE))
    trials = play(project, timetable, list(islice(filter(suits_trino, histories), SIZE)))
    assert not any(trial.findings for trial in trials), report(timetable, trials)
    assert len(trials) == SIZE and tally(trials)["rows compared"]
