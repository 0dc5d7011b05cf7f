{#
    One MERGE, so one snapshot. Its source is the new rows, which match nothing, and a marker for each distinct time
    and key that has to go. The statement finds those itself, so it is right whatever was committed before it.
#}
{% macro trino__twice_replace_rows_sql(job, batch, table, old) %}
    {% set settings = job.settings %}
    {% set matches, conditions = [], [] %}
    {% for name in ([settings.event_time] if settings.event_time else []) + settings.key %}
        {% set column = 'stored.' ~ twice._quote(name) %}
        {% set match = twice._trino_never_null_sql(column) if settings.key else column %}
        {% do matches.append(match ~ ' as _twice_match_' ~ loop.index) %}
        {% do conditions.append(match ~ ' = batch._twice_match_' ~ loop.index) %}
    {% endfor %}
    {% set names = batch.columns | map(attribute='name') | list %}

    {% set statement -%}
merge into {{ table.relation }} as stored
using (
    select *, {{ (['null'] * names | length) | join(', ') }}, false
    from (
        select distinct {{ matches | join(', ') }} from {{ table.relation }} as stored where {{ old.in_scope }}
        {%- for pass in old.passes %}
        union
        select {{ matches | join(', ') }}
        from {{ table.relation }} as stored
        inner join {{ twice._distinct_keys_sql(settings.key, batch.rows,
            pass) }} as batch on {{ twice._same_key_sql(settings.key, pass) }}
        {%- endfor %}
    )
    union all
    select {{ (['null'] * matches | length) | join(', ') }}, {{ twice._quote_all(names) }}, true from {{ batch.rows }}
) as batch (
    {% for _ in matches %}_twice_match_{{ loop.index }}, {% endfor %}{{ twice._quote_all(names) }}, _twice_is_new
)
on {{ (conditions + ([] if settings.key else [old.in_scope])) | join(' and ') }}
when matched then delete
when not matched and batch._twice_is_new then {{ twice._trino_insert_sql(names) }}
    {%- endset %}
    {% do return([statement]) %}
{% endmacro %}


{#
    Deletes are remembered before rows go, and forgotten after rows return, so a crash in between loses neither.
    Each statement checks the ranks again: another run may have committed since the actions were decided.
#}
{% macro trino__twice_merge_rows_sql(job, batch, table, merge) %}
    {% set settings, counts = job.settings, merge.counts %}
    {% set wins = twice._at_least_sql(settings, 'batch', 'stored') %}
    {% set remembered = twice._remembered_names(settings) %}
    {% set is_delete = "batch._twice_action = 'delete'" %}
    {% set actions = '(select * from ' ~ merge.actions ~ ' where ' %}

    {% set statements = [] %}
    {% for is_needed, relation, source, clauses in [
        (counts['remember'], table.deletes, actions ~ "_twice_memory = 'remember')", [
            'when matched and ' ~ wins ~ ' then ' ~ twice._trino_update_sql(remembered),
            'when not matched then ' ~ twice._trino_insert_sql(remembered),
        ]),
        (counts['purge'], table.relation, table.deletes, [
            'when matched and not ' ~ twice._at_least_sql(settings, 'stored', 'batch') ~ ' then delete',
        ]),
        (counts['insert'] or counts['update'] or counts['delete'], table.relation,
            actions ~ "_twice_action <> 'purge')", [
            'when matched and ' ~ is_delete ~ ' and ' ~ wins ~ ' then delete',
            'when matched and ' ~ wins ~ ' then ' ~ twice._trino_update_sql(merge.updated) if merge.updated,
            'when not matched and not ' ~ is_delete ~ ' then '
                ~ twice._trino_insert_sql(batch.columns | map(attribute='name') | list),
        ]),
        (counts['forget'], table.deletes, actions ~ "_twice_memory = 'forget')",
            ['when matched and ' ~ wins ~ ' then delete']),
    ] if is_needed %}
        {% do statements.append('merge into ' ~ relation ~ ' as stored\nusing ' ~ source ~ ' as batch\non '
            ~ twice._same_key_sql(settings.key, merge.passes[0]) ~ '\n' ~ clauses | select | join('\n')) %}
    {% endfor %}
    {% do return(statements) %}
{% endmacro %}


{% macro _trino_insert_sql(names) %}
    {% do return('insert (' ~ twice._quote_all(names) ~ ') values (' ~ twice._quote_all(names, 'batch.') ~ ')') %}
{% endmacro %}


{% macro _trino_update_sql(names) %}
    {% do return('update set ' ~ twice._assignments_sql(names)) %}
{% endmacro %}
