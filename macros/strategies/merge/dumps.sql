{# A merge of dumps holds the latest one. #}

{% macro _latest_dump(settings, batch, table) %}
    {% set grain = twice._grain_sql(twice._quote(settings.event_time), settings.grain) %}
    {% set select -%}
{{ twice._select_batch_sql(dict(batch, sorted_by=none)) }}
where {{ grain }} = (select max({{ grain }}) from {{ batch.rows }} as dumps)
    {%- endset %}
    {% set dump = twice._fill(table.beside, 'dump', select) %}
    {% do return(dict(batch, rows=dump.rows, size=dump.size)) %}
{% endmacro %}


{% macro _plan_merge_of_dumps(settings, batch, table, options) %}
    {% set windows, policy = twice._rows_by_window(settings, table.relation), none %}
    {% set latest = (windows | list)[-1:] %}
    {% set is_older = latest and not (batch.size and batch.last >= latest[0][0]) %}
    {% if is_older and twice._overlaps(latest, batch.scope) %}
        {% set policy = twice._vanished_policy(settings, options) %}
    {% endif %}
    {% if policy == 'ask' %}
        {% do return(twice._plan(vanished={'windows': windows, 'what': 'its dump'})) %}
    {% elif policy == 'delete' and options.history_sql %}
        {% set history = {'sql': 'select * from ' ~ options.history_sql(*options.history_arguments) ~ ' as history'} %}
        {% set earlier = twice._stage(settings, table.beside, history, [twice._all_time()], batch.zone, 'earlier') %}
        {% set batch = twice._conform(settings, earlier, table.columns) %}
    {% elif is_older or not batch.size %}
        {% do return(twice._plan()) %}
    {% endif %}
    {% do return(twice._plan_exactly(settings, twice._latest_dump(settings, batch, table), table, table.relation,
        options)) %}
{% endmacro %}
