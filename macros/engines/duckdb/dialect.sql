{% macro duckdb__twice_traits() %}
    {# Rows are stored in time order, so that a window reads only its own row groups. One row group needs no sorting.
       Before DuckDB 1.5, truncating to a day gave a date. #}
    {% do return(dict(twice.default__twice_traits(), adapter='duckdb', sorts_above=122880, search_path=['main'],
        join_numbers='cross join unnest(generate_series({0}, {1})) as numbers (place)',
        truncate="cast(date_trunc('{1}', {0}) as timestamp)", refused_configs=[
        'merge_clauses', 'merge_update_condition', 'merge_insert_condition', 'merge_on_using_columns',
        'merge_update_set_expressions', 'merge_returning_columns', 'table_properties',
    ])) %}
{% endmacro %}


{% macro duckdb__twice_comparable(expression, column) %}
    {%- if column.kind == 'text' -%}
        {#- Bytes have no collation. -#}
        encode({{ expression }})
    {%- elif column.kind == 'float' -%}
        {#- Equality does not tell -0.0 from 0.0. -#}
        struct_pack(value := {{ expression }}, negative_zero := {{ expression }} = 0 and signbit({{ expression }}))
    {%- elif 'VARIANT' in column.type -%}
        {#-
            1 and '1' have the same text. JSON tells those apart, and Parquet's encoding all the types that it has.
            DuckDB 1.5 crashes if a list or a struct of variants is cast straight to JSON.
        -#}
        struct_pack(as_text := encode(cast({{ expression }} as varchar)),
            as_json := encode(cast(cast(cast({{ expression }} as variant) as json) as varchar)),
            as_parquet := try(variant_to_parquet_variant(cast({{ expression }} as variant))))
    {%- elif 'UNION(' in column.type -%}
        struct_pack(as_text := encode(cast({{ expression }} as varchar)),
            as_json := encode(cast(cast({{ expression }} as json) as varchar)))
    {%- elif column.kind == 'other' and column.type not in ('BLOB', 'UUID', 'TIME') -%}
        encode(cast({{ expression }} as varchar))
    {%- else -%}
        {{ expression }}
    {%- endif %}
{%- endmacro %}


{#
    DuckDB's hash is sound only for values of up to 64 bits: it confuses texts, and the two halves of a wider number.
    Sums have a wide type and seldom need it, so only those that do pay for MD5. The inner hash is close to linear in
    its arguments, so sums of it would miss values swapped between rows. It sees only the bits, which 12.34 shares with
    1234, so such types are hashed too.
#}
{% macro duckdb__twice_row_hash(expressions, columns) %}
    {% set values, md5 = [], 'cast(md5_number({0}) >> 64 as ubigint)' %}
    {% for expression, column in zip(expressions, columns) %}
        {% set of_text = md5.format('cast(' ~ expression ~ ' as varchar)') %}
        {% set is_narrow = column.kind in ('date', 'timestamp', 'boolean', 'integer')
            and 'HUGEINT' not in column.type %}
        {% set room = not is_narrow and column.kind in ('integer', 'decimal') and twice._capacity(column) %}
        {% if is_narrow or (room and room | sum <= 18) %}
            {% do values.append(expression) %}
        {% elif room and room[1] <= 18 %}
            {% do values.append(('case when {0} > -{1} and {0} < {1} then hash(cast({0} as decimal(18, {2}))) '
                ~ 'else {3} end').format(expression, '1' ~ '0' * (18 - room[1]), room[1], of_text)) %}
        {% elif column.kind == 'float' %}
            {% do values.extend([expression ~ '.value', expression ~ '.negative_zero']) %}
        {% elif column.kind == 'text' %}
            {% do values.append(md5.format(expression)) %}
        {% else %}
            {% do values.append(of_text) %}
        {% endif %}
    {% endfor %}
    {% set types = columns | selectattr('kind', 'in', ['decimal', 'date', 'timestamp', 'boolean'])
        | map(attribute='type') | join(' ') %}
    {% do values.append(local_md5(types)[:7] | int(base=16)) %}
    {% do return('hash(hash(' ~ values | join(', ') ~ '))') %}
{% endmacro %}
