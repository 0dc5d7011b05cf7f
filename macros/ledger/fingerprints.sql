{#
    A watched input is fingerprinted by the days of one column, or as a whole. Such a series of fingerprints is a log:
    a look at the input adds a row, under the next number, for each day that differs from its last row. A batch records
    the number that it saw before it read the input, so a change that lands while it reads gets a later one.
#}
{% macro _series(node, column, zone, database) %}
    {% set relation, columns = twice._relation_of(node), twice._input_columns(node) %}
    {% set typed = twice._word((node.config.get('event_time') or '').strip().strip('"')) %}
    {% set times = {} %}
    {% for each in columns if each.kind in ('date', 'timestamp') and not column %}
        {% do times.update({twice._word(each.name): each}) %}
    {% endfor %}
    {% set column = column or times.get(typed) %}
    {% set name = ([relation.database] if relation.database != database else []) + [relation.schema,
        relation.identifier] %}
    {% do return({'node': node, 'relation': relation, 'columns': columns, 'column': column, 'zone': zone,
        'database': database, 'ledger': twice._ledger_tables(database).fingerprints,
        'name': name | join('.') ~ (' by ' ~ column.name if column else ' whole') ~ ' in ' ~ zone}) %}
{% endmacro %}


{# Looks at the days in `span` unless this invocation has, and records what differs. Returns the series' number. #}
{% macro _record_fingerprints(series, span, request) %}
    {% set known = twice._shared('fingerprints').setdefault((series.database, series.name), {'spans': []}) %}
    {% if not twice._without_spans([span], known.spans) %}
        {% do return(known.number) %}
    {% endif %}
    {% do twice._engine('begin')({'model': series.node.name, 'lock': series.name, 'timeout': request.lock_timeout,
        'zone': series.zone}) %}
    {# Another thread may have looked while this one waited for the lock. #}
    {% set spans = twice._without_spans([span], known.spans) %}
    {% set look = twice._look_at(series, spans) if spans else {'number': known.number, 'spans': [], 'days': {}} %}
    {% set rows = [] %}
    {% for day, fingerprint in look.days.items() %}
        {% do rows.append('(' ~ twice._literals([twice._format_version(), series.name, look.number + 1, day,
            fingerprint])
            ~ ')') %}
    {% endfor %}
    {% for some in rows | batch(2000) %}
        {% do twice._engine('append')(series.ledger, 'insert into ' ~ series.ledger
            ~ ' (format_version, relation, batch_number, day_start, fingerprint)\nvalues ' ~ some | join(',\n')) %}
    {% endfor %}
    {% do twice._engine('commit')() %}
    {% do known.update(number=[look.number + (1 if rows else 0), known.get('number', 0)] | max,
        spans=twice._join_spans(known.spans + look.spans)) %}
    {% do return(known.number) %}
{% endmacro %}


{#
    The series' last `number`, and the `days` whose fingerprint is not the recorded one; it is '' where no rows are
    left. The first look takes in all days, and says so in a row with no day, which also holds the table's version if
    the engine keeps one.
#}
{% macro _look_at(series, spans) %}
    {% set recorded = twice._recorded_sql(series) %}
    {% set last = twice._query('select batch_number, day_start, fingerprint ' ~ recorded
        ~ ' order by batch_number desc, day_start nulls first limit 1') if twice._ledger_format(series.database) > 1 %}
    {% set version = twice._engine('content_version')(series.relation) %}
    {% set version = version and local_md5(version ~ twice._fingerprint_sql(series)) %}
    {% if last and version and last[0].day_start is none and last[0].fingerprint == version %}
        {% do return({'number': last[0].batch_number, 'days': {}, 'spans': [twice._all_time()]}) %}
    {% endif %}

    {% set whole_days = [] %}
    {% for span in (spans if last and series.column else [twice._all_time()]) %}
        {% do whole_days.append(twice._widen(span, 'day')) %}
    {% endfor %}
    {% set spans, days = twice._join_spans(whole_days), {} %}
    {% do days.update({none: version or ''}) if not last or (version and spans == [twice._all_time()]) %}
    {% set rows = twice._query(twice._differing_days_sql(series, spans, recorded if last else none)) %}
    {% for row in rows if row.day_start %}
        {% do days.update({row.day_start: row.fingerprint}) %}
    {% endfor %}
    {% do return({'number': rows[0].last_number or 0, 'days': days, 'spans': spans}) %}
{% endmacro %}


{% macro _recorded_sql(series) %}
    {% do return('from ' ~ series.ledger ~ ' where relation = ' ~ twice._literal(series.name)) %}
{% endmacro %}


{# One statement, so that the number is not older than the rows that were seen. Two runs may share a number. #}
{% macro _differing_days_sql(series, spans, recorded) -%}
{%- set time, is_partial = twice._quote(series.column.name) if series.column, spans != [twice._all_time()] -%}
{%- set no_day = "timestamp '1000-01-01 00:00:00'" -%}
select last_number, day_start, fingerprint
from ({{ 'select max(batch_number) as last_number ' ~ recorded if recorded else 'select 0 as last_number' }}) as head
left join (
    select day_start, coalesce(max(fingerprint), '') as fingerprint
    from (
        select coalesce({{ twice._clamped_sql(twice._grain_sql('input_day', 'day')) }}, {{ no_day }}) as day_start,
            fingerprint, cast(null as {{ twice._traits().text }}) as known
        from (
            select {{ 'cast(null as date)' if not time else time if series.column.kind == 'date'
                else twice._traits().to_day.format(time) }} as input_day,
                {{ twice._fingerprint_sql(series) }} as fingerprint
            from {{ series.relation }}
            {%- if is_partial %} where {{ twice._in_spans_sql(time, spans, series.zone) }}{% endif %}
            {{ 'group by 1' if time else 'having count(*) > 0' }}
        ) as days
        {%- if recorded %}
        union all
        select day_start, null, fingerprint
        from (
            select *, rank() over (partition by day_start order by batch_number desc) as age
            {{ recorded }} and {{ twice._in_spans_sql('day_start', spans, 'UTC') }}
        ) as logged
        where age = 1
        {%- endif %}
    ) as both_sides
    group by day_start
    having coalesce(max(fingerprint), '') <> coalesce(max(known), '') or min(known) <> max(known)
) as differing on true
{%- endmacro %}


{# A sum of hashes is the same in any order of rows. An input's names count too: `select *` passes them on. #}
{% macro _fingerprint_sql(series) %}
    {% set volatile, columns, expressions = twice._volatile_names(series.node), [], [] %}
    {% for column in series.columns if column.name | lower not in volatile %}
        {% do columns.append(column) %}
        {% do expressions.append(twice._engine('comparable')(twice._quote(column.name), column)) %}
    {% endfor %}
    {% set loaded_at = (twice._watch(series.node) or {}).get('loaded_at') %}
    {% set total = 'max(' ~ loaded_at ~ ')' if loaded_at
        else 'sum(' ~ twice._engine('row_hash')(expressions, columns) ~ ')' if columns else '0' %}
    {% set shape = 'own' if series.is_own else local_md5(columns | string)[:8] %}
    {% do return("'{0} ' || cast(count(*) as {1}) || ' ' || coalesce(cast(".format(shape,
        twice._traits().text) ~ total ~ ' as ' ~ twice._traits().text ~ "), '')") %}
{% endmacro %}
