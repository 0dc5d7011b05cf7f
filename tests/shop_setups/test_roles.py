"""Roles that are not superusers, with the privileges that docs/requirements.md lists and no more."""

import uuid

import pytest

from support.cases import D1, D2, day, days
from support.shapes import AMOUNTS

pytestmark = pytest.mark.engines("postgres")

MODEL = """{{ config(materialized='idempotent', event_time='d') }}
select * from {{ twice.read(source('raw', 'events'), 'd') }} as events"""
TESTS = {"twice_idempotent_events_": "twice.idempotent", "twice_no_gaps_events_": "twice.no_gaps"}


def test_a_builder_and_a_reader(project):
    database = project.database
    builder, reader = (f"{name}_{uuid.uuid4().hex}" for name in ("builder", "reader"))
    database.fill("events", AMOUNTS, [(D1, 1, 10), (D2, 2, 20)])
    database.sql(f"""
        create role {builder} login; create role {reader} login;
        revoke all on database {database.name} from public; revoke all on schema public from public;
        create schema analytics;
        grant connect, temporary on database {database.name} to {builder};
        grant usage, create on schema analytics to {builder};
        grant usage on schema raw to {builder}; grant select on raw.events to {builder};
        grant connect on database {database.name} to {reader}; grant usage on schema analytics to {reader};
        create publication everything for all tables""")
    project.write("models/events.sql", MODEL)
    sources = [{"name": "raw", "tables": [{"name": "events"}]}]
    models = [{"name": "events", "data_tests": list(TESTS.values())}]
    project.write_yaml("models/events.yml", {"sources": sources, "models": models})
    project.write_profile(user=builder)
    project.succeed("build", **day(D1))

    database.sql(f"""
        grant select on analytics.events to {reader};
        create view analytics.report as select amount from analytics.events;
        alter view analytics.report owner to {reader}""")
    project.succeed("run", "--full-refresh")
    assert database.rows("report") == [(10,), (20,)]

    def tested_by_reader():
        project.write_profile(user=reader)
        outcome = project.succeed("test", **days(D1, D2))
        return [outcome.status(name) for name in TESTS], outcome.log

    results, log = tested_by_reader()
    assert results == ["warn", "warn"] and "may not read analytics.twice_digests" in log and "revoke" not in log
    database.sql(f"grant select on all tables in schema analytics to {reader}")
    results, log = tested_by_reader()
    assert results == ["warn", "pass"] and "create temporary tables, or read raw.events" in log


def test_load_replaces_a_file_in_a_published_table(project):
    project.database.sql("create publication everything for all tables")
    for amount in (10, 11):
        file = project.write("sales_2026_10_01.csv", f"id,amount\n1,{amount}\n")
        process = project.start("twice", "load", str(file), "--into", "raw.sales")
        output, _ = process.communicate()
        assert process.returncode == 0, output
    assert project.database.sql("select amount from raw.sales") == [("11",)]
