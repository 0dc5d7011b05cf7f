{# The two settings that bound a model's history: `begin` and meta.twice.frozen_before. #}

{# The start of the first window that the model should hold. #}
{% macro _begin_of(job) %}
    {% set begin = job.settings.begin %}
    {% do return(twice._all_time()[0] if begin is none
        else twice._shift(twice._setting_time(job, 'begin', begin), job.settings.grain, 0)) %}
{% endmacro %}


{# Windows before this time are kept as they are. An empty table has nothing to keep. #}
{% macro _frozen_before(job, table) %}
    {% do return(twice._all_time()[0] if job.settings.frozen_before is none or job.request.allows_loss
        else twice._end_of_freeze(job, table)) %}
{% endmacro %}


{% macro _end_of_freeze(job, table) %}
    {% set value, grain, earliest = job.settings.frozen_before, job.settings.grain, twice._all_time()[0] %}
    {% set is_count = value is integer and 0 <= value < 10000000 %}
    {% set time = twice._setting_time(job, 'meta.twice.frozen_before', value) if not is_count %}
    {% if table.is_missing or not twice._has_rows(table.relation) %}
        {% do return(earliest) %}
    {% elif not is_count %}
        {% do return(twice._widen((earliest, time), grain)[1]) %}
    {% elif not table.last_batch %}
        {% do twice._fail(job.settings.name, 'meta.twice.frozen_before counts back from the last built window, '
            ~ 'and twice has built none of this table.',
            'Count its rows as built with: twice accept --select ' ~ job.settings.name ~ '\nOr freeze it by a date.') %}
    {% endif %}
    {% set end = twice._query('select max(window_end) ' ~ twice._table_batches_sql(job, table))[0][0] %}
    {% do return(twice._shift(end, grain, -1 - value) if end else earliest) %}
{% endmacro %}


{#
    The spans that a run may write. Before the freeze, only a window that was never built may still be, and none of a
    table that was taken over, whose rows no window accounts for.
#}
{% macro _writable_spans(job, table, frozen_before) %}
    {% set earliest, latest = twice._all_time() %}
    {% set frozen = [(earliest, frozen_before)] if frozen_before > earliest else [] %}
    {% if frozen and table.last_batch and not table.last_batch.taken_over %}
        {% set frozen = twice._overlaps(frozen, twice._built_spans(job, table)) %}
    {% endif %}
    {% do return(twice._without_spans([(twice._begin_of(job), latest)], frozen)) %}
{% endmacro %}


{% macro _setting_time(job, label, value) %}
    {% set times = twice._attempt(twice._parse_time, label, value, job.request.zone) %}
    {% do twice._fail(job.settings.name, label ~ " is '" ~ value ~ "', which is not a date.",
        "Write it with the year first, as in '2026-01-01'.") if not times %}
    {% do return(times[0]) %}
{% endmacro %}
