"""What is measured, and the targets that it is held to."""

from dataclasses import dataclass
from enum import Enum
from operator import ge, le
from typing import Literal


class Metric(Enum):
    MODEL_TIME = ("model time", "{:,.3f} s")
    JOIN_TIME = ("the join", "{:,.3f} s")
    WINDOW_FUNCTION_TIME = ("the window function", "{:,.3f} s")
    CTE_CHAIN_TIME = ("the CTE chain", "{:,.3f} s")
    TWIN_TIME = ("tiny twin, cold", "{:,.3f} s")
    HOOK_TIME = ("project hooks", "{:,.3f} s")
    TEST_TIME = ("test time", "{:,.3f} s")
    NODE_TIME = ("models, tests and hooks", "{:,.3f} s")
    COMMAND_TIME = ("whole command", "{:,.2f} s")
    PEAK_MEMORY = ("peak memory", "{:,.0f} MiB")
    DAYS_BUILT = ("days built", "{:,.0f}")
    DAYS_REACHED = ("days that the changes reach", "{:,.0f}")
    ROWS_STORED = ("rows in twice's own tables", "{:,.0f}")
    DAYS_AND_KEYS = ("days plus keys", "{:,.0f}")

    def __init__(self, label: str, pattern: str) -> None:
        self.label = label
        self.pattern = pattern


Figures = dict[Metric, float]
Results = dict[str, list[Figures]]  # each contender's runs, by its label
Relation = Literal["at most", "at least"]


@dataclass(frozen=True)
class Ratio:
    """The ratio of two medians, each named by a contender's label and a metric."""

    numerator: tuple[str, Metric]
    denominator: tuple[str, Metric]


@dataclass(frozen=True)
class Target(Ratio):
    relation: Relation
    bound: float

    def is_met(self, ratio: float) -> bool:
        return bool({"at most": le, "at least": ge}[self.relation](ratio, self.bound))


def ratio_of(metric: Metric, first: str, second: str) -> Ratio:
    return Ratio((first, metric), (second, metric))


def target_of(metric: Metric, first: str, second: str, relation: Relation, bound: float) -> Target:
    return Target((first, metric), (second, metric), relation, bound)
