{# The `question` about those `vanished` rows that nothing explains, and the windows that are `pending`. #}
{% macro _question_of_keys(settings, batch, table, vanished, options) %}
    {% set unexplained = twice._unexplained(settings, batch.zone, table, vanished, options) %}
    {% if not unexplained.size %}
        {% do return({}) %}
    {% endif %}
    {% set windows = twice._windows_of_rows(settings, batch, unexplained.gone) %}
    {% set answer = {'pending': twice._windows_of_rows(settings, batch, unexplained.pending) | list} %}
    {% if windows %}
        {% do answer.update(question={'windows': windows,
            'of_keys': twice._describe_keys(settings.subject_key or settings.key, unexplained.gone)}) %}
    {% endif %}
    {% do return(answer) %}
{% endmacro %}


{# With no event_time, all rows count for the batch's window. #}
{% macro _windows_of_rows(settings, batch, rows) %}
    {% if settings.event_time %}
        {% do return(twice._rows_by_window(settings, rows)) %}
    {% endif %}
    {% set size = twice._measure(rows).size %}
    {% if size %}
        {% do return({batch.scope[0]: size}) %}
    {% endif %}
    {% do return({}) %}
{% endmacro %}


{#
    Those `vanished` rows that are `gone`, since the model returns no newer row of their key anywhere, and those that
    are `pending`. A remembered delete counts only while it hides an older row.
#}
{% macro _unexplained(settings, zone, table, vanished, options) %}
    {% set group = twice._key_match(settings.subject_key or settings.key, vanished.null_keys) %}
    {% set names = twice._quote_all((settings.key + settings.rank) | unique(case_sensitive=true), 'stored.') %}
    {% set returned = twice._in_stored_types(settings, table, options.rows_sql(options.subject, [twice._all_time()]))
        or '(select * from ' ~ vanished.rows ~ ' where 1 = 0)' %}
    {% set time = twice._keeps_older_rows(settings) and twice._quote(settings.event_time or settings.rank[0]) %}
    {% set intact = time and twice._never_overwritten(settings, returned, time, options) %}
    {% set explains -%}
batch._twice_found is not null and ({{ twice._at_least_sql(settings, 'batch', 'stored') }}
    {%- if settings.keep == 'first' %} or batch.{{ time }} > stored.{{ time }}{% endif %})
    {%- if intact %} and not {{ twice._in_spans_sql('stored.' ~ time, intact, zone) }}{% endif %}
    {%- endset %}
    {% set select -%}
select {{ names }}, bool_or({{ explains }}) as _twice_is_pending
from {{ vanished.rows }} as stored
left join {{ twice._settled_or_not_sql(settings, zone, table, returned, options) }} as batch
    on {{ group.on.format('stored') }}
group by {{ names }}, stored._twice_is_row
having not bool_or({{ explains }} and batch._twice_is_settled)
    {%- if not settings.is_kept %}
    and (stored._twice_is_row or count(batch._twice_found) > 0)
    {%- endif %}
    {%- endset %}
    {% set found = twice._fill(table.beside, 'unexplained', select, group=group) %}
    {% do return({'size': found.size, 'gone': '(select * from ' ~ found.rows ~ ' where not _twice_is_pending)',
        'pending': '(select * from ' ~ found.rows ~ ' where _twice_is_pending)'}) %}
{% endmacro %}


{# The `returned` rows, and whether each is of a settled window. With no event_time, the model has to tell. #}
{% macro _settled_or_not_sql(settings, zone, table, returned, options) -%}
(
    select *, true as _twice_found,
    {%- if settings.event_time %}
        {{ twice._in_spans_sql(twice._quote(settings.event_time), options.settled, zone) }} as _twice_is_settled
    from {{ returned }} as model
    {%- else %}
        false as _twice_is_settled
    from {{ returned }} as model
    union all
    select *, true, true
    from {{ twice._in_stored_types(settings, table, options.rows_sql(options.subject, options.settled)) }} as model
    {%- endif %}
)
{%- endmacro %}


{% macro _keeps_older_rows(settings) %}
    {% do return(settings.subject_key or settings.keep == 'first') %}
{% endmacro %}


{#
    The spans in which a newer row of its key does not say that the source overwrote a stored one. A source that is
    updated in place has each key at one time, but for a stray copy, and it changes the windows that its rows leave.
#}
{% macro _never_overwritten(settings, returned, time, options) %}
    {% set is_a_log -%}
select 100 * count(case when has_several then 1 end) > count(*)
from (
    select min({{ time }}) < max({{ time }}) as has_several
    from {{ returned }} as model
    group by {{ twice._quote_all(settings.subject_key or settings.key) }}
) as by_key
    {%- endset %}
    {# A union may put such a source beside a log of its past. #}
    {% if not options.has_union and twice._query(is_a_log)[0][0] %}
        {% do return([twice._all_time()]) %}
    {% endif %}
    {% do return(settings.event_time and options.only_edited(*options.edited_arguments)) %}
{% endmacro %}
