{#
    An entry of twice_digests has `rows` about spans of windows, and the digests that differ from those last logged.
    So what a batch read of a cell is the last digest logged for it up to the batch's own entry.

    `log` says whose entry it is. `looks` replace what was logged within their spans; one without cells is taken by
    the statement itself. `moves` are pairs of a look and a sign: their cells are added to the logged ones outside
    those spans, or taken from them. An entry that `amends` takes the last one's number. Returns the step.
#}
{% macro _entry(log, rows, looks=[], moves=[], zone='UTC', amends=false) %}
    {% set types, selects = twice._digest_columns(), [] %}
    {% set columns = types | list %}
    {% if rows %}
        {% do selects.append(twice._values_sql((types.items() | list)[5:], rows)) %}
    {% endif %}
    {% if looks %}
        {% do selects.append(twice._new_digests_sql(log, looks, moves, zone, columns[5:])) %}
    {% endif %}
    {% set statement -%}
insert into {{ log.table }} ({{ columns | join(', ') }})
select {{ twice._literals([twice._format_version(), log.relation, log.table_id]) }},
    (select coalesce(max(entry), 0) from {{ log.table }} where relation = {{ twice._literal(log.relation) }})
        {%- if not amends %} + 1{% endif %},
    {{ twice._literal(twice._now()) }}, entry_rows.*
from (
{{ selects | join('\nunion all\n') }}
) as entry_rows
    {%- endset %}
    {% do return({'kind': 'append', 'table': log.table, 'sql': statement}) %}
{% endmacro %}


{% macro _new_digests_sql(log, looks, moves, zone, columns) -%}
{%- set is_looked_at = twice._looked_at_sql(looks) -%}
{%- set digest = ['row_count', 'row_hash', 'timeless_hash'] -%}
{{ twice._as_digests_sql({'kind': "'digest'", 'series': 'series', 'starts_at': 'starts_at',
    'row_count': 'sum(share * row_count)', 'row_hash': 'sum(share * row_hash)',
    'timeless_hash': 'sum(share * timeless_hash)', 'first_times': 'min(case when share = 1 then first_times end)'},
    columns) }}
from (
    select *, 0 as is_logged, 1 as share
    from ({{ twice._cells_sql(looks | selectattr('cells', 'defined') | list, log.beside) }}) as seen
{%- for look in looks if look.cells is not defined and look.spans %}
    union all
    select *, 0, 1 from ({{ twice._look_sql(look, zone) }}) as written
{%- endfor %}
{%- for look, sign in moves %}
    union all
    select *, 0, {{ sign }}
    {%- if look.cells is defined %}
    from ({{ twice._cells_sql([look], log.beside) }}) as moved
    {%- else %}
    from ({{ twice._look_sql(look, zone) }}) as moved
    {%- endif %}
    where not ({{ is_looked_at }})
{%- endfor %}
    union all
    select series, starts_at, {{ digest | join(', ') }}, first_times, 1, case when {{ is_looked_at }} then 0 else 1 end
    from (
        select *, row_number() over (partition by series, starts_at order by entry desc, recorded_at desc) as age
        {{ twice._logged_sql(log) }} and kind = 'digest'
            and ({{ is_looked_at }}{% if moves %} or series = {{ twice._literal(moves[0][0].series.name) }}{% endif %})
    ) as logged
    where age = 1
) as parts
group by series, starts_at
having sum(share * row_count) <> sum(is_logged * row_count) or sum(share * row_hash) <> sum(is_logged * row_hash)
{%- endmacro %}


{# True for the cells that some looks took in. #}
{% macro _looked_at_sql(looks) %}
    {% set conditions = [] %}
    {% for look in looks %}
        {% set spans = look.spans %}
        {% if spans and not look.series.column %}
            {% set spans = [twice._all_time()] %}
        {% endif %}
        {% do conditions.append('(series = ' ~ twice._literal(look.series.name) ~ ' and '
            ~ twice._in_spans_sql('starts_at', spans, 'UTC') ~ ')') %}
    {% endfor %}
    {% do return(conditions | join(' or ') or '1 = 0') %}
{% endmacro %}


{# The entries of one table: the `table` to add to, and the `source` to read. #}
{% macro _log_of(node, table_id) %}
    {% set ledger = twice._ledger(node.database) %}
    {% do return({'table': ledger.digests, 'source': ledger.source, 'relation': twice._ledger_name(node),
        'table_id': table_id, 'beside': api.Relation.create(node.database, node.schema, node.alias, type='table')}) %}
{% endmacro %}


{# Names as one text, in which the judge finds each by `strpos`. #}
{% macro _listed(names) %}
    {% set items = [] %}
    {% for name in names | unique(case_sensitive=true) | sort %}
        {% do items.append('<' ~ name ~ '>') %}
    {% endfor %}
    {% do return(items | join) %}
{% endmacro %}


{# The windows that entries of some `kinds` cover, as few spans as possible. The database joins them. #}
{% macro _built_spans(table, kinds=['built', 'taken']) %}
    {% set islands %}
        select min(starts_at), max(ends_at)
        from (
            select *, count(case when starts_at > reached then 1 end) over (order by starts_at, ends_at) as island
            from (
                select *, max(ends_at) over (
                    order by starts_at, ends_at rows between unbounded preceding and 1 preceding
                ) as reached
                from (
                    select distinct starts_at, ends_at
                    {{ twice._logged_sql(table.log) }} and kind in ({{ twice._literals(kinds) }})
                ) as windows
            ) as ordered
        ) as numbered
        group by island
        order by 1
    {% endset %}
    {% set rows = twice._query(islands) %}
    {% do return(zip(rows | map('first') | map('string'), rows | map('last') | map('string')) | list) %}
{% endmacro %}
