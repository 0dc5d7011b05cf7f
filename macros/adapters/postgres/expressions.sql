{% macro postgres__twice_comparable(expression, column) %}
    {% if column.kind in ('integer', 'date', 'timestamp', 'boolean') or column.type in ('uuid', 'bytea')
        or column.type.startswith('numeric(') %}
        {% do return(expression) %}
    {% endif %}
    {# json has no equality, and that of citext, intervals and floats is loose. Their text is exact. #}
    {% do return('cast(' ~ expression ~ ' as text) collate "C"') %}
{% endmacro %}


{# Postgres can hash an equality of arrays, in which NULLs are equal, but not `is not distinct from`. #}
{% macro postgres__twice_null_safe_equal(left, right) %}
    {% do return('array[' ~ left ~ '] = array[' ~ right ~ ']') %}
{% endmacro %}


{# Whole keys use the index. Keys with a NULL are hashed: the planner expects none, and would loop over them. #}
{% macro postgres__twice_key_passes(null_keys) %}
    {% set whole = twice.default__twice_key_passes([])[0] %}
    {% if not null_keys %}
        {% do return([whole]) %}
    {% endif %}
    {% set nulls = 'num_nulls(' ~ twice._quote_all(null_keys, 'batch.') ~ ')' %}
    {% do return([dict(whole, rows=nulls ~ ' = 0'), {
        'rows': nulls ~ ' > 0',
        'nullable': null_keys,
        'only_nulls': true,
        'before': ['set local enable_nestloop = off'],
        'after': ['set local enable_nestloop to default'],
    }]) %}
{% endmacro %}


{# Postgres has no try_cast, and its own error would not name the column. #}
{% macro postgres__twice_misfit_sql(rows, column, other, is_misfit) %}
    {% set search = twice.default__twice_misfit_sql(rows, column, other, is_misfit)[0] %}
    {% set block %}
        begin
            perform set_config('twice.misfit',
                coalesce((select '=' || value from ({{ search }}) as found (value)), ''), true);
        exception when data_exception or cannot_coerce then
            perform set_config('twice.misfit', '=(' || sqlerrm || ')', true);
        end
    {% endset %}
    {% do return([
        twice._postgres_block_sql('\n#variable_conflict use_column' ~ block),
        "select substr(value, 2) from current_setting('twice.misfit') as value where value <> ''",
    ]) %}
{% endmacro %}
