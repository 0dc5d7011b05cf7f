"""The likely cause of a fault, and its cure. The fault itself was measured; the cause is inferred."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from twice.verify.models import Model
from twice.verify.trial import Failure, Observation, Outcome

COMMENT_OR_STRING = re.compile(r"--[^\n]*|/\*.*?\*/|\{#.*?#\}|'[^']*'", re.DOTALL)
COMMENT = re.compile(r"--[^\n]*|/\*.*?\*/|\{#.*?#\}", re.DOTALL)
CLOCK = re.compile(
    r"\b(?:current_(?:date|time|timestamp)|local(?:time|timestamp))\b"
    r"|\b(?:now|today|timeofday|(?:clock|statement|transaction|get_current)_timestamp)(?=\s*\()",
    re.IGNORECASE,
)
RANDOM = re.compile(
    r"\b(?:rand|random|uuid|uuidv[47]|gen_random_uuid|uuid_generate_v[14]|nextval)(?=\s*\()", re.IGNORECASE
)
# These leave only a constant in the compiled SQL.
JINJA_CLOCK = re.compile(r"\b(?:run_started_at|invocation_id|(?:datetime|date)\.(?:now|utcnow|today))\b")


@dataclass(frozen=True)
class Cause:
    code: str
    explanation: str
    cure: str


def likely_cause(model: Model, outcome: Outcome) -> Cause:
    if isinstance(outcome, Failure):
        return Cause(
            "fails_on_rerun",
            f"It builds once, and fails the second time.\n{outcome.message}",
            "Mend its is_incremental() branch or hook. If a constraint is violated, set unique_key to its columns.",
        )
    return next(filter(None, (suspect(model, outcome) for suspect in SUSPECTS)), UNSTABLE_ORDER)


def clock_read_by(model: Model, observation: Observation) -> str | None:
    in_sql = CLOCK.search(COMMENT_OR_STRING.sub(" ", observation.sql))
    found = in_sql or JINJA_CLOCK.search(COMMENT.sub(" ", model.node.raw_code))
    return found.group().lower() if found else None


def _columns_differ(model: Model, observation: Observation) -> Cause | None:
    if not (columns := observation.comparison.reshaped_columns):
        return None
    return Cause(
        "columns_differ",
        f"The second run added, dropped or retyped {', '.join(columns)}.",
        "Select the same columns, in the same types, whether or not is_incremental() is true.",
    )


def _append_without_key(model: Model, observation: Observation) -> Cause | None:
    appends = model.materialization == "incremental" and (model.strategy == "append" or not model.unique_key)
    if not (appends and observation.comparison.grew):
        return None
    reason = "The append strategy ignores unique_key" if model.unique_key else "It has no unique_key"
    return Cause(
        "append_without_key",
        f"{reason}, so each run adds its rows to those already there.",
        f"config(incremental_strategy='delete+insert', unique_key={model.unique_key or ['<columns of the key>']})",
    )


def _null_key(model: Model, observation: Observation) -> Cause | None:
    if not observation.comparison.gained_null_keys:
        return None
    cure = "Give the key a value with coalesce()"
    if model.materialization == "incremental":
        cure += ", or use twice's config(materialized='idempotent'), in which NULL equals NULL"
    return Cause(
        "null_key",
        f"Its unique_key ({', '.join(model.unique_key)}) is NULL in some rows. "
        "NULL matches no stored row, so each run adds them again.",
        f"{cure}.",
    )


def _clock_or_random(model: Model, observation: Observation) -> Cause | None:
    random = RANDOM.search(COMMENT_OR_STRING.sub(" ", observation.sql))
    function = clock_read_by(model, observation) or (random and random.group().lower())
    columns = observation.comparison.changed_columns
    # A model that adds to its own totals often stamps its rows too, and the totals are the worse news.
    if not function or (_reads_itself(model, observation) and any(column.is_number for column in columns)):
        return None
    cure = "Derive the value from the data or from a var."
    if columns:
        names = [column.name for column in columns]
        cure += f" If it is meant to differ: config(meta={{'twice': {{'volatile': {names}}}}})"
    return Cause("clock_or_random", f"It uses {function}, which gives another value in each run.", cure)


def _rows_outside_batch(model: Model, observation: Observation) -> Cause | None:
    if not (model.materialization == "microbatch" and observation.comparison.grew):
        return None
    return Cause(
        "rows_outside_batch",
        "A batch returns rows from outside its own period, and a rerun does not replace those.",
        "Set config(event_time='<column>') on each model and source that it reads, so that dbt filters them.",
    )


def _reads_itself(model: Model, observation: Observation) -> Cause | None:
    if observation.relation not in COMMENT.sub(" ", observation.sql):
        return None
    return Cause(
        "reads_itself",
        "It reads {{ this }}, so what it writes depends on what the last run wrote.",
        "Compute each row from the sources alone, and replace it: "
        "config(incremental_strategy='delete+insert', unique_key=[...])",
    )


def _hook(model: Model, observation: Observation) -> Cause | None:
    if not model.hooks:
        return None
    return Cause(
        "hook",
        "A hook runs on every build, and may change rows that the last run already changed.",
        "Move what the hook does into the model's select.",
    )


def _snapshot_key(model: Model, observation: Observation) -> Cause | None:
    if model.materialization != "snapshot":
        return None
    return Cause(
        "snapshot_key",
        "The snapshot saw a change in a source that held still, as happens when rows share a unique_key.",
        "Select one row for each key, or add columns to config(unique_key=[...]).",
    )


UNSTABLE_ORDER = Cause(
    "unstable_result",
    "The same input gave another result: a tie in row_number(), limit or an aggregate's order, "
    "or an is_incremental() branch that disagrees with the first build.",
    "Add columns to each `order by` until no rows tie, and compute the same values in both branches.",
)

# The first that fits is named.
SUSPECTS: tuple[Callable[[Model, Observation], Cause | None], ...] = (
    _columns_differ,
    _append_without_key,
    _null_key,
    _clock_or_random,
    _rows_outside_batch,
    _reads_itself,
    _hook,
    _snapshot_key,
)
