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
