{# Kept windows that the model's own rows show not to be purged. #}

{#
    With no counts, an input that merely begins later than the table looks purged. If the model still returns the
    table's first window, only those `guessed` pieces stay kept that it returns otherwise. The others are `is_released`,
    and all are if the log shows that no input has lost its first row.
#}
{% macro _release_intact(job, table, run, guessed) %}
    {% set spans = twice._whole_windows(guessed, job.settings.grain) %}
    {% set stored = twice._overlaps(twice._grains_of(run.survey.own.cells, job.settings.grain), spans) %}
    {# An input that is not watched will have no counts next time either. #}
    {% if not (stored and job.may_run)
        or twice._inputs_of(job).reads | selectattr('kind', 'eq', 'unwatched') | rejectattr('is_ignored') | list %}
        {% do return(run.pieces) %}
    {% endif %}
    {% if twice._are_kept_by_a_new_dimension(run.survey, guessed) and not job.settings.dumps %}
        {% do return(twice._released(run.pieces, spans, 'it joins another input than it did', is_in_doubt=true)) %}
    {% endif %}
    {% set first, differing = (stored[0][0], twice._shift(stored[0][0], job.settings.grain, 1)), [] %}
    {% if guessed | selectattr('has_fewer') | list or not twice._begin_as_logged(table, run.survey) %}
        {% if twice._rows_that_would_go(job, table, [first], or_come=true) != {} %}
            {% do return(run.pieces) %}
        {% endif %}
        {% set differing = twice._join_spans(twice._rows_that_would_go(job, table, spans, or_come=true) | list) %}
    {% endif %}
    {% do return(twice._released(run.pieces, twice._without_spans(twice._spans_of(guessed), differing),
        'nothing recorded what it read')) %}
{% endmacro %}


{# A joined input whose time is overwritten begins late whether it has lost rows or not. #}
{% macro _are_kept_by_a_new_dimension(survey, pieces) %}
    {% for piece in pieces if not (piece.has_new_code and piece.kept_by and piece.kept_by.is_whole)
        or twice._tells_age(piece.kept_by.series.column) %}
        {% do return(false) %}
    {% endfor %}
    {% do return(survey.slices | selectattr('role', 'eq', 'read') | rejectattr('is_whole') | list) %}
{% endmacro %}


{#
    Updates can take most rows from the oldest days of a time that they overwrite, which looks like a purge. It is none
    if the model still returns each stored row of the `fresh` kept pieces, or a later one of its key that replaces it.
#}
{% macro _release_updated(job, table, run, fresh) %}
    {% set settings, moved = job.settings, [] %}
    {% set takes = settings.strategy.in_kept_window %}
    {# A strategy that can clear the window of a row-wise model does so itself. One that never can keeps older rows. #}
    {% if takes and (twice._is_row_wise(job) or settings.vanished == 'delete'
        or not (takes(settings, true) or {}).can_clear) %}
        {% do return(run.pieces) %}
    {% endif %}
    {% for piece in fresh if piece.kept_by.read.column and not twice._tells_age(piece.kept_by.series.column) %}
        {% do moved.append(piece) %}
    {% endfor %}
    {% if not moved or twice._rows_that_would_go(job, table, twice._whole_windows(moved, settings.grain)) != {} %}
        {% do return(run.pieces) %}
    {% endif %}
    {% do return(twice._released(run.pieces, twice._spans_of(moved), 'rows that it read have moved on')) %}
{% endmacro %}


{% macro _released(pieces, spans, reason, is_in_doubt=false) %}
    {% set pieces = twice._relabelled(pieces, ['kept'], spans,
        {'is_kept': false, 'is_released': true, 'is_in_doubt': is_in_doubt, 'cause': 'input', 'reason': reason}) %}
    {% for piece in pieces if piece.is_released %}
        {% do piece.update(state={true: 'stale', false: 'missing'}[piece.is_run]) %}
    {% endfor %}
    {% do return(pieces) %}
{% endmacro %}


{# Whether each input was always counted, and still begins when it first did. Only the zone or the grain is new then. #}
{% macro _begin_as_logged(table, survey) %}
    {% if table.is_taken_over %}
        {% do return(false) %}
    {% endif %}
    {% set listing %}
        select series, inputs, min(starts_at), min(first_times)
        {{ twice._logged_sql(table.log) }}
            and (kind = 'built' or (row_count > 0 and kind = 'digest' and starts_at > {{ twice._no_time_sql() }}))
        group by series, inputs
    {% endset %}
    {% set rows = twice._query(listing) %}
    {% for look in survey.inputs.values() if look.series.column %}
        {% set series, cells, firsts = look.series, twice._timed_cells(look.cells), [] %}
        {% set stem = twice._stems(twice._listed([series.name])) %}
        {% for name, inputs, start, times in rows %}
            {% if not name and stem not in twice._stems(inputs or '') %}
                {% do return(false) %}
            {% elif name and stem == twice._stems(twice._listed([name])) %}
                {% do firsts.append(twice._first_instant(series.column, name, start | string, times)) %}
            {% endif %}
        {% endfor %}
        {% if not (firsts and cells and series.watch.by)
            or firsts | min != twice._first_instant(series.column, series.name, cells[0], cells[0].split('|')[4]) %}
            {% do return(false) %}
        {% endif %}
    {% endfor %}
    {% do return(true) %}
{% endmacro %}


{# The instant of the earliest row in a cell of the series of that `name`. #}
{% macro _first_instant(column, name, start, first_times) %}
    {% set shown = twice._in_utc({'date': start, 'timestamp': first_times or start}[column.kind][:19]) %}
    {% if name.endswith(' ' ~ column.name) %}
        {% do return(shown | string) %}
    {% endif %}
    {% do return((shown - twice._utc_offset(shown, name.split(' ')[-1])) | string) %}
{% endmacro %}
