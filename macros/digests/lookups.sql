{#
    A lookup is a series too: each day of the input that it is `matching` has the rows that this day looks up, once for
    each row that refers to them. So the log grows with days alone, whatever the number of keys.
#}
{% macro _lookup_slices(job, lookup) %}
    {% set node = twice._ancestors_named(job.node, lookup.relation) | first %}
    {% set read, slices = dict(twice._input(node), is_looked_up=true, lookup=lookup), [] %}
    {% if not read.columns %}
        {% do return([]) %}
    {% endif %}
    {% set columns = twice._looked_up_columns(job, read, lookup.columns or lookup.key) %}
    {% if read.kind == 'unwatched' or twice._shows_ignored_rows(node, twice._lineage(job.node).ignored) %}
        {% do return([]) %}
    {% elif not lookup.columns %}
        {% set columns = read.columns %}
    {% endif %}
    {% set label = node.unique_id ~ ' looked up ' ~ local_md5(tojson([lookup.key, lookup.columns]))[:8] %}
    {% set series = dict(twice._series(label, node, read.relation, columns, none, 'day', 'UTC'),
        watch={'by': 'rows'}) %}
    {% set whole = {'read': read, 'role': 'read', 'ageing': 'never', 'before': none, 'after': none, 'is_whole': true,
        'spare_days': 0, 'series': series} %}

    {% if lookup.reads and lookup.matching.startswith('__dbt__cte__') %}
        {% do return([whole]) %}
    {% endif %}
    {% for call in lookup.reads %}
        {% set matching = twice._input(twice._ancestors_named(job.node, lookup.matching) | first) %}
        {% set time = twice._column_named(call.expression, twice._times_among(matching.columns)) %}
        {% if not time %}
            {% do return([whole]) %}
        {% endif %}
        {% do twice._require_keys_to_match(job, read, matching, lookup) %}
        {% set by_day = twice._series(label ~ ' for ' ~ matching.node.unique_id ~ ' ' ~ lookup.matched_by | join(' '),
            node, twice._looked_up_sql(lookup, series, time), [], time, job.settings.grain, job.request.zone) %}
        {% do slices.append(dict(whole, series=dict(by_day, watch=series.watch, is_hashed=true), is_whole=false,
            **twice._reach_of_read(job, call))) %}
    {% endfor %}
    {% do return(slices or [whole]) %}
{% endmacro %}


{% macro _looked_up_columns(job, input, names) %}
    {% set columns = [] %}
    {% for name in names %}
        {% do columns.append(twice._column_named(name, input.columns)) %}
        {% if not columns[-1] %}
            {% do twice._fail(job.node.name,
                "twice.lookup names '" ~ name.strip('"') ~ "', which " ~ twice._input_name(input.node)
                    ~ ' does not have.',
                'Choose from: ' ~ input.columns | map(attribute='name') | join(', ') ~ '.') %}
        {% endif %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}


{# The engine's own error would quote SQL that nobody wrote. A type of another kind, such as citext, may match text. #}
{% macro _require_keys_to_match(job, input, matching, lookup) %}
    {% for key, by in zip(twice._looked_up_columns(job, input, lookup.key),
        twice._looked_up_columns(job, matching, lookup.matched_by))
        if key.kind != by.kind and 'text' in (key.kind, by.kind)
        and ('other' not in (key.kind, by.kind) or 'uuid' in (key.type | lower, by.type | lower)) %}
        {% do twice._fail(job.node.name, 'twice.lookup cannot match ' ~ key.name ~ ' of '
            ~ twice._input_name(input.node) ~ ', which is ' ~ key.type ~ ', with ' ~ by.name ~ ' of '
            ~ twice._input_name(matching.node) ~ ', which is ' ~ by.type ~ '.',
            'Cast one of them in a view, such as a staging model, and read that.') %}
    {% endfor %}
{% endmacro %}


{# Each row is hashed once, before the join multiplies it. #}
{% macro _looked_up_sql(lookup, series, time) -%}
(
{%- for match in twice._lookup_matches(lookup) %}
    select matching.{{ twice._quote(time.name) }}, _twice_hash
    from {{ lookup.matching }} as matching
    inner join (
        select {{ lookup.key | join(', ') }},
            {{ twice._hash_of_columns_sql(series.columns, with_names=true) }} as _twice_hash
        from {{ lookup.relation }} as looked_up
        where {{ match.rows }}{{ twice._traits().subquery_fence }}
    ) as looked_up on {{ match.on }}
    {%- if loop.first %}
    union all
    {%- endif %}
{%- endfor %}
)
{%- endmacro %}
