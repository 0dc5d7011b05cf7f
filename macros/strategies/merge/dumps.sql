{# A merge of dumps holds the latest one. #}

{% macro _latest_dump(settings, batch, table) %}
    {% set relation, time = twice._scratch(table.beside, 'dump'), twice._quote(settings.event_time) %}
    {% set grain = twice._grain_sql(time, settings.grain) %}
    {% set size = twice._run([twice._create_scratch_sql(relation, twice._select_batch_sql(dict(batch, sorted_by=none))
        ~ '\nwhere ' ~ grain ~ ' = (select max(' ~ grain ~ ') from ' ~ batch.rows ~ ' as dumps)'),
        'select count(*) from ' ~ relation], fetch=true)[0][0] %}
    {% do return(dict(batch, rows=relation, size=size)) %}
{% endmacro %}


{% macro _plan_merge_of_dumps(settings, batch, table, options) %}
    {% set time = twice._quote(settings.event_time) %}
    {% set stored = twice._query('select ' ~ twice._clamped_sql(twice._grain_sql('max(' ~ time ~ ')', settings.grain))
        ~ ' from ' ~ table.relation)[0][0] %}
    {% set is_older = stored and not (batch.size and batch.last >= stored) %}
    {% set window = stored and (stored, twice._shift(stored, settings.grain, 1)) %}
    {% set policy = twice._vanished_policy(settings, options) if is_older and twice._overlaps([window], batch.scope) %}
    {% if policy == 'ask' %}
        {% do return(dict(twice._plan(),
            vanished={'windows': twice._rows_by_window(settings, table.relation), 'what': 'its dump'})) %}
    {% elif policy == 'delete' and options.history_sql %}
        {% set earlier = twice._stage(settings, table.beside, {'sql': 'select * from '
            ~ options.history_sql(*options.history_arguments) ~ ' as history'}, [twice._all_time()], batch.zone,
            'earlier') %}
        {% set batch = twice._conform(settings, earlier, table.columns) %}
    {% elif is_older or not batch.size %}
        {% do return(twice._plan()) %}
    {% endif %}
    {% do return(twice._plan_exactly(settings, twice._latest_dump(settings, batch, table), table, table.relation,
        options)) %}
{% endmacro %}
