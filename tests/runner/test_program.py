"""dbt started as a program gives the answers that it gives in this process, and dbt 2 is told from dbt 1."""

import os
from dataclasses import replace
from datetime import date

import pytest
from click.testing import CliRunner

from support.project import BIN
from twice.cli import main
from twice.graph import Graph
from twice.project import Project
from twice.runner.in_process import InProcess
from twice.runner.installed import program_to_start
from twice.runner.program import Program


def twice(project, *arguments):
    return CliRunner().invoke(main, project.arguments(*map(str, arguments)), catch_exceptions=False)


def answers(dbt):
    graph = Graph(dbt.manifest)
    return {
        "project": (dbt.config.project_name, dbt.config.credentials.type),
        "order": list(map(graph.name, graph.in_order(dbt.manifest.nodes))),
        "tables": graph.materialized_as("table"),
        "selected": sorted(dbt.selected_ids(["first+"], ["first"])),
        "asked": dbt.ask("user.echo", text='é "a"\nb'),
    }


@pytest.mark.slow
@pytest.mark.engines("duckdb", "postgres")
def test_both_ways_give_the_same_answers(new_project, tmp_path):
    project = new_project(install_twice=False)
    project.write("seeds/first.csv", "id\n1\n")
    project.write("models/second_v2.sql", "{{ config(materialized='table') }} select * from {{ ref('first') }}")
    project.write_yaml("models/second.yml", {"models": [{"name": "second", "versions": [{"v": 2}]}]})
    echo = "{{ log('twice echo: ' ~ tojson([text, var('word')]), info=true) }}"
    project.write("macros/echo.sql", "{% macro echo(text) %}" + echo + "{% endmacro %}")
    twice(project, "load", project.write("a_20261001.csv", ""), project.write("007", ""), "--into", "raw.sales")

    place = Project(project.folder, project.folder, None), "{word: b}", tmp_path
    program, in_process = Program(*place, str(BIN / "dbt")), InProcess(*place)

    expected = {
        "project": ("user", project.database.profile()["type"]),
        "order": ["first", "second.v2"],
        "tables": {"model.user.second.v2"},
        "selected": ["model.user.second.v2"],
        "asked": ['é "a"\nb', "b"],
    }
    assert answers(program) == expected
    assert answers(in_process) == expected
    failed = program.failed_loads()
    assert [(each.attempt.file_name, each.attempt.batch_date) for each in failed] == [
        ("007", None),
        ("a_20261001.csv", date(2026, 10, 1)),
    ]
    assert failed == [
        replace(
            each,
            recorded_at=each.recorded_at.replace(microsecond=0),
            attempt=replace(each.attempt, size_bytes=None, sha256=None),
        )
        for each in in_process.failed_loads()
    ]


def put_on_path(folder, monkeypatch, version):
    program = folder / "dbt"
    program.write_text(f"#!/bin/sh\necho '{version}'\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    return str(program)


@pytest.mark.parametrize(
    ("version", "is_started"),
    [("dbt-fusion 2.0.0-preview.196", True), ("dbt-core 2.0.0-alpha.4", True), ("Core:\n  - installed: 1.11.2", False)],
)
def test_only_dbt_2_on_the_path_is_preferred_to_this_process(tmp_path, monkeypatch, version, is_started):
    program = put_on_path(tmp_path, monkeypatch, version)
    assert program_to_start() == (program if is_started else None)


@pytest.mark.engines("duckdb")
def test_load_and_verify_stop_on_dbt_2(new_project, tmp_path, monkeypatch):
    project = new_project(install_twice=False)
    put_on_path(tmp_path, monkeypatch, "dbt-fusion 2.0.0")
    for arguments in ["verify"], ["load", project.write("20261001.csv", "id\n1\n"), "--into", "raw.sales"]:
        result = twice(project, *arguments)
        assert result.exit_code == 2
        assert f"twice {arguments[0]} does not work on dbt 2" in result.stderr
    assert project.database.tables() == set()
