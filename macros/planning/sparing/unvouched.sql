{# The doubts about rows for which no counts vouch: nothing recorded what they read, or twice did not leave them. #}
{% macro _doubts_of_unvouched_rows(job, table, run, uncounted, altered) %}
    {% set grain, survey = job.settings.grain, run.survey %}
    {% set dated = survey.slices | rejectattr('is_whole') | rejectattr('ageing', 'eq', 'never')
        | selectattr('series.watch.by') | list %}
    {% set reads = dated | selectattr('role', 'eq', 'read') | list %}
    {% set unfed = twice._unfed_windows(job, survey, reads, uncounted)
        + twice._restored_windows(job, survey, reads, altered) %}
    {% set doubts = [{'spans': twice._join_spans(unfed), 'why': 'its inputs have no rows of some stored days',
        'cure': ''}] %}
    {% for slice in dated %}
        {% for last in twice._times(twice._last_thin_day_sql(survey.inputs[slice.series.name], table)) %}
            {% set thin = twice._widen_all([(twice._all_time()[0], twice._shift(last, 'day', 2))], grain, 0,
                slice.before or 0) %}
            {% do doubts.append({'spans': twice._overlaps(twice._whole_windows(uncounted + altered, grain), thin),
                'why': twice._input_name(slice.read.node) ~ ' has few rows of its first days, as after a purge',
                'cure': '', 'is_wide': true}) %}
        {% endfor %}
    {% endfor %}
    {% do return((doubts + twice._doubts_of_older_rows(job, run, uncounted)) | selectattr('spans') | list) %}
{% endmacro %}


{# The stored windows of some `pieces` for which no source has a row. #}
{% macro _unfed_windows(job, survey, reads, pieces) %}
    {% set slices, fed = reads | rejectattr('ageing', 'eq', 'when refilled') | list, [] %}
    {% if not (pieces and slices) %}
        {% do return([]) %}
    {% endif %}
    {% for slice in slices %}
        {% do fed.extend(twice._grains_of(survey.inputs[slice.series.name].cells, job.settings.grain)) %}
    {% endfor %}
    {% set stored = twice._overlaps(twice._grains_of(survey.own.cells, job.settings.grain), twice._spans_of(pieces)) %}
    {% do return(twice._without_spans(stored, twice._join_spans(fed))) %}
{% endmacro %}


{# Rows from before those of any input may come from a backup, and then so may those of the inputs' first window. #}
{% macro _restored_windows(job, survey, reads, pieces) %}
    {% set grain, firsts = job.settings.grain, [] %}
    {% for slice in reads %}
        {% do firsts.append(twice._first_time_of(survey.inputs[slice.series.name])) %}
    {% endfor %}
    {% if not (pieces and reads) or twice._shift(firsts | min, grain, 0) <= pieces[0].start %}
        {% do return([]) %}
    {% endif %}
    {% do return(twice._overlaps(twice._whole_windows(pieces, grain),
        [(twice._all_time()[0], twice._shift(firsts | min, grain, 1))])) %}
{% endmacro %}


{# A purge may leave open orders. It then shows as first days of which none has a third of the next week's average. #}
{% macro _last_thin_day_sql(look, table) -%}
select max(day_start)
from (
    select day_start, count(*) over in_order as day_count, max(has) over in_order as most,
        avg(has) over (order by day_start rows between 1 following and 7 following) as usual
    from (
        select {{ twice._traits().truncate.format('starts_at', 'day') }} as day_start, sum(row_count) as has
        from ({{ twice._cells_sql([look], table.beside) }}) as cells
        where starts_at > {{ twice._no_time_sql() }}
        group by 1
    ) as by_day
    window in_order as (order by day_start)
) as compared
where day_count > 1 and 3 * most < usual and usual > {{ twice._few_rows() }}
{%- endmacro %}


{# With no counts, a stored row that is older than all of an input, by another of its times, may have been purged. #}
{% macro _doubts_of_older_rows(job, run, pieces) %}
    {% set own, doubts = run.survey.own, [] %}
    {% set ours = twice._clocks_of(own.series) | map(attribute='name') | map('lower') | list %}
    {% for slice in run.pieces | selectattr('kept_by') | map(attribute='kept_by') | unique(attribute='place')
        if pieces %}
        {% for clock in twice._clocks_of(slice.series) %}
            {% set left = twice._first_times(run.survey.inputs[slice.series.name], loop.index0) | map('last') | list %}
            {% if left and clock != slice.series.column and clock.name | lower in ours and twice._tells_age(clock) %}
                {% set older = twice._first_times(own, ours.index(clock.name | lower))
                    | selectattr(1, 'lt', left | min) | map('first') %}
                {% set doubt = twice._doubt_of_purge(job, slice.read, pieces, 'all its rows of an earlier '
                    ~ clock.name, 'Nothing recorded what the later days read.') %}
                {% do doubts.append(dict(doubt, is_wide=true,
                    spans=twice._overlaps(doubt.spans, twice._grains_of(older, job.settings.grain)))) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do return(doubts) %}
{% endmacro %}
