{#
    How a row of `batch` meets one of another table by its key, in which NULL equals NULL: the condition `on` which they
    do ({0} stands for the other's alias), and statements to run `before` and `after` the join.
#}
{% macro _key_match(key, null_keys) %}
    {% set traits, match, same = twice._traits(), {'rows': none, 'before': [], 'after': []}, [] %}
    {% for name in key %}
        {% set quoted, equal = twice._quote(name).replace('{', '{{').replace('}', '}}'), '{0} = {1}' %}
        {% if name in null_keys %}
            {% set equal = traits.null_safe_equal %}
            {% do match.update(traits.null_keys_apart or {}) %}
        {% endif %}
        {% do same.append(equal.format('{0}.' ~ quoted, 'batch.' ~ quoted)) %}
    {% endfor %}
    {% do return(dict(match, on=same | join(' and '))) %}
{% endmacro %}


{# Engines join fastest on a plain equality. So a batch may be matched in groups, each of the `rows` that it selects. #}
{% macro _key_groups(key, null_keys) %}
    {% set match, nulls = twice._key_match(key, null_keys), [] %}
    {% if not (twice._traits().null_keys_apart and key | select('in', null_keys) | list) %}
        {% do return([match]) %}
    {% endif %}
    {% for name in key if name in null_keys %}
        {% do nulls.append('{0}.' ~ twice._quote(name).replace('{', '{{').replace('}', '}}') ~ ' is null') %}
    {% endfor %}
    {% set has_null = '(' ~ nulls | join(' or ') ~ ')' %}
    {% do return([
        dict(twice._key_match(key, []), rows='not ' ~ has_null.format('batch')),
        dict(match, rows=has_null.format('batch'), on=match.on ~ ' and ' ~ has_null),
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
{%- set group = twice._key_match(key, null_keys) -%}
(
    select stored.* from {{ rows }} as stored
    inner join {{ twice._distinct_keys_sql(key, keys, group) }} as batch on {{ group.on.format('stored') }}
)
{%- endmacro %}
