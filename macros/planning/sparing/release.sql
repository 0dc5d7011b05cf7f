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


{#
    Updates can take most rows from the oldest days of a time that they overwrite, which looks like a purge. It is none
    where the input still has rows, if the model returns each stored row of the `fresh` kept pieces, or a later one of
    its key.
#}
{% macro _release_updated(job, table, run, fresh) %}
    {% set grain, thinned, left = job.settings.grain, [], [] %}
    {% for piece in fresh if piece.kept_by.read.column and not twice._tells_age(piece.kept_by.series.column) %}
        {% do thinned.append(piece) %}
        {% set look = twice._look_within(run.survey.inputs[piece.kept_by.series.name], [(piece.start, piece.end)]) %}
        {% do left.extend(twice._grains_of(look.cells, grain)) %}
    {% endfor %}
    {% if not (left and twice._needs_only_the_last_row(job))
        or twice._rows_that_would_go(job, table, twice._whole_windows(thinned, grain)) != {} %}
        {% do return(run.pieces) %}
    {% endif %}
    {% do return(twice._released(run.pieces, twice._join_spans(left), 'rows that it read have moved on')) %}
{% endmacro %}


{# Whether a key's later row replaces all that its earlier ones gave. A row-wise merge clears its windows itself. #}
{% macro _needs_only_the_last_row(job) %}
    {% set settings, reads = job.settings, twice._inputs_of(job).direct %}
    {% if reads | selectattr('before') | list or reads | selectattr('after') | list %}
        {% do return(false) %}
    {% elif not settings.strategy.in_kept_window %}
        {% do return(true) %}
    {% endif %}
    {% do return((settings.strategy.in_kept_window(settings, true) or {}).can_clear and not twice._is_row_wise(job)
        and not (settings.deleted or settings.version | reject('eq', settings.event_time) | list)) %}
{% endmacro %}


{% macro _released(pieces, spans, reason) %}
    {% set pieces = twice._relabelled(pieces, ['kept'], spans,
        {'is_kept': false, 'is_released': true, 'cause': 'input', 'reason': reason}) %}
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
