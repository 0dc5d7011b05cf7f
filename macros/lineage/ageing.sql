{#
    When an input that has lost its first days has been purged, and not corrected:
    - always: a source, a model of dbt's that keeps rows from run to run, or one that a hook trims; also a table or a
      view whose days cannot be found in a source behind it
    - with its sources: a table or a view, if a source behind it has lost days too, or has no time and has changed
    - when refilled: an idempotent model, which keeps its own history, only if it has lost rows or began afresh
    - never: a seed, and what is made of seeds and idempotent models alone
#}
{% macro _ageing(read) %}
    {% set node = read.node %}
    {% if node.resource_type == 'seed' %}
        {% do return('never') %}
    {% elif node.config.get('materialized') == 'idempotent' and not twice._is_trimmed_by_hook(read) %}
        {% do return('when refilled') %}
    {% elif twice._materialized(node) not in ('view', 'table') %}
        {% do return('always') %}
    {% endif %}
    {% set behind, sources, dated = twice._trace(node, 'day', []) | rejectattr('is_shielded') | list, [], [] %}
    {% for each in behind if twice._materialized(each.node) not in ('view', 'table') %}
        {% set column = twice._age_column(dict(each, likely_times=read.likely_times)) %}
        {% if column and (not read.likely_times or each.node.config.get('event_time')
            or column.name | lower in read.likely_times) %}
            {% do dated.append(each) %}
        {% endif %}
        {% if twice._materialized(each.node) not in ('seed', 'idempotent') %}
            {% do sources.append(each) %}
        {% endif %}
    {% endfor %}
    {% if not behind or (sources and not dated) or 'unwatched' in ([read] + sources) | map(attribute='kind') | list
        or twice._with_named_tables(node, 'day').unfollowed %}
        {% do return('always') %}
    {% elif sources %}
        {% do return('with its sources') %}
    {% endif %}
    {% do return('never') %}
{% endmacro %}


{#
    The column by which an input that is read whole would be purged: its event_time, one of its `likely_times`, or else
    its first time. A time that updates overwrite would make a dimension look purged every night, so that counts only
    as the last resort, and one that may move on comes after the others.
#}
{% macro _age_column(read, is_last_resort=false) %}
    {% set volatile, times = twice._volatile_names(read.node), [] %}
    {% set likely, lasting, moving, overwritten = [], [], [], [] %}
    {% for column in twice._times_among(read.columns) if column.name | lower not in volatile %}
        {% do times.append(column) %}
        {% if column.name | lower in (read.likely_times or []) %}
            {% do likely.append(column) %}
        {% elif not twice._tells_age(column) %}
            {% do overwritten.append(column) %}
        {% elif modules.re.search('(?i)renew|next|expir|due|seen|recent', column.name) %}
            {% do moving.append(column) %}
        {% else %}
            {% do lasting.append(column) %}
        {% endif %}
    {% endfor %}
    {% set choices = [twice._column_named(read.node.config.get('event_time') or '', times)]
        + likely + lasting + moving %}
    {% if is_last_resort %}
        {% set choices = choices + overwritten %}
    {% endif %}
    {% do return(choices | select | first | default(none)) %}
{% endmacro %}


{% macro _tells_age(column) %}
    {% do return(not twice._is_time_of_update(column)
        and not modules.re.search('(?i)^_|(?<!up)(?<!down)load|sync|extract|export|ingest|last|birth', column.name)) %}
{% endmacro %}


{% macro _is_time_of_update(column) %}
    {% do return(modules.re.search('(?i)updat|modif|(?<!ex)chang', column.name) is not none) %}
{% endmacro %}
