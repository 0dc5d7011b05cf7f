{#
    Whether a purge of a slice puts the windows after it in doubt. Beside an input that is read by date, a whole read is
    a dimension, unless it looks back over that same input.
#}
{% macro _casts_doubt(job, slices, slice) %}
    {% if slice.role == 'earlier' %}
        {% do return(slice.read.looks_back == 'for values') %}
    {% endif %}
    {% set dated = slices | selectattr('role', 'eq', 'read') | rejectattr('is_whole')
        | map(attribute='read.node.unique_id') | list %}
    {% do return(slice.role == 'read' and slice.after is none
        and (not dated or (slice.read.node.unique_id in dated and twice._sums_up(job, slice.read)))) %}
{% endmacro %}


{#
    Whether a purge of a slice can take rows from later windows too: a late payment loses its order, and a row that was
    updated late goes with the day on which it was created. A strategy that takes rows in kept windows asks by key.
#}
{% macro _may_erode(job, slices, slice) %}
    {% set read, settings = slice.read, job.settings %}
    {% if slice.ageing == 'never' or not slice.series.column %}
        {% do return(false) %}
    {% elif slice.role == 'behind' and slice.is_whole %}
        {% set gives_the_dates = read.is_behind_dates
            and (read.shows_in_counts or slice.series.column.name | lower in (read.likely_times or [])) %}
        {% do return(twice._tells_age(slice.series.column) and not (read.looks_back or gives_the_dates)
            and slices | selectattr('role', 'eq', 'read') | rejectattr('is_whole') | list) %}
    {% endif %}
    {% if slice.role == 'read' and settings.key and not settings.strategy.in_kept_window and read.column
        and not twice._tells_age(read.column) %}
        {% for column in twice._times_among(read.columns) if twice._tells_age(column) %}
            {% do return(twice._is_row_wise(job)) %}
        {% endfor %}
    {% endif %}
    {% do return(false) %}
{% endmacro %}


{#
    A joined input whose rows all have one day may hold one night's, or be a dimension with the time of its load. One
    that always began well after the table may have been purged, or have a time that moves on, as a renewal's does.
    A lookup's counts tell those two apart. Otherwise the loss keeps no counted window, and puts all in doubt.
#}
{% macro _may_be_a_dimension(table, survey, slice) %}
    {% set cells = twice._timed_cells(survey.inputs[slice.series.name].cells) %}
    {% set stored = twice._timed_cells(survey.own.cells) %}
    {% if not (slice.is_whole and slice.series.watch.by and cells and stored)
        or slice.read.node.config.get('event_time') %}
        {% do return(false) %}
    {% endif %}
    {% set late = twice._shift(stored[0][:19], 'day', 8) %}
    {% set earlier_cells %}
        select 1 {{ twice._logged_sql(table.log) }} and series = {{ twice._literal(slice.series.name) }}
            and starts_at > {{ twice._no_time_sql() }} and starts_at < {{ twice._time_sql(late) }}
        limit 1
    {% endset %}
    {% do return(cells | length == 1
        or (cells[0] > late and not slice.needs_loss and not twice._query(earlier_cells))) %}
{% endmacro %}


{# Whether a joined input has no time that tells, and one of dbt's models keeps its rows from run to run. #}
{% macro _may_forget(job, read) %}
    {% set shielded = twice._inputs_of(job).reads | selectattr('is_shielded') | map(attribute='node.unique_id')
        | list %}
    {% do return(shielded and not (read.column or twice._age_column(read))
        and twice._ancestors(read.node) | selectattr('unique_id', 'in', shielded) | list) %}
{% endmacro %}


{# Whether the model's own values come from the earlier days of what it reads whole. #}
{% macro _sums_up(job, read) %}
    {% set times = twice._likely_times(job.node, {'name': job.settings.event_time or ''}, job.settings.grain) %}
    {% do return(twice._looks_back(job.node, job.settings.grain, times, [read]) == 'for values') %}
{% endmacro %}
