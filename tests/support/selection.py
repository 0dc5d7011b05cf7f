"""Which of the collected tests run, and in what order."""

from zlib import crc32

ONE_CASE_IN = 5
# Two workers finish together if the long modules start first.
LONGEST_FIRST = [
    "macros/test_staleness",
    "macros/test_history_is_kept",
    "macros/test_backfills",
    "faults/test_faults",
    "dags/test_dags",
    "property/test_schedules",
    "example/test_any_order",
    "example/test_story",
    "macros/test_dbt_commands",
    "macros/test_memory",
    "macros/test_schema_changes",
    "macros/test_defaults",
    "macros/test_generic_tests",
    "macros/test_keys",
    "upgrade/test_upgrade",
]


# Cases and tests, by a part of their name. The manual lists each difference.
NOT_ON_DBT_2 = {
    "indexed_table": "it has no indexes on DuckDB",
    "failed_post_hook_undoes_the_batch": "a hook is not in the batch's transaction",
    "columns_wait_for_a_day_that_passes": "nor is a change of columns",
    "sum_of_three_days_reads_two": "nor is the trial of new code",
    "model_needs_its_hook": "a temporary table does not outlast its hook",
    "a_strategy_that_appends": "a project cannot replace an operation",
    "left_to_dbt": "the text of a test's macro cannot be read",
    "clock_behind_two_macros": "nor that of a model's",
    "wrong_test": "the error of a test stops the model before it can note the hold",
    "test_fails_on_a_value": "the same",
    "test_compiled_sql_runs_as_it_stands": "its compile writes no results",
}


def runs_on_dbt_2(item):
    """dbt 2 refuses to parse a project in which any model has batch_size='week'."""
    return "'week'" not in repr(getattr(item, "callspec", None) and item.callspec.params.get("case")) and not any(
        name in item.name for name in NOT_ON_DBT_2
    )


def engine_of(item):
    return item.callspec.params.get("engine") if hasattr(item, "callspec") else None


def applies(item):
    only = item.get_closest_marker("engines")
    return only is None or engine_of(item) in only.args


def is_in_sample(item):
    """Of what is engine-neutral, Postgres runs the cases that name it, and the same few of the others each time."""
    if engine_of(item) != "postgres" or not item.get_closest_marker("engine_neutral"):
        return True
    if case := item.callspec.params.get("case"):
        return bool(case.engines) or crc32(case.name.encode()) % ONE_CASE_IN == 0
    return False


def place_in_queue(item):
    module = f"{item.path.parent.name}/{item.path.stem}"
    return LONGEST_FIRST.index(module) if module in LONGEST_FIRST else len(LONGEST_FIRST)
