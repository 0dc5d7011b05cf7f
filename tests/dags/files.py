"""The dbt files of a DAG."""

from dags.shapes import SHAPES

# As a post-hook, this fails a model after its rows are written and before they are committed.
CRASH = """
{% macro crash() %}
    select {{ 'injected_crash' if execute and model.name in env_var('CRASHING', '').split() else 1 }}
{% endmacro %}
"""
CARRIED = """
select flows.id, {T}, {U},
    cast(coalesce(previous.amount, 0) + sum(flows.amount) over (partition by flows.id order by {T}) as bigint) as amount
from (
{sql}
) as flows
left join {{{{ twice.previous({{'id': 'integer', 'amount': 'bigint'}}, by='id') }}}} as previous
    on flows.id = previous.id
where {{{{ twice.in_window('{T}') }}}}
"""


def source_entry(source):
    return {"name": source.name, "config": {"event_time": source.times[0]} if source.has_event_time else {}}


def model_file(model, inputs, number, comments, can_crash):
    config = {"materialized": model.kind}
    if model.is_idempotent:
        config = {"materialized": "idempotent", "event_time": model.times[0], "batch_size": model.grain}
    if model.has_key:
        config |= {"incremental_strategy": model.kind, "unique_key": "id"}
    in_window = f"{{{{ twice.in_window('{model.times[0]}') }}}}"
    bonus = f"update {{{{ this }}}} set amount = amount + {model.bonus} where {in_window}"
    if hooks := [bonus] * bool(model.bonus) + ["{{ crash() }}"] * can_crash:
        config["post_hook"] = hooks
    arguments = ", ".join(f"{name}={value!r}" for name, value in config.items())
    notes = "-- Don't select from this (yet).\n\n" * comments
    return f"{{{{ config({arguments}) }}}}\n{notes}{model_sql(model, inputs, number)}\n"


def model_sql(model, inputs, number):
    read = [input_sql(model, node, reach) for node, reach in zip(inputs, model.reaches, strict=True)]
    if model.looks_up:
        read[1] = lookup_sql(model, *inputs)
    (t, u), (bt, bu), (own_t, own_u) = inputs[0].times, inputs[-1].times, model.times
    sql = SHAPES[model.shape].sql.format(a=read[0], b=read[-1], t=t, u=u, bt=bt, bu=bu, T=own_t, U=own_u, n=number)
    if model.style == "outside":
        sql = f"select * from (\n{sql}\n) as every_day\nwhere {{{{ twice.in_window('{own_t}') }}}}"
    if (model.has_key and model.sums) or model.carries:
        sql = (
            f"with changes as (\n{sql}\n)\n"
            f"select id, {own_t}, max({own_u}) as {own_u}, sum(amount) as amount from changes group by id, {own_t}"
        )
    if model.kind == "history":
        # With a copy of its time, every change opens a version.
        sql = f"select id, {own_t}, {own_u}, amount, {own_t} as stamp from (\n{sql}\n) as versions"
    return CARRIED.format(sql=sql, T=own_t, U=own_u) if model.carries else sql


def reference(node):
    return f"source('raw', '{node.name}')" if node.kind == "source" else f"ref('{node.name}')"


def lookup_sql(model, facts, dimension):
    columns = ["amount"] if model.shape == "not_exists" else ["amount", dimension.times[0]]
    return f"{{{{ twice.lookup({reference(dimension)}, key='id', columns={columns}, matching={reference(facts)}) }}}}"


def input_sql(model, node, reach):
    relation = reference(node)
    if model.style == "touched":
        condition = f"twice.touched('{node.times[0]}', by={relation}, arrived='{node.times[1]}')"
    elif not reach:
        return f"{{{{ {relation} }}}}"
    else:
        column = f"'{node.times[reach.column == 'u']}'"
        margins = [f"{name}={value!r}" for name, value in [("before", reach.before), ("after", reach.after)] if value]
        if model.style == "read":
            is_default = reach.column == "t" and (node.has_event_time if node.kind == "source" else node.is_idempotent)
            return f"{{{{ twice.read({', '.join([relation, *[column] * (not is_default), *margins])}) }}}}"
        condition = f"twice.in_window({', '.join([column, *margins])})"
    return f"(select * from {{{{ {relation} }}}} where {{{{ {condition} }}}})"
