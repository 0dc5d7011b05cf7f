"""However a model spells its window, a run gives the clean table, or stops and leaves the table as it was."""

import random
from collections import Counter
from datetime import date, timedelta

import pytest

from support.cases import Case, Player, Run, day, days

pytestmark = pytest.mark.slow

DAYS = [date(2026, 2, 25) + timedelta(number) for number in range(14)]
ROWS = [(each, number) for number, each in enumerate(DAYS, start=1)]
GRAIN_START = {
    "day": lambda d: d,
    "week": lambda d: d - timedelta(d.weekday()),
    "month": lambda d: d.replace(day=1),
}
MACROS = """
{% macro windowed(column) %}{{ return(twice.in_window(column)) }}{% endmacro %}
{% macro bound(name) %}{% if execute %}{{ context.twice['window_' ~ name]() }}{% endif %}{% endmacro %}
{% macro ids_where(table, predicate) %}
    {% if execute %}{% for row in run_query('select id from ' ~ table ~ ' where ' ~ predicate) %}{{ row[0] }}, {% endfor %}{% endif %} 0
{% endmacro %}
"""  # noqa: E501
PREDICATES = [
    "twice.in_window('d')",
    "twice.in_window('\"d\"')",
    "twice.in_window('cast(d as timestamp)')",
    "windowed('d')",
    "'d >= ' ~ twice.window_start() ~ ' and d < ' ~ twice.window_end()",
    "'d >= ' ~ bound('start') ~ ' and d < ' ~ bound('end')",
    "'d >= date \\'' ~ twice.window_start()[11:21] ~ '\\''",
]
BY_THE_VARS = (
    "'d >= date \\'' ~ var('start_date', var('run_date', '')) ~ '\\' and d ' ~ ('< date \\'' ~ var('end_date') "
    "if var('end_date', none) else '<= date \\'' ~ var('run_date', '')) ~ '\\''"
)
FILTERS = ["", " | trim", " | replace('  ', ' ')", " | indent(4)", " | replace('timestamp', 'TIMESTAMP')"]
PLACES = [
    "select * from {source} where {{ PREDICATE }}",
    "{% set chosen = PREDICATE %} select * from {source} where {{ chosen }}",
    "{% set chosen %}{{ PREDICATE }}{% endset %} with kept as (select * from {source} where {{ chosen }}) "
    "select * from kept",
    "select * from {source} where id in ({{ ids_where('{source}', PREDICATE) }})",
]
NOISE = ["", "-- don't\n", "/* it's */", "/* a /* b */ don't */", "/* twice end */", "{# ' #}"]
FEW = 14
RUNS = [
    days(DAYS[0], DAYS[-1]),
    day(DAYS[6]),
    days(DAYS[3], DAYS[9], twice_batch_days=2),
    days(DAYS[0], DAYS[-1], twice_batch_days=7),
]


def draw(number, chance):
    def pick(options):
        """The first cases take the options in turn, so that a few have them all."""
        return options[number % len(options)] if number < FEW else chance.choice(options)

    grain = pick(list(GRAIN_START))
    predicate = BY_THE_VARS if number % 6 == 0 else pick(PREDICATES)
    rows = pick(NOISE) + pick(PLACES).replace("PREDICATE", f"({predicate}){pick(FILTERS)}")
    is_ephemeral = chance.random() < 0.3
    return Case(
        f"way_{number}",
        {"event_time": "d", "batch_size": grain, "meta": {"twice": {"lookback": pick([0, 0, 1, 2, 0])}}},
        {"d": "date", "id": "integer"},
        [Run(variables, source=ROWS, rows=[]) for variables in RUNS],
        sql=f"{chance.choice(NOISE)} select cast(date_trunc('{grain}', d) as date) as d, "
        f"cast(sum(id) as integer) as total from "
        + ("{{ ref('{name}_rows') }}" if is_ephemeral else f"({rows}\n) as chosen")
        + " group by 1",
        models={"{name}_rows": "{{ config(materialized='ephemeral') }}" + rows} if is_ephemeral else {},
    )


@pytest.mark.engines("duckdb", "postgres")
@pytest.mark.parametrize("count", [FEW, pytest.param(50, marks=pytest.mark.soak)])
@pytest.mark.engine_neutral
def test_each_run_gives_the_clean_table_or_changes_nothing(project, count):
    chance = random.Random(1)
    cases = [draw(number, chance) for number in range(count)]
    project.write("macros/wrappers.sql", MACROS)

    seen = Player(project, cases).play()

    for number, case in enumerate(cases):
        totals = Counter()
        for each, amount in ROWS:
            totals[GRAIN_START[case.config["batch_size"]](each)] += amount
        stored = None
        for saw in seen[case.name]:
            if saw.status == "success":
                assert Counter(saw.rows) == Counter(totals.items()), case
            else:
                assert number % 6 == 0 and "reads var(" in saw.message, f"{case}\n{saw.message}"
                assert saw.rows == stored, case
                if stored is None:
                    break  # later runs cover only some of the days
            stored = saw.rows
    assert {saw.status for case in cases[::6] for saw in seen[case.name]} == {"success", "error"}
