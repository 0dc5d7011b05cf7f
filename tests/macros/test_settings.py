"""A wrong setting is an error that names the model, the setting and the choices, with nothing written."""

import pytest

from support.cases import D1, Run, as_parameters, cases_fixture, check, day
from support.shapes import READS_SOURCE, daily, merged, versioned

COLUMNS = "Choose from: d, id, v, status"
HISTORY = {"incremental_strategy": "history"}


def refused(shape, name, config, *words, **options):
    return shape(name, Run(day(D1), source=[], error=(f"model {name}", *words)), config=config, **options)


def twice(**settings):
    return {"meta": {"twice": settings}}


def wrong_call(name, call, *words):
    """The call waits until the model runs, because an error while dbt parses would stop the other cases too."""
    sql = f"select * from {{{{ twice.{call} if execute else {{declared}} }}}} as called"
    return refused(daily, name, {}, *words, sql=sql, declared={})


CASES = [
    refused(daily, "strategy", {"incremental_strategy": "append"}, "'append'", "delete+insert, merge"),
    refused(daily, "grain", {"batch_size": "fortnight"}, "batch_size", "day, hour, week, month, year"),
    refused(daily, "hours_of_a_date", {"batch_size": "hour"}, "must be a timestamp"),
    refused(daily, "nothing_to_go_by", {"event_time": None}, "no event_time and no unique_key"),
    refused(daily, "schema_policy", {"on_schema_change": "sync"}, "on_schema_change", "sync_all_columns"),
    refused(daily, "unknown_key", twice(verison="v"), "meta.twice.verison", "version, keep, deleted, lookback"),
    refused(daily, "not_a_mapping", {"meta": {"twice": "yes"}}, "meta.twice is 'yes'"),
    refused(daily, "version_needs_merge", twice(version="id"), "cannot use meta.twice.version"),
    refused(daily, "keep_needs_merge", twice(keep="last"), "cannot use meta.twice.keep"),
    refused(daily, "update_columns_need_merge", {"merge_update_columns": ["id"]}, "cannot use merge_update_columns"),
    refused(daily, "negative_lookback", twice(lookback=-1), "meta.twice.lookback is '-1'"),
    refused(daily, "microbatch_lookback", {"lookback": 3}, "meta.twice.lookback"),
    refused(daily, "begin", {"begin": "soon"}, "begin is 'soon'", "year first"),
    refused(daily, "predicates", {"incremental_predicates": ["id > 0"]}, "does not support incremental_predicates"),
    refused(daily, "engine_config", {"merge_clauses": {"a": 1}}, "does not support merge_clauses", engines=("duckdb",)),
    refused(daily, "reserved_column", {}, "_twice_copy", sql="select d, 1 as _twice_copy from {source}"),
    refused(versioned, "no_key", {"unique_key": None}, "needs a unique_key"),
    refused(versioned, "keep", merged(keep="latest"), "meta.twice.keep", "last, first"),
    refused(
        versioned, "first_of_what", {**merged(keep="first"), "event_time": None}, "nothing says which row came first"
    ),
    refused(versioned, "event_time_column", {"event_time": "dd"}, "event_time names 'dd'", COLUMNS),
    refused(versioned, "event_time_type", {"event_time": "status"}, "must be a date or a timestamp"),
    refused(versioned, "key_column", {"unique_key": ["id", "id; drop table x"]}, "unique_key names", COLUMNS),
    refused(versioned, "version_column", merged(version="vv"), "meta.twice.version names 'vv'", COLUMNS),
    refused(versioned, "version_number", merged(version=3), "meta.twice.version is 3"),
    refused(versioned, "volatile_column", merged(volatile="at"), "meta.twice.volatile names 'at'", COLUMNS),
    refused(versioned, "volatile_rank", merged(version="v", volatile=["v"]), "decides which rows are kept"),
    refused(versioned, "deleted_type", merged(deleted="status"), "must be a boolean"),
    refused(versioned, "deleted_list", merged(deleted=["id", "v"]), "meta.twice.deleted is"),
    refused(versioned, "excluded_rank", {"merge_exclude_columns": ["v"]}, "ranks the versions"),
    refused(versioned, "empty_list", {"merge_update_columns": []}, "merge_update_columns is an empty list"),
    refused(daily, "empty_list_needs_merge", {"merge_update_columns": []}, "merge_update_columns"),
    refused(daily, "negative_ahead", twice(ahead=-1), "meta.twice.ahead is '-1'"),
    *(
        refused(versioned, f"{name}_with_no_time", {**merged(**{name: value}), "event_time": None}, "an event_time")
        for name, value in [("lookback", 1), ("ahead", 1), ("frozen_before", 1), ("dumps", True)]
    ),
    refused(versioned, "dumps_with_a_version", merged(dumps=True, version="v"), "meta.twice.version has no meaning"),
    refused(versioned, "history_with_no_key", {**HISTORY, "unique_key": None}, "needs a unique_key, and a time"),
    refused(versioned, "history_keyed_by_its_time", {**HISTORY, "unique_key": ["id", "v"]}, "v is in unique_key"),
    refused(
        versioned,
        "previous_of_rows_that_move",
        {},
        "rows stay in their windows",
        sql="select e.* from {source} as e left join {{ twice.previous({'v': 'integer'}) }} as p on true",
    ),
    refused(
        daily,
        "watch",
        {},
        "Choose from: rows, loaded_at, false",
        sql=READS_SOURCE,
        declared={"config": {"event_time": "d", **twice(watch="count")}},
    ),
    wrong_call("read_of_a_text", "read('events', 'd')", "twice.read got events", "ref() or a source()"),
    wrong_call("read_by_a_number", "read({declared}, 1)", "column='1'", "in quotes"),
    wrong_call("read_by_nothing", "read({declared})", "no column by which to read"),
    wrong_call("read_backwards", "read({declared}, 'd', before=-1)", "before='-1'", "0 or more, or 'all'"),
    wrong_call("read_all_later_days", "read({declared}, 'd', after='all')", "after='all'", "0 or more."),
    wrong_call("lookup_of_a_number", "lookup({declared}, 'id', columns=[1])", "columns=[1]", "a list of names"),
    wrong_call("lookup_by_nothing", "lookup({declared}, 'id', by='id')", "names the column of `matching`"),
    wrong_call("lookup_by_too_few", "lookup({declared}, ['id', 'd'], matching={declared}, by='id')", "each column"),
    wrong_call("previous_with_no_types", "previous(['id'])", "Map each column to its type"),
    refused(versioned, "both_lists", {"merge_exclude_columns": ["id"], "merge_update_columns": ["v"]}, "Keep one"),
    refused(
        versioned,
        "ambiguous_column",
        {"unique_key": "id"},
        "matches several columns",
        "Id, ID",
        sql='select d, v, id as "Id", id as "ID" from {source}',
        engines=("postgres",),
    ),
    *(
        refused(daily, f"window_in_a_{kind}", {"materialized": kind}, "freeze", kind)
        for kind in ("view", "table", "incremental")
    ),
    refused(
        daily,
        "bound_in_a_view",
        {"materialized": "view"},
        "twice.window_start",
        sql="select {{ twice.window_start() }} as d",
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
