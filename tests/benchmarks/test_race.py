"""Which contenders run, and what their figures are made of."""

import pytest

from benchmarks.command import CommandFailed
from benchmarks.dbt_project import TWIN, node_figures
from benchmarks.figures import Metric, ratio_of, target_of
from benchmarks.race import Contender, Race

CONTENDERS = [Contender(label, reset=dict, run=dict, builds=[]) for label in ("twice", "dbt", "floor")]
TARGET = target_of(Metric.MODEL_TIME, "twice", "dbt", "at most", 1)
EXTRA = ratio_of(Metric.MODEL_TIME, "twice", "floor")


def test_a_contender_that_no_target_names_is_an_extra():
    assert Race("", CONTENDERS, [TARGET, EXTRA]).without_extras().contenders == CONTENDERS[:2]


def test_a_race_with_no_target_keeps_its_contenders():
    assert Race("", CONTENDERS, [EXTRA]).without_extras().contenders == CONTENDERS


def test_the_twin_and_the_hooks_are_not_model_time():
    times = {"operation.twice.start": 1, f"model.bench.{TWIN}": 2, "model.bench.one": 4, "snapshot.bench.two": 8}
    assert node_figures(times) == {Metric.HOOK_TIME: 1, Metric.TWIN_TIME: 2, Metric.MODEL_TIME: 12}


def test_a_model_that_ran_before_the_twin_is_not_reported_as_warm():
    with pytest.raises(CommandFailed, match="not warm"):
        node_figures({"model.bench.one": 1, f"model.bench.{TWIN}": 1})
