{#
    NULL equals NULL in a key, but engines join fastest on a plain equality. So a batch's rows are matched in groups.
    A group has the `rows` that its predicate selects, the condition `on` which one of them (`batch`) meets a row of
    another table ({0} stands for its alias), and statements to run `before` and `after` the join. With `in_one`
    there is one group, for a join that must see all rows at once.
#}
{% macro _key_groups(key, null_keys, in_one=false) %}
    {% set traits, equal, same, stored_nulls, batch_nulls = twice._traits(), [], [], [], [] %}
    {% for name in key %}
        {% set quoted = twice._quote(name) %}
        {% set escaped = quoted.replace('{', '{{').replace('}', '}}') %}
        {% set stored, batch = '{0}.' ~ escaped, 'batch.' ~ escaped %}
        {% do equal.append(stored ~ ' = ' ~ batch) %}
        {% if name in null_keys %}
            {% do same.append(traits.null_safe_equal.format(stored, batch)) %}
            {% do stored_nulls.append(stored ~ ' is null') %}
            {% do batch_nulls.append('batch.' ~ quoted ~ ' is null') %}
        {% else %}
            {% do same.append(equal[-1]) %}
        {% endif %}
    {% endfor %}
    {% set all = {'rows': none, 'on': same | join(' and '), 'before': [], 'after': []} %}
    {% if not (batch_nulls and traits.null_keys_apart) %}
        {% do return([all]) %}
    {% elif in_one %}
        {% do return([dict(all, **traits.null_keys_apart)]) %}
    {% endif %}
    {% set has_null = '(' ~ batch_nulls | join(' or ') ~ ')' %}
    {% do return([
        dict(all, rows='not ' ~ has_null, on=equal | join(' and ')),
        dict(traits.null_keys_apart, rows=has_null, on=all.on ~ ' and (' ~ stored_nulls | join(' or ') ~ ')'),
    ]) %}
{% endmacro %}


{# Statements that fill a new scratch table, from one select for each group. #}
{% macro _fill_by_key_sql(relation, groups, selects) %}
    {% set statements = [] %}
    {% for group, select in zip(groups, selects) %}
        {% set statement = 'insert into ' ~ relation ~ '\n' ~ select %}
        {% if loop.first %}
            {% set statement = twice._create_scratch_sql(relation, select) %}
        {% endif %}
        {% do statements.extend(group.before + [statement] + group.after) %}
    {% endfor %}
    {% do return(statements) %}
{% endmacro %}


{# Each key of the batch once: a key that 50,000 rows share must not multiply a join. #}
{% macro _distinct_keys_sql(key, rows, group) -%}
(select distinct {{ twice._quote_all(key) }} from {{ rows }} as batch where {{ group.rows or 'true' }})
{%- endmacro %}


{# Those of `rows` whose key is among that of the rows `keys`. #}
{% macro _rows_of_keys_sql(key, null_keys, rows, keys) -%}
{%- set group = twice._key_groups(key, null_keys, in_one=true)[0] -%}
(
    select stored.* from {{ rows }} as stored
    inner join {{ twice._distinct_keys_sql(key, keys, group) }} as batch on {{ group.on.format('stored') }}
)
{%- endmacro %}
