{#
    By window, the stored rows in `spans` that the model no longer returns, or none if the table has no time. A key that
    has moved on is not lost. With `or_come`, any difference counts. Where the two cannot be compared, all rows do.
#}
{% macro _rows_that_would_go(job, table, spans, or_come=false, is_edited=false) %}
    {% set fresh, batches = [], [spans] %}
    {% if job.is_ordered %}
        {% set batches = spans | batch(1) %}
    {% endif %}
    {% for batch in batches %}
        {% do fresh.append(twice._rows_sql(job, batch, twice._own_rows(job, table))) %}
    {% endfor %}
    {% set time = (twice._own_series(job, table).column or {}).get('name') %}
    {% if not time %}
        {% do return(none) %}
    {% endif %}
    {% set stored = '(select * from ' ~ table.relation ~ ' where '
        ~ twice._in_spans_sql(twice._quote(time), spans, job.request.zone) ~ ')' %}
    {% if none in fresh or not (twice._stored_event_time(job, table) and twice._is_set_up(job)) %}
        {% do return(twice._rows_by_window(dict(job.settings, event_time=time), stored)) %}
    {% endif %}
    {% set settings, columns = twice._described_apart(job, 'select * from ' ~ fresh[0] ~ ' as model').settings, [] %}
    {% set compared, items = twice._compared_columns(settings, table.columns), {} %}
    {% set filled = table.get('defaulted', []) + settings.get('added_columns', {}) | list %}
    {% for stored, column in twice._counterparts(compared, settings.columns) %}
        {% if column and twice._are_comparable(stored, column) %}
            {% do columns.append(stored) %}
            {% do items.update({stored.name: twice._quote(stored.name)}) %}
        {% elif is_edited and (column or stored.name not in filled) %}
            {# Nothing shows that the values of a renamed or retyped column would stay. #}
            {% do items.update({stored.name: 'cast(null as ' ~ stored.type ~ ') as ' ~ twice._quote(stored.name)}) %}
        {% endif %}
    {% endfor %}
    {% if time not in columns | map(attribute='name') or (or_come and columns != compared) %}
        {% do return(twice._rows_by_window(settings, stored)) %}
    {% elif settings.key and not or_come
        and not twice._lacking(settings.columns | selectattr('name', 'in', settings.key) | list, columns) %}
        {% set stored = twice._by_later_rows_sql(job, settings, stored, 'not exists') %}
    {% endif %}
    {% set select = 'select ' ~ items.values() | join(', ') ~ ' from ' %}
    {% set difference = twice._difference_sql(stored,
        '(' ~ select ~ fresh | join(' as part union all ' ~ select) ~ ' as part)',
        compared | selectattr('name', 'in', items) | list) %}
    {% if not or_come %}
        {% set difference = 'select * from (' ~ difference ~ ') as difference where _twice_surplus > 0' %}
    {% endif %}
    {% do return(twice._rows_by_window(settings, '(' ~ difference ~ ')', 'abs(_twice_surplus)')) %}
{% endmacro %}


{% macro _rows_in_doubt(job, table, run, spans) %}
    {% do return(twice._rows_that_would_go(job, table, spans,
        is_edited='code' in twice._pieces_within(run.pieces, spans) | map(attribute='cause') | list)) %}
{% endmacro %}


{% macro _are_comparable(stored, column) %}
    {% if stored.kind == 'other' %}
        {% do return(stored.type == column.type) %}
    {% endif %}
    {% do return(stored.kind == column.kind or [stored.kind, column.kind] | sort == ['decimal', 'integer']) %}
{% endmacro %}


{# The `stored` rows for which a later row of their key `exists` in the model, or does not. #}
{% macro _by_later_rows_sql(job, settings, stored, exists) -%}
{%- set time = twice._quote(settings.event_time) -%}
(
    select * from {{ stored }} as stored
    where {{ exists }} (
        select 1 from {{ twice._rows_sql(job, [twice._all_time()]) }} as batch
        where {{ twice._key_match(settings.key, settings.key).on.format('stored') }}
            and batch.{{ time }} > stored.{{ time }}
    )
)
{%- endmacro %}


{# Rows by window, in words. #}
{% macro _describe_lost(lost) %}
    {% do return(twice._describe_spans(twice._join_spans(lost | list)) ~ ' ('
        ~ twice._counted(lost.values() | sum, 'stored row', 'stored rows') ~ ')') %}
{% endmacro %}
