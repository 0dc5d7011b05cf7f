{#
    NULL equals NULL in a key, but engines join fastest on a plain equality. So a batch's rows are matched in groups.
    A group has the `rows` that its predicate selects, the condition `on` which one of them (`batch`) meets a row of
    another table ({0} stands for its alias), and statements to run `before` and `after` the join. With `in_one`
    there is one group, for a join that must see all rows at once.
#}
{% macro _key_groups(key, null_keys, in_one=false) %}
    {% set traits, conditions, nulls = twice._traits(), [], [] %}
    {% for name in key %}
        {% set quoted = twice._quote(name).replace('{', '{{').replace('}', '}}') %}
        {% set pair = ('{0}.' ~ quoted, 'batch.' ~ quoted) %}
        {% do conditions.append((pair | join(' = '), traits.null_safe_equal.format(*pair) if name in null_keys
            else pair | join(' = '))) %}
        {% do nulls.append((pair[0] ~ ' is null', 'batch.' ~ twice._quote(name) ~ ' is null')) if name in null_keys %}
    {% endfor %}
    {% set all = {'rows': none, 'on': conditions | map('last') | join(' and '), 'before': [], 'after': []} %}
    {% if not (nulls and traits.null_keys_apart) %}
        {% do return([all]) %}
    {% endif %}
    {% do return([dict(all, **traits.null_keys_apart)]) if in_one %}
    {% set has_null = '(' ~ nulls | map('last') | join(' or ') ~ ')' %}
    {% do return([
        dict(all, rows='not ' ~ has_null, on=conditions | map('first') | join(' and ')),
        dict(traits.null_keys_apart, rows=has_null, on=all.on ~ ' and (' ~ nulls | map('first') | join(' or ') ~ ')'),
    ]) %}
{% endmacro %}


{# Statements that fill a new scratch table, from one select for each group. #}
{% macro _fill_by_key_sql(relation, groups, selects) %}
    {% set statements = [] %}
    {% for group, select in zip(groups, selects) %}
        {% set statement = twice._create_scratch_sql(relation, select) if loop.first
            else 'insert into ' ~ relation ~ '\n' ~ select %}
        {% do statements.extend(group.before + [statement] + group.after) %}
    {% endfor %}
    {% do return(statements) %}
{% endmacro %}


{# Each key of the batch once: a key that 50,000 rows share must not multiply a join. #}
{% macro _distinct_keys_sql(key, rows, group) -%}
(select distinct {{ twice._quote_all(key) }} from {{ rows }} as batch{{ ' where ' ~ group.rows if group.rows }})
{%- endmacro %}


{# Those of `rows` whose key is among that of the rows `keys`. #}
{% macro _rows_of_keys_sql(key, null_keys, rows, keys) -%}
{%- set group = twice._key_groups(key, null_keys, in_one=true)[0] -%}
(
    select stored.* from {{ rows }} as stored
    inner join {{ twice._distinct_keys_sql(key, keys, group) }} as batch on {{ group.on.format('stored') }}
)
{%- endmacro %}
