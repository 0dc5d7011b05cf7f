{#
    With no event_time a purged window is rebuilt, and its keys stay. But the values that they were joined to may not.
    Returns a question, about the finished windows, if rebuilding some `wanted` ones would empty such values.
#}
{% macro _questions_of_joined_values(job, table, run, wanted) %}
    {% set built = run.pieces | selectattr('is_run') | list %}
    {% set purged = twice._pieces_within(built | selectattr('is_kept') | list, wanted) %}
    {% set spans = twice._overlaps(twice._spans_of(built | selectattr('has_ended') | rejectattr('is_unfinished')),
        wanted) %}
    {% if not (purged and spans and job.is_plain_upsert and job.may_run and twice._has_several_origins(job))
        or job.request.allows_loss %}
        {% do return([]) %}
    {% endif %}
    {% set emptied = twice._is_set_up(job) and twice._emptied_keys(job, table, built, purged) %}
    {% if not emptied %}
        {% do return([]) %}
    {% endif %}
    {% do return([{'spans': spans,
        'cause': 'an input has lost rows of ' ~ twice._describe_spans(twice._spans_of(purged))
            ~ ', so rebuilding would empty stored values, such as those of ' ~ emptied ~ '.',
        'cure': 'To keep purged days, set event_time.\nIf the values should go: '
            ~ twice._command_for('dbt build', job, spans, allows_loss=true)}]) %}
{% endmacro %}


{# Some of them, in words. A lookup's counts prove the loss, also where the model puts a default in place of NULL. #}
{% macro _emptied_keys(job, table, built, purged) %}
    {% set proven = purged | selectattr('kept_by') | selectattr('kept_by.read.is_looked_up')
        | selectattr('kept_by.needs_loss') | list %}
    {% set rows = twice._rows_sql(job, twice._spans_of(proven or built), twice._own_rows(job, table)) %}
    {% set settings = rows and twice._described_apart(job, 'select * from ' ~ rows ~ ' as model').settings %}
    {% if not (rows and settings.key)
        or twice._lacking(settings.columns | selectattr('name', 'in', settings.key) | list, table.columns) %}
        {% do return(none) %}
    {% elif not proven %}
        {% set rows = twice._emptied_rows_sql(settings, table, rows) %}
    {% endif %}
    {% do return(twice._describe_keys(settings.key, rows)) %}
{% endmacro %}


{% macro _has_several_origins(job) %}
    {% set reads = twice._inputs_of(job).reads %}
    {% set between = reads | rejectattr('is_only_counted') | map(attribute='via') | list %}
    {% do return(reads | map(attribute='node.unique_id') | reject('in', between) | unique(case_sensitive=true) | list
        | length > 1) %}
{% endmacro %}


{# The stored rows with a value in some column where all the model's `rows` of their key have none. #}
{% macro _emptied_rows_sql(settings, table, rows) -%}
{%- set names = [] -%}
{%- for column, stored in twice._counterparts(settings.columns, table.columns)
    if stored and column.name not in settings.key -%}
    {%- do names.append(twice._quote(column.name)) -%}
{%- endfor -%}
(
    select stored.* from {{ table.relation }} as stored
    inner join (
        select {{ twice._quote_all(settings.key) }}{% for name in names %}, count({{ name }}) as {{ name }}{% endfor %}
        from {{ rows }} as model
        {%- if settings.deleted %}
        where not coalesce({{ twice._quote(settings.deleted) }}, false)
        {%- endif %}
        group by {{ twice._quote_all(settings.key) }}
    ) as batch on {{ twice._key_match(settings.key, []).on.format('stored') }}
    where false
    {%- for name in names %}
        or (stored.{{ name }} is not null and batch.{{ name }} = 0)
    {%- endfor %}
)
{%- endmacro %}
