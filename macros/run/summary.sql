{# The last lines of a run. A macro cannot add to the database's error, so they stand just above dbt's errors. #}
{% macro _log_summary(results) %}
    {% set request = twice._request() %}
    {% set failed = results | selectattr('status', 'in', ['error', 'skipped']) | map(attribute='node.name') | list %}
    {% if flags.FULL_REFRESH or request.sampled_by %}
        {% do return(none) %}
    {% endif %}
    {% do twice._log_what_was_mended(failed) if request.resume %}
    {% if failed and (request.span or request.batch_days) %}
        {% do log('twice: the batches that were committed are kept. After the error is mended, '
            ~ ('run the same command again.' if request.catches_up
            else 'build the rest with:\n  ' ~ twice._resume_command()), info=true) %}
    {% endif %}
{% endmacro %}


{% macro _log_what_was_mended(failed) %}
    {% set notes, lines, counts, parts = twice._shared('summary').values(), [], {}, [] %}
    {% for note in notes %}
        {% for why, count in note.built.items() %}
            {% do counts.update({why: counts.get(why, 0) + count}) %}
        {% endfor %}
        {% do lines.append('  still stale: ' ~ note.left) if note.left %}
    {% endfor %}
    {% do lines.append('  not finished: ' ~ failed | join(', ')) if failed %}
    {% for why, count in counts | dictsort %}
        {% do parts.append('{:,} {}'.format(count, why)) %}
    {% endfor %}
    {% set windows, models = counts.values() | sum, notes | selectattr('built') | list | length %}
    {% set built = 'built {:,} {} in {} {}: {}.'.format(windows, 'window' if windows == 1 else 'windows', models,
        'model' if models == 1 else 'models', parts | join(', ')) if counts else 'built no window.' %}
    {% do log((['twice: ' ~ built ~ ('' if lines else ' Nothing is left stale.')] + lines) | join('\n'), info=true) %}
{% endmacro %}


{# Leaves for the summary how many windows a model has built and why, and what it could not mend. #}
{% macro _note_for_summary(job, run, outcomes) %}
    {% set built, outcomes = {}, outcomes | rejectattr('window', 'in', run.takes) | list %}
    {% for stretch in twice._stretches(job, run, outcomes | map(attribute='window') | list) %}
        {% set first = stretch.span[0] %}
        {# All history before a date counts from its first row. #}
        {% if first == twice._all_time()[0] %}
            {% set first = outcomes[0].first or stretch.span[1] %}
        {% endif %}
        {% set count = twice._grain_number(stretch.span[1], job.settings.grain)
            - twice._grain_number(first, job.settings.grain) if job.settings.event_time else 1 %}
        {% set why = {'early': 'built too early', 'table': 'in an altered table', 'code': 'with changed code',
            'zone': 'in another zone', 'earlier': 'after a changed window',
            'input': 'with changed inputs'}.get(stretch.cause, stretch.cause) %}
        {% if count > 0 %}
            {% do built.update({why: built.get(why, 0) + count}) %}
        {% endif %}
    {% endfor %}
    {% set left = run.pieces | selectattr('cause', 'eq', 'waiting') | map(attribute='reason') | first | default(none) %}
    {% if outcomes and job.stored_checksum != job.sql_checksum %}
        {% set left = 'a view that it reads has changed, and this run did not build it' %}
    {% endif %}
    {% do twice._shared('summary').update({job.node.unique_id:
        {'built': built, 'left': left and job.node.name ~ ', because ' ~ left}}) %}
{% endmacro %}


{# Splits batches into stretches, each with a `span`, and the `cause` and `reason` for which the run builds it. #}
{% macro _stretches(job, run, batches) %}
    {% set stretches, spans = [], twice._join_spans(batches) %}
    {% if not job.request.resume or run.replaces or not job.has_windows %}
        {% set faults = run.pieces | selectattr('state', 'eq', 'stale') | rejectattr('cause', 'eq', 'waiting') | list
            if job.request.resume %}
        {% set fault = faults[0] if faults
            else {'cause': 'asked for', 'reason': 'it was asked for'} if not job.request.resume or not run.pieces
            else {'cause': 'missing', 'reason': 'it was never built'} if run.pieces[0].state == 'missing'
            else {'cause': 'for a new date', 'reason': 'it has no window, and is built for each new date'} %}
        {% do return([{'span': batches[0] if batches | length == 1 else spans[0], 'cause': fault.cause,
            'reason': fault.reason}] if batches else []) %}
    {% endif %}
    {% for piece in run.pieces if spans and piece.start < spans[-1][1] and spans[0][0] < piece.end %}
        {% set cause, reason = ('missing', 'it was never built') if piece.state == 'missing'
            else (piece.cause, piece.reason) if piece.cause and piece.cause != 'waiting'
            else ('unfinished', 'it had not ended when it was built') if piece.state == 'open'
                or piece.is_unfinished
            else ('for the lookback', 'it is within the lookback, or shares a grain with a stale time') %}
        {% for start, end in twice._overlaps([(piece.start, piece.end)], spans) %}
            {% set is_same = stretches and (stretches[-1].span[1], stretches[-1].reason) == (start, reason) %}
            {% do stretches.append({'span': (stretches.pop().span[0] if is_same else start, end), 'cause': cause,
                'reason': reason}) %}
        {% endfor %}
    {% endfor %}
    {% do return(stretches) %}
{% endmacro %}
