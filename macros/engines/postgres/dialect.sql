{#
    Postgres can hash an equality of arrays, in which NULLs are equal, but not `is not distinct from`. Whole keys use
    the index, and keys with a NULL are hashed apart: the planner expects none, and would loop over them. Without the
    fence, it works out a subquery's columns again wherever they are used, and only a quoted offset lets it scan one in
    parallel. It takes the judge's query for a large one, and would spend a second compiling it.
#}
{% macro postgres__twice_traits() %}
    {% do return(dict(twice.default__twice_traits(), adapter='postgres', case_sensitive=true, lenient_cast='cast',
        null_safe_equal='array[{0}] = array[{1}]', subquery_fence="\n    offset '0'", search_path=['public'],
        before_judging=['set local jit = off'], null_keys_apart={
            'before': ['set local enable_nestloop = off'], 'after': ['set local enable_nestloop to default']})) %}
{% endmacro %}


{% macro postgres__twice_comparable(expression, column) %}
    {% if column.kind in ('integer', 'date', 'timestamp', 'boolean') or column.type in ('uuid', 'bytea')
        or column.type.startswith('numeric(') %}
        {% do return(expression) %}
    {% endif %}
    {# json has no equality, and that of citext, intervals and floats is loose. Their text is exact. #}
    {% do return('cast(' ~ expression ~ ' as text) collate "C"') %}
{% endmacro %}


{% macro postgres__twice_scratch_name(beside, label) %}
    {% do return('pg_temp._twice_' ~ label) %}
{% endmacro %}


{# Postgres has no try_cast, and its own error would not name the column. #}
{% macro postgres__twice_find_sql(search) %}
    {% set block %}
        begin
            perform set_config('twice.found',
                coalesce((select '=' || value from ({{ search }}) as found (value)), ''), true);
        exception when data_exception or cannot_coerce then
            perform set_config('twice.found', '=(' || sqlerrm || ')', true);
        end
    {% endset %}
    {% do return([
        twice._postgres_block_sql('\n#variable_conflict use_column' ~ block),
        "select substr(value, 2) from current_setting('twice.found') as value where value <> ''",
    ]) %}
{% endmacro %}


{# The quote's label comes from the text, so that no name inside can close it. #}
{% macro _postgres_block_sql(body) %}
    {% set quote = '$twice_' ~ local_md5(body)[:8] ~ '$' %}
    {% do return('do ' ~ quote ~ body ~ quote) %}
{% endmacro %}


{#
    Each value is hashed with its place, and the results together once more, so that sums notice values swapped between
    rows. An integer goes in as the seed, because Postgres's hash of a bigint folds its two halves together.
#}
{% macro postgres__twice_row_hash(expressions, columns) %}
    {% set hashes = [] %}
    {% for expression, column in zip(expressions, columns) %}
        {% if column.kind == 'integer' %}
            {% do hashes.append('coalesce(hashint4extended(' ~ loop.index ~ ', ' ~ expression ~ '), 0)') %}
        {% else %}
            {% do hashes.append('coalesce(hashtextextended(cast(' ~ expression ~ ' as text), ' ~ loop.index
                ~ '), 0)') %}
        {% endif %}
    {% endfor %}
    {% do return('hashint4extended(0, ' ~ hashes | join(' # ') ~ ')') %}
{% endmacro %}
