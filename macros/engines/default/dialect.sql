{# The default operations suit an engine with transactions and temporary tables. docs/engines.md describes each. #}

{% macro default__twice_traits() %}
    {% do return({
        'adapter': none,
        'quote': '"',
        'case_sensitive': false,
        'text': 'varchar',
        'wall_clock': 'timestamp',
        'instant': 'timestamp with time zone',
        'to_wall_clock': 'cast({0} as timestamp)',
        'to_day': 'cast({0} as date)',
        'casts_in_zone': true,
        'truncate': "date_trunc('{1}', {0})",
        'null_safe_equal': '{0} is not distinct from {1}',
        'null_keys_apart': none,
        'lenient_cast': 'try_cast',
        'subquery_fence': '',
        'split': "string_to_array({0}, ';')",
        'join_numbers': 'cross join generate_series({0}, {1}) as numbers (place)',
        'before_judging': [],
        'longest_text': none,
        'search_path': [],
        'create_scratch': 'create temporary table',
        'sorts_above': none,
        'has_transactions': true,
        'refused_configs': [],
    }) %}
{% endmacro %}


{% macro default__twice_as_text(expression, column) %}
    {% do return('cast(' ~ expression ~ ' as ' ~ twice._traits().text ~ ')') %}
{% endmacro %}


{% macro default__twice_scratch_name(beside, label) %}
    {% do return('_twice_' ~ label) %}
{% endmacro %}


{% macro default__twice_find_sql(search) %}
    {% do return([search]) %}
{% endmacro %}


{# True where a row of `batch` and one of `other` differ in any of the columns, however slightly. #}
{% macro _differs_sql(columns, other) %}
    {%- set comparable = twice._engine('comparable') %}
    {%- for column in columns %}
        {%- set name = twice._quote(column.name) %}
        {%- if not loop.first %}
                or {% endif %}
        {{- comparable('batch.' ~ name, column) }} is distinct from {{ comparable(other ~ '.' ~ name, column) }}
    {%- else -%}
        false
    {%- endfor %}
{%- endmacro %}
