"""Whatever happens to a drawn DAG, with no setting, purged days stay and every other window is as a clean build."""

import os

import pytest

from dags.draw import draw_round
from dags.play import play, report, tally
from support.planted import plant

# Some of these have a history or carry a total, and the last has a lookup.
SEED, NUMBERS = 926, [*range(5), 33]
SOAK_ROUNDS, SOAK_SIZE = 12, 25
FIRST_SOAK_SEED = int(os.environ.get("TWICE_SOAK_SEED", "100"))

pytestmark = pytest.mark.engines("duckdb", "postgres")

# A macro, a line to put at its top, the number of a drawn history that must notice, and what it must find.
PLANTED = {
    "no_digest_changes": ("_hash_of_columns_sql", "{% do return('0') %}", 574, "wrong but built"),
    "the_code_is_the_same": ("_sql_checksum", "{% do return('same') %}", 169, "wrong but built"),
    "no_input_ages": ("_ageing", "{% do return('never') %}", 4, "history changed"),
    "no_window_is_spared": ("_whole_windows", "{% do return([]) %}", 4, "history changed"),
    "every_lost_day_is_busy": ("_few_rows", "{% do return(0) %}", 65, "error"),
}


def test_histories_match_the_oracle(project):
    timetable, histories = draw_round(SEED, NUMBERS)
    trials = play(project, timetable, histories)
    assert not any(trial.findings for trial in trials), report(timetable, trials)
    tried = ["stale: code", "stale: input", "purged rows kept", "retried", "planned as certain"]
    assert all(tally(trials)[each] for each in tried), tally(trials)


# The histories and the oracle are the same on every engine, so one is enough to show that they can fail.
@pytest.mark.engines("duckdb")
@pytest.mark.parametrize("fault", PLANTED)
@pytest.mark.slow
def test_planted_fault_is_found(project, fault):
    macro, line, number, expected = PLANTED[fault]
    plant(project, macro, line)
    timetable, histories = draw_round(SEED, [number])
    (trial,) = play(project, timetable, histories)
    assert expected in [finding.kind for finding in trial.findings]


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(FIRST_SOAK_SEED, FIRST_SOAK_SEED + SOAK_ROUNDS))
def test_many_histories_match_the_oracle(project, seed):
    timetable, histories = draw_round(seed, range(SOAK_SIZE))
    trials = play(project, timetable, histories)
    assert not any(trial.findings for trial in trials), report(timetable, trials)
    assert tally(trials)["rows compared"]
