"""After a fault the table and the ledger agree, nothing is left behind, and the same command gives the clean result."""

from functools import partial
from itertools import product

import pytest

from faults import injection, kinds, places
from faults.copies import ModelCopies, Place, spread_faults, trace
from faults.injection import COMMIT
from faults.stages import OTHER_STAGES, STAGES

pytestmark = [pytest.mark.slow, pytest.mark.engines("duckdb", "postgres")]

# The ledger is created after its side tables.
BREAKS_THE_LEDGER = """
{% macro default__twice_execute(statements, fetch) %}
    {% set broken = statements | map('replace', 'taken_over boolean', 'taken_over no_such_type') | list %}
    {% do return(twice.default__twice_execute(broken, fetch)) %}
{% endmacro %}
{% macro hook(label) %}select 1{% endmacro %}
"""


POSTGRES = [pytest.mark.engines("postgres")]


def case(name, fault, choose, stages, marks=(), own_server=False, autocommit=False):
    return pytest.param(fault, choose, stages, own_server, autocommit, id=name, marks=marks)


def at_every_statement(fault, marks=(), **options):
    return [
        case(
            f"{fault.__name__}_everywhere_{name}",
            fault,
            places.everywhere,
            stages,
            [pytest.mark.soak, *marks],
            **options,
        )
        for name, stages in {"usual": STAGES, "other": OTHER_STAGES}.items()
    ]


FAULTS = [
    case("failing_write", kinds.failing_statement, places.at_every_fourth_write, STAGES),
    case("kill_9", kinds.kill_9, places.midway_or_at_last_commit, STAGES),
    case("terminated_backend", kinds.terminated_backend, places.at_last_commit, STAGES[:2], POSTGRES),
    case("server_restart", kinds.server_restart, places.at_last_commit, STAGES[:2], POSTGRES, own_server=True),
    case("autocommit", kinds.failing_statement, places.at_last_commit, STAGES[:2], POSTGRES, autocommit=True),
    *at_every_statement(kinds.failing_statement),
    *at_every_statement(kinds.kill_9, own_server=True),
    *at_every_statement(kinds.terminated_backend, POSTGRES),
    *at_every_statement(kinds.server_restart, POSTGRES, own_server=True),
]


@pytest.fixture(scope="module")
def traces(new_project):
    return trace(new_project(), STAGES)


@pytest.fixture(scope="module")
def other_traces(new_project):
    return trace(new_project(), OTHER_STAGES)


def test_places_include_hooks_commits_and_every_kind_of_write(traces):
    later = traces["later run in batches"]
    for labels in later.values():
        assert labels.count(COMMIT) == sum("insert into" in each and "twice_ledger" in each for each in labels) == 2
        assert sum("-hook " in label for label in labels) == 4
    for verb, table in product(["delete", "insert"], ["merge_0", "merge_0__twice_deleted"]):
        assert any(label.startswith(verb) and f'"{table}"' in label for label in later["merge"]), (verb, table)
    assert sum(label.startswith("delete") and '"replace_0"' in label for label in later["replace"]) >= 3


@pytest.mark.parametrize(("fault", "choose", "stages", "own_server", "autocommit"), FAULTS)
def test_a_fault_leaves_whole_batches(engine, request, fault, choose, stages, own_server, autocommit):
    project = request.getfixturevalue("project_on_own_server" if own_server and engine == "postgres" else "project")
    if autocommit:
        project.write_profile(autocommit=True)
    traces = request.getfixturevalue("other_traces" if stages is OTHER_STAGES else "traces")
    copies, places_by_stage = spread_faults(project, stages, traces, choose)

    for stage in stages:
        copies.fill_source(stage)
        copies.run_with_fault(stage, fault, places_by_stage[stage.name])
        assert copies.differences() == {}, f"{stage.name}, after the fault"

        rerun = copies.run_cleanly(stage)
        assert "waiting" not in rerun.log
        assert copies.differences() == {}, f"{stage.name}, after the same command again"


def test_half_committed_batch_is_noticed(project, traces):
    first, later, _ = STAGES
    copies = ModelCopies(project, {"replace": 1})
    copies.fill_source(first)
    copies.run_cleanly(first)
    copies.fill_source(later)
    labels = traces[later.name]["replace"]
    insert = next(place for place, label in enumerate(labels) if label.startswith("insert") and '"replace_0"' in label)
    commit_and_fail = partial(kinds.run_with_fault, words="injected", fault=f"commit; {kinds.INJECTED}")

    copies.run_with_fault(later, commit_and_fail, {"replace_0": Place(insert, commits_before=0)})

    assert "replace_0: rows" in copies.differences()
    assert ("a reader of replace_0" in copies.differences()) == (project.database.engine == "postgres")


def test_failure_while_the_ledger_is_created(project):
    copies = ModelCopies(project, {"merge": 1})
    first = STAGES[0]
    copies.fill_source(first)
    copies.use_models(copies.tables)
    project.write("macros/injection.sql", BREAKS_THE_LEDGER)

    failed = project.dbt(*first.command.arguments, **first.command.vars)

    assert not failed.success and "no_such_type" in failed.log
    assert project.database.tables() == set()
    injection.install(project)
    copies.run_cleanly(first)
    assert copies.differences() == {}
