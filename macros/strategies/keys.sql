{#
    NULL equals NULL in a key, but engines join fastest on a plain equality. So keys are matched in one or more passes
    that the engine chooses. A pass covers the rows of `batch` that its `rows` predicate selects, treats the columns in
    `nullable` as able to hold NULL, and has statements to run `before` and `after`.
#}

{# The condition on which a row of `batch` meets a row of `alias`. #}
{% macro _same_key_sql(key, pass, alias='stored') %}
    {% set conditions, nulls = [], [] %}
    {% for name in key %}
        {% set theirs, ours = alias ~ '.' ~ twice._quote(name), 'batch.' ~ twice._quote(name) %}
        {% if name in pass.nullable %}
            {% do conditions.append(twice._engine('null_safe_equal')(theirs, ours)) %}
            {% do nulls.append(theirs ~ ' is null') %}
        {% else %}
            {% do conditions.append(theirs ~ ' = ' ~ ours) %}
        {% endif %}
    {% endfor %}
    {% if pass.only_nulls %}
        {% do conditions.append('(' ~ nulls | join(' or ') ~ ')') %}
    {% endif %}
    {% do return(conditions | join(' and ')) %}
{% endmacro %}


{# Statements that fill a new scratch table, from one select for each pass. #}
{% macro _fill_by_key_sql(relation, passes, selects) %}
    {% set statements = [] %}
    {% for pass, select in zip(passes, selects) %}
        {% set statement = twice._engine('create_scratch_sql')(relation, select) if loop.first
            else 'insert into ' ~ relation ~ '\n' ~ select %}
        {% do statements.extend(pass.before + [statement] + pass.after) %}
    {% endfor %}
    {% do return(statements) %}
{% endmacro %}


{# Each key of the batch once: a key that 50,000 rows share must not multiply a join. #}
{% macro _distinct_keys_sql(key, rows, pass) -%}
(select distinct {{ twice._quote_all(key) }} from {{ rows }} as batch{{ ' where ' ~ pass.rows if pass.rows }})
{%- endmacro %}


{# Up to three keys that `rows` holds more than once, in words. #}
{% macro _repeated_keys(key, rows) %}
    {% set names = twice._quote_all(key) %}
    {% set described = [] %}
    {% for row in twice._query(
        'select ' ~ names ~ ' from ' ~ rows ~ ' as candidates group by ' ~ names ~ ' having count(*) > 1 order by '
            ~ names ~ ' limit 3'
    ) %}
        {% set values = [] %}
        {% for name, value in zip(key, row) %}
            {% do values.append(name ~ ' = ' ~ ('NULL' if value is none else value)) %}
        {% endfor %}
        {% do described.append(values | join(', ')) %}
    {% endfor %}
    {% do return(described | join('; ')) %}
{% endmacro %}
