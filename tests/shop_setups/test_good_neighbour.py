"""What a project notices of twice beyond its idempotent models."""

import re

import pytest

from support.project import ROOT


def test_no_macro_takes_the_place_of_one_of_dbts():
    import dbt.include.global_project as built_in

    def names(folder):
        texts = (file.read_text() for file in (ROOT / folder).rglob("*.sql"))
        return {name for text in texts for name in re.findall(r"\{%-?\s*macro\s+(\w+)", text)}

    theirs = names(built_in.PACKAGE_PATH)
    assert "create_schema" in theirs
    assert names("macros") & theirs == set()


@pytest.mark.engines("duckdb")
def test_an_error_is_its_cause_and_its_cure(project):
    project.write("models/sales.sql", "{{ config(materialized='idempotent') }} select 1 as id")

    *heading, cause, cure = project.dbt("run").message("sales").strip().splitlines()

    assert len(heading) <= 1  # older dbt has none
    assert cause.strip().startswith("twice: model sales: it has no event_time")
    assert cure.strip().startswith("Set event_time")
