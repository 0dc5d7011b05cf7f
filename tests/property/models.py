"""The dbt files for a drawn design."""

import json
import shutil
from datetime import date

from property.schedules import Event

COLUMNS = {
    "id": "integer",
    "shop": "varchar",
    "version": "integer",
    "arrived": "date",
    "happened": "date",
    "amount": "integer",
    "gone": "boolean",
}

# A source keeps this row and no model returns it, so that no deletion looks like a purge of the oldest days.
ANCHOR = Event(-1, "anchor", 1, arrived=date(2026, 1, 1), happened=date(2026, 1, 1), amount=0, gone=False)
NOT_THE_ANCHOR = f"id is distinct from {ANCHOR.id}"

# Fails a batch just before it is staged or just before it commits, as the var `failures` says for each model.
FAILING_BATCH = """
{% macro ENGINE__twice_scratch_name(beside, label) %}
    {% do model.update(staged=model.get('staged', -1) + 1) if label == 'batch' %}
    {% do adapter.execute('select injected') if var('failures').get(model.name) == [model.staged, false] %}
    {% do return(twice.get('ENGINE__twice_scratch_name', twice.default__twice_scratch_name)(beside, label)) %}
{% endmacro %}

{% macro ENGINE__twice_commit() %}
    {% do adapter.execute('select injected') if var('failures').get(model.name) == [model.staged, true] %}
    {% do twice.get('ENGINE__twice_commit', twice.default__twice_commit)() %}
{% endmacro %}
"""
FAILING_BATCHES = "".join(FAILING_BATCH.replace("ENGINE", engine) for engine in ("duckdb", "postgres", "trino"))

TOTALS = """
{{{{ config(materialized='idempotent', incremental_strategy='delete+insert', event_time='happened') }}}}
select happened, count(*) as events, sum(coalesce(amount, 0)) as amount
from {{{{ ref('{name}') }}}}
where {{{{ twice.touched('happened', by=source('raw', '{source}'), arrived='arrived', key={key}) }}}}
group by happened
"""


BALANCE = """
{{{{ config(materialized='idempotent', event_time='happened', meta={{'twice': {{'lookback': {lookback}}}}}) }}}}
select flows.happened, flows.id,
    cast(coalesce(previous.balance, 0) + sum(amount) over (partition by flows.id order by happened) as bigint)
        as balance
from (
    select happened, id, sum(coalesce(amount, 0)) as amount
    from {{{{ twice.read(source('raw', '{source}'), 'happened') }}}} as events
    where {not_the_anchor}
    group by happened, id
) as flows
left join {{{{ twice.previous({{'id': 'integer', 'balance': 'bigint'}}, by='id') }}}} as previous
    on flows.id is not distinct from previous.id
"""


def model_files(name, design, source):
    """The text of each model, by its name."""
    if design.shape == "balance":
        return {name: BALANCE.format(source=source, lookback=design.lookback, not_the_anchor=NOT_THE_ANCHOR)}
    ours = {"lookback": design.lookback}
    if design.is_merge:
        ours.update(keep=design.keep, vanished=design.vanished, dumps=design.has_dumps)
        ours.update({"version": "version"} if design.has_version else {})
        ours.update({"deleted": "gone"} if design.has_deletes else {})
    config = {
        "materialized": "idempotent",
        "incremental_strategy": "history" if design.is_history else "merge" if design.is_merge else "delete+insert",
        "event_time": design.event_time,
        "meta": {"twice": ours},
        **({"unique_key": design.key} if design.key else {}),
    }
    files = {
        name: f"{{{{ config({json.dumps(config)}) }}}}\n"
        f"select * from {{{{ source('raw', '{source}') }}}}\n"
        f"where {{{{ twice.in_window('{design.event_time}') }}}} and {NOT_THE_ANCHOR}\n"
    }
    if design.shape == "touched_chain":
        files[f"{name}_totals"] = TOTALS.format(name=name, source=source, key=list(design.key))
    return files


def write_models(project, files, sources, watch="rows"):
    """Leaves the project with these models alone, so that dbt parses no others."""
    shutil.rmtree(project.folder / "models", ignore_errors=True)
    for name, text in files.items():
        project.write(f"models/{name}.sql", text)
    tables = [{"name": name, "config": {"meta": {"twice": {"watch": watch}}}} for name in sources]
    raw = {"name": "raw", "schema": project.database.raw, "tables": tables}
    project.write_yaml("models/sources.yml", {"sources": [raw]})
