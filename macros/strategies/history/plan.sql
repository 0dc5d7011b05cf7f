{#
    The table is written before the log. Without transactions, a crash in between then leaves the log as it was, and the
    next batch with those keys works their versions out again.
#}
{% macro _plan_history(settings, batch, table, options) %}
    {% set batch = twice._with_lost_columns(batch, twice._change_columns(settings, table.columns)) %}
    {% if settings.dumps %}
        {% do return(twice._plan_history_of_dumps(settings, batch, table, options)) %}
    {% endif %}
    {% do twice._require_effective_time(settings, batch.rows) %}
    {# The log is a merge on the key and the effective time, in which a delete is a row like any other. #}
    {% set log = dict(table.sides.log, beside=table.beside, sides={}, columns=batch.columns) %}
    {% set logged = twice._plan_merge(dict(settings, key=settings.identity, subject_key=settings.key, deleted=none),
        batch, log, options) %}
    {% if not (logged.actions or options.is_altered) %}
        {% do return(dict(twice._plan(vanished=logged.vanished), pending=logged.pending)) %}
    {% endif %}

    {# The log as it will be, for the keys that the batch has, that have vanished from it, or that a hand has stored. #}
    {% set decided, key = logged.decided or batch, twice._quote_all(settings.key) %}
    {% set batch, keys = dict(batch, null_keys=decided.null_keys), decided.rows %}
    {% if options.is_altered %}
        {% set batch = dict(batch, null_keys=settings.key) %}
        {% set keys -%}
(select {{ key }} from {{ decided.rows }} as decided
union all select {{ key }} from {{ table.relation }} as stored where {{ batch.in_scope }})
        {%- endset %}
    {% endif %}
    {% set names = twice._quote_all(batch.columns | map(attribute='name'), 'stored.') %}
    {% set group = twice._key_match(settings.identity, batch.null_keys) %}
    {% set changes -%}
(
    select {{ names }} from {{ twice._rows_of_keys_sql(settings.key, batch.null_keys, log.relation, keys) }} as stored
    {%- if logged.actions %}
    left join {{ logged.actions }} as batch on {{ group.on.format('stored') }}
    where batch._twice_action is null
    union all
    select {{ names }} from {{ logged.actions }} as stored where _twice_action in ('insert', 'change')
    {%- endif %}
)
    {%- endset %}
    {% set plan = twice._plan_versions(settings, batch, table, keys, twice._points_sql(settings, changes), options) %}
    {% do return(dict(plan, steps=plan.steps + logged.steps, vanished=logged.vanished, pending=logged.pending)) %}
{% endmacro %}
