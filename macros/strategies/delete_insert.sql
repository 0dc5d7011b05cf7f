{# Replaces the scope, and the rows elsewhere whose key is in the batch, unless they already equal the batch. #}
{% macro _plan_delete_insert(job, batch, table, scope, force) %}
    {% set settings = job.settings %}
    {% set in_scope = twice._in_spans_sql('stored.' ~ twice._quote(settings.event_time), scope, job.request.zone)
        if settings.event_time else '(1 = 0)' %}
    {% set passes = twice._engine('key_passes')(batch.null_keys) if settings.key and batch.size else [] %}

    {% set selects = [] %}
    {% for pass in passes %}
        {% do selects.append(twice._displaced_sql(settings, batch, table, in_scope, pass)) %}
    {% endfor %}
    {% set displaced = twice._scratch(job, 'displaced') if passes %}
    {% set old = twice._run(job, twice._fill_by_key_sql(displaced, passes, selects) + [
        'select count(*) as inside, ' ~ ('(select count(*) from ' ~ displaced ~ ')' if passes else '0') ~ ' as outside'
        ~ '\nfrom ' ~ table.relation ~ ' as stored\nwhere ' ~ in_scope
    ], fetch=true)[0] %}

    {% set changed = batch.rows if batch.size or force else none %}
    {% if (old.inside or old.outside) and not force %}
        {% set old_rows = '(select * from ' ~ table.relation ~ ' as stored where ' ~ in_scope
            ~ (' union all select * from ' ~ displaced if old.outside else '') ~ ')' %}
        {% set changed = twice._changed_rows(job, twice._with_lost_columns(batch, table), old_rows) %}
    {% endif %}
    {% if not changed %}
        {% do return({'statements': [], 'inserted': 0, 'updated': 0, 'deleted': 0, 'changed': none}) %}
    {% endif %}

    {% do return({
        'statements': twice._engine('replace_rows_sql')(job, batch, table, {
            'scope': scope, 'in_scope': in_scope, 'passes': passes, 'inside': old.inside, 'outside': old.outside,
        }),
        'inserted': batch.size,
        'updated': 0,
        'deleted': old.inside + old.outside,
        'changed': changed,
    }) %}
{% endmacro %}


{% macro _displaced_sql(settings, batch, table, in_scope, pass) -%}
select stored.*
from {{ table.relation }} as stored
inner join {{ twice._distinct_keys_sql(settings.key, batch.rows, pass) }} as batch
    on {{ twice._same_key_sql(settings.key, pass) }}
where not coalesce({{ in_scope }}, false)
{%- endmacro %}


{# The batch as the table would hold it: NULL in the columns that the model no longer returns. #}
{% macro _with_lost_columns(batch, table) %}
    {% set lost, nulls = [], [] %}
    {% for column, returned in twice._counterparts(table.columns, batch.columns) if not returned %}
        {% do lost.append(column) %}
        {% do nulls.append(', cast(null as ' ~ column.type ~ ') as ' ~ twice._quote(column.name)) %}
    {% endfor %}
    {% if not lost %}
        {% do return(batch) %}
    {% endif %}
    {% do return(dict(batch, columns=batch.columns + lost,
        rows='(select *' ~ nulls | join ~ ' from ' ~ batch.rows ~ ' as batch)')) %}
{% endmacro %}


{# A scratch table with the times of the rows in which the batch and `old_rows` differ, or none if they are equal. #}
{% macro _changed_rows(job, batch, old_rows) %}
    {% set relation = twice._scratch(job, 'difference') %}
    {% set times = twice._time_columns(job.settings, batch.columns) %}
    {% set differences = twice._run(job, [
        twice._engine('create_scratch_sql')(relation,
            'select distinct ' ~ twice._quote_all(times + ['_twice_surplus']) ~ '\nfrom (\n'
            ~ twice._difference_sql(batch.rows, old_rows, twice._steady(job.settings, batch.columns))
            ~ '\n) as difference'),
        'select count(*) from ' ~ relation,
    ], fetch=true)[0][0] %}
    {% do return(relation if differences else none) %}
{% endmacro %}
