{#
    The `vanished` rows of a model with no event_time are in doubt if no window at all has one that ranks as high, and
    pending if only a window does that is not built yet.
#}
{% macro _question_of_versions(settings, batch, table, vanished, options) %}
    {% set gone = twice._unmatched(settings, table, vanished, options, [twice._all_time()], 'unexplained') %}
    {% if gone.size %}
        {% do return({'question': {'windows': {batch.scope[0]: gone.size},
            'what': 'a row of the key ' ~ twice._describe_keys(settings.key, gone.rows)}}) %}
    {% elif twice._unmatched(settings, table, vanished, options, options.settled, 'pending').size %}
        {% do return({'pending': batch.scope}) %}
    {% endif %}
    {% do return({}) %}
{% endmacro %}


{% macro _unmatched(settings, table, vanished, options, spans, label) %}
    {% set select -%}
select * from {{ vanished.rows }} as stored
where not exists (
    select 1 from {{ twice._in_stored_types(settings, table, options.rows_sql(options.subject, spans)) }} as batch
    where {{ twice._key_match(settings.key, vanished.null_keys).on.format('stored') }}
        and {{ twice._at_least_sql(settings, 'batch', 'stored') }}
)
    {%- endset %}
    {% do return(twice._fill(table.beside, label, select)) %}
{% endmacro %}


{% macro _question_of_keys(settings, unexplained) %}
    {% set windows = unexplained.size and twice._rows_by_window(settings, unexplained.gone) %}
    {% set answer = {'pending': unexplained.size and twice._rows_by_window(settings, unexplained.pending) | list} %}
    {% if windows %}
        {% do answer.update(question={'windows': windows,
            'what': 'a row of the key '
                ~ twice._describe_keys(settings.subject_key or settings.key, unexplained.gone)}) %}
    {% endif %}
    {% do return(answer) %}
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
    {% set time = twice._quote(settings.event_time) %}
    {% set intact = twice._keeps_older_rows(settings) and twice._never_overwritten(settings, returned, options) %}
    {% set explains -%}
batch._twice_found is not null and ({{ twice._at_least_sql(settings, 'batch', 'stored') }}
    {%- if settings.keep == 'first' %} or batch.{{ time }} > stored.{{ time }}{% endif %})
    {%- if intact %} and not {{ twice._in_spans_sql('stored.' ~ time, intact, zone) }}{% endif %}
    {%- endset %}
    {% set select -%}
select {{ names }}, bool_or({{ explains }}) as _twice_is_pending
from {{ vanished.rows }} as stored
left join (select *, true as _twice_found from {{ returned }} as model) as batch on {{ group.on.format('stored') }}
group by {{ names }}, stored._twice_is_row
having not bool_or({{ explains }} and {{ twice._in_spans_sql('batch.' ~ time, options.settled, zone) }})
    {%- if not settings.is_kept %}
    and (stored._twice_is_row or count(batch._twice_found) > 0)
    {%- endif %}
    {%- endset %}
    {% set found = twice._fill(table.beside, 'unexplained', select, group=group) %}
    {% do return({'size': found.size, 'gone': '(select * from ' ~ found.rows ~ ' where not _twice_is_pending)',
        'pending': '(select * from ' ~ found.rows ~ ' where _twice_is_pending)'}) %}
{% endmacro %}


{% macro _keeps_older_rows(settings) %}
    {% do return(settings.subject_key or settings.keep == 'first') %}
{% endmacro %}


{#
    The spans in which a newer row of its key does not say that the source overwrote a stored one. A source that is
    updated in place has each key at one time, but for a stray copy, and it changes the windows that its rows leave.
#}
{% macro _never_overwritten(settings, returned, options) %}
    {% set time = twice._quote(settings.event_time) %}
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
    {% do return(options.only_edited(*options.edited_arguments)) %}
{% endmacro %}
