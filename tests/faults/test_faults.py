"""After a fault the table and the ledger agree, nothing is left behind, and the same command gives the clean result."""

from functools import partial
from itertools import product

import pytest

from faults import kinds, places, tripwire
from faults.campaign import Campaign, run_campaign, trace
from faults.stages import STAGES
from faults.tripwire import COMMIT

pytestmark = pytest.mark.engines("duckdb", "postgres")

# The ledger is created after its side tables.
BREAKS_THE_LEDGER = """
{% macro default__twice_execute(statements, fetch) %}
    {% set broken = statements | map('replace', 'taken_over boolean', 'taken_over no_such_type') | list %}
    {% do return(twice.default__twice_execute(broken, fetch)) %}
{% endmacro %}
{% macro hook(label) %}select 1{% endmacro %}
"""


@pytest.fixture(scope="module")
def traces(new_project):
    return trace(new_project(), STAGES)


def test_places_include_hooks_commits_and_every_kind_of_write(traces):
    later = traces["later run in batches"]
    for labels in later.values():
        assert labels.count(COMMIT) == sum("insert into" in each and "twice_ledger" in each for each in labels) == 2
        assert sum("-hook " in label for label in labels) == 4
    for verb, table in product(["delete", "insert"], ["merge_0", "merge_0__twice_deleted"]):
        assert any(label.startswith(verb) and f'"{table}"' in label for label in later["merge"]), (verb, table)
    assert sum(label.startswith("delete") and '"replace_0"' in label for label in later["replace"]) >= 3


def test_failure_at_every_write(project, traces):
    print(run_campaign(project, STAGES, traces, kinds.failing_statement, places.at_writes))


def test_kill_9(project, traces):
    print(run_campaign(project, STAGES, traces, kinds.kill_9, places.midway_and_at_last_commit))


@pytest.mark.engines("postgres")
def test_terminated_backend(project, traces):
    print(run_campaign(project, STAGES[:2], traces, kinds.terminated_backend, places.at_last_commit))


@pytest.mark.engines("postgres")
def test_server_restart(project_on_own_server, traces):
    print(run_campaign(project_on_own_server, STAGES[:2], traces, kinds.server_restart, places.at_last_commit))


@pytest.mark.engines("postgres")
def test_failure_under_autocommit(project, traces):
    project.write_profile(autocommit=True)
    print(run_campaign(project, STAGES[:2], traces, kinds.failing_statement, places.at_last_commit))


def test_half_committed_batch_is_noticed(project, traces):
    first, later, _ = STAGES
    campaign = Campaign(project, {"replace": 1})
    campaign.fill_source(first)
    campaign.run_cleanly(first)
    campaign.fill_source(later)
    labels = traces[later.name]["replace"]
    insert = next(place for place, label in enumerate(labels) if label.startswith("insert") and '"replace_0"' in label)
    commit_and_fail = partial(kinds.run_with_fault, words="injected", fault=f"commit; {kinds.INJECTED}")

    noticed = "a reader of replace_0" if project.database.engine == "postgres" else "replace_0: rows"
    with pytest.raises(AssertionError, match=noticed):
        campaign.strike(later, commit_and_fail, {"replace_0": insert}, {"replace_0": 0})


def test_failure_while_the_ledger_is_created(project):
    campaign = Campaign(project, {"merge": 1})
    first = STAGES[0]
    campaign.fill_source(first)
    campaign.use_models(campaign.tables)
    project.write("macros/tripwire.sql", BREAKS_THE_LEDGER)

    failed = project.dbt(*first.command.arguments, **first.command.vars)

    assert not failed.success and "no_such_type" in failed.log
    assert project.database.tables() == set()
    tripwire.install(project)
    campaign.run_cleanly(first)
