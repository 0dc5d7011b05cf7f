{% macro lookup(relation, key, columns=none, matching=none, by=none) %}
    {% do twice._require_relation('lookup', relation) %}
    {% if matching is not none %}
        {% do twice._require_relation('lookup', matching) %}
    {% endif %}
    {% set call = {'relation': relation | string, 'key': twice._names_argument('key', key, relation), 'columns': none,
        'matching': none, 'matched_by': twice._names_argument('by', by or key, matching)} %}
    {% if columns is not none %}
        {% do call.update(columns=(call.key + twice._names_argument('columns', columns, relation)) | unique | list) %}
    {% endif %}
    {% if not key or call.key | length != call.matched_by | length or (by is not none and matching is none) %}
        {% do twice._fail(twice._caller().name, 'twice.lookup got key=' ~ key ~ ' and by=' ~ by ~ '.',
            'For each column of the key, `by` names the column of `matching` that refers to it.') %}
    {% endif %}

    {% set window, reads = twice._current_window('lookup'), [] %}
    {% if matching is not none %}
        {% do call.update(matching=matching | string) %}
        {% set reads = twice._reads_matching(call, window.all_calls or window.calls) %}
    {% endif %}
    {% set sql = twice._lookup_sql(call, not window.looks_up_all and reads) %}
    {% do return(twice._called(window, 'lookup', sql, reads=reads, **call)) %}
{% endmacro %}


{# The calls of twice.read whose rows a lookup goes by. #}
{% macro _reads_matching(lookup, calls) %}
    {% do return(calls | selectattr('macro', 'eq', 'read') | selectattr('relation', 'eq', lookup.matching) | list) %}
{% endmacro %}


{# NULL equals NULL in a key. Such rows are matched apart, so that the others can use a plain equality. #}
{% macro _lookup_sql(lookup, reads) -%}
(
{%- for match in twice._lookup_matches(lookup) %}
    select {{ (lookup.columns or ['*']) | join(', ') }} from {{ lookup.relation }} as looked_up
    {%- if not reads %}{% break %}{% endif %}
    where {{ match.rows }} and exists (
        select 1
        from (select * from {{ lookup.matching }} where {{ reads | map(attribute='sql') | join(' or ') }}) as matching
        where {{ match.on }}
    )
    {%- if loop.first %}
    union all
    {%- endif %}
{%- endfor %}
)
{%- endmacro %}


{# For whole keys and for those with a NULL: which `rows` are `looked_up`, and `on` what they meet one `matching`. #}
{% macro _lookup_matches(lookup) %}
    {% set equal, same = [], [] %}
    {% for key, by in zip(lookup.key, lookup.matched_by) %}
        {% do equal.append('looked_up.' ~ key ~ ' = matching.' ~ by) %}
        {% do same.append('looked_up.' ~ key ~ ' is not distinct from matching.' ~ by) %}
    {% endfor %}
    {% set has_null = '(looked_up.' ~ lookup.key | join(' is null or looked_up.') ~ ' is null)' %}
    {# It follows from the rest, but without it an engine pairs each such row with all that are matching. #}
    {% do same.append('(matching.' ~ lookup.matched_by | join(' is null or matching.') ~ ' is null)') %}
    {% do return([{'rows': 'not ' ~ has_null, 'on': equal | join(' and ')},
        {'rows': has_null, 'on': same | join(' and ')}]) %}
{% endmacro %}
