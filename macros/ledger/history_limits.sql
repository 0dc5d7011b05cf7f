{# The two settings that bound a model's history: `begin` and meta.twice.frozen_before. #}

{# The start of the first window that the model should hold. #}
{% macro _begin_of(job) %}
    {% if job.settings.begin is none %}
        {% do return(twice._all_time()[0]) %}
    {% endif %}
    {% do return(twice._shift(twice._parse_time('begin', job.settings.begin, job.request.zone, job.node.name),
        job.settings.grain, 0)) %}
{% endmacro %}


{# Windows before this time stay as they are. An empty table has nothing to freeze. #}
{% macro _frozen_before(job, table) %}
    {% if job.settings.frozen_before is none or job.request.allows_loss %}
        {% do return(twice._all_time()[0]) %}
    {% endif %}
    {% do return(twice._end_of_freeze(job, table)) %}
{% endmacro %}


{% macro _end_of_freeze(job, table) %}
    {% set value, grain, earliest = job.settings.frozen_before, job.settings.grain, twice._all_time()[0] %}
    {% if value is not integer or value < 0 or value >= 10000000 %}
        {% set time = twice._parse_time('meta.twice.frozen_before', value, job.request.zone, job.node.name) %}
        {% if table.is_missing or not twice._has_rows(table.relation) %}
            {% do return(earliest) %}
        {% endif %}
        {% do return(twice._widen((earliest, time), grain)[1]) %}
    {% endif %}
    {# Only windows that have ended and have rows count, so an idle loader or a date far ahead freezes nothing. #}
    {% set starts = twice._last_stored_windows(job, table, [(earliest, twice._ended_before(job, twice._now()))],
        value + 1) %}
    {% if starts | length <= value %}
        {% do return(earliest) %}
    {% endif %}
    {% do return(starts[-1]) %}
{% endmacro %}


{# The starts of the last `count` windows within `spans` that have stored rows, latest first. #}
{% macro _last_stored_windows(job, table, spans, count) %}
    {% set series = twice._own_series(job, table) %}
    {% if table.is_missing or not series.column %}
        {% do return([]) %}
    {% endif %}
    {% set listing %}
        select distinct {{ twice._clamped_sql(twice._grain_sql('cell', job.settings.grain)) }}
        from (
            select distinct {{ twice._cell_sql(series) }} as cell from {{ job.relation }}
            where {{ twice._in_spans_sql(twice._quote(series.column.name), spans, job.request.zone) }}
        ) as cells
        order by 1 desc
        limit {{ count }}
    {% endset %}
    {% do return(twice._times(listing)) %}
{% endmacro %}
