"""Trino limits a statement's length, so the digests of a long history reach the judge through a scratch table."""

import pytest

from support.cases import D2
from support.shapes import AMOUNTS, CATCH_UP, FIVE_DAYS, with_amount

pytestmark = pytest.mark.engines("trino")

SHORT_STATEMENTS = """
{% macro trino__twice_traits() %}
    {% do return(dict(twice.trino__twice_traits(), longest_text=200)) %}
{% endmacro %}
"""
MODEL = """{{ config(materialized='idempotent', event_time='d') }}
    select * from RAW.events where {{ twice.in_window('d') }}"""


def test_a_correction_is_found_in_digests_that_go_through_a_table(project):
    database = project.database
    project.write("macros/traits.sql", SHORT_STATEMENTS)
    project.write("models/daily.sql", MODEL.replace("RAW", database.raw))
    database.fill("events", AMOUNTS, FIVE_DAYS)
    project.succeed("run", **CATCH_UP)
    assert "_cells_" in (project.folder / "target/run/user/models/daily.sql").read_text()

    database.fill("events", AMOUNTS, with_amount(D2, 7))
    assert project.succeed("run", **CATCH_UP).message("daily").startswith(f"{D2}: ")
    assert database.rows("daily") == with_amount(D2, 7)
