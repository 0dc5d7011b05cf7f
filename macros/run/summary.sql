{# The last lines of a run. A macro cannot add to the database's error, so they stand just above dbt's errors. #}
{% macro _log_summary(results) %}
    {% set ours = results | selectattr('node.config.materialized', 'eq', 'idempotent') | list %}
    {% if not ours or flags.FULL_REFRESH %}
        {% do return(none) %}
    {% endif %}
    {% set request = twice._request() %}
    {% set failed = ours | selectattr('status', 'in', ['error', 'skipped']) | map(attribute='node.name') | list %}
    {% if request.resume and not request.sampled_by %}
        {% do twice._log_what_was_mended(twice._reservations(results, ours, failed)) %}
    {% endif %}
    {% if failed and (request.span or request.batch_days) and not request.sampled_by %}
        {% set advice = 'twice: the batches that were committed are kept. After the error is mended, ' %}
        {% if request.catches_up %}
            {% do log(advice ~ 'run the same command again.', info=true) %}
        {% else %}
            {% do log(advice ~ 'build the rest with:\n  ' ~ twice._resume_command(), info=true) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# A line for each reason why the run cannot say that nothing is left stale. #}
{% macro _reservations(results, ours, failed) %}
    {% set lines, incremental = [], [] %}
    {% for note in twice._shared('summary').values() if note.left %}
        {% do lines.append('  still stale: ' ~ note.left) %}
    {% endfor %}
    {% if failed %}
        {% do lines.append('  not finished: ' ~ failed | join(', ')) %}
    {% endif %}
    {% for result in results if result.status in ('fail', 'error', 'warn') and result.node.resource_type == 'test' %}
        {% if (graph.nodes[result.node.unique_id].get('test_metadata') or {}).get('namespace') == 'twice' %}
            {% do lines.append('  did not pass: ' ~ result.node.name) %}
        {% endif %}
    {% endfor %}
    {% if graph.nodes.values() | selectattr('config.materialized', 'eq', 'incremental') | list %}
        {% for result in ours %}
            {% for node in twice._ancestors(graph.nodes[result.node.unique_id])
                if node.config.get('materialized') == 'incremental' and node.name not in incremental %}
                {% do incremental.append(node.name) %}
                {% do lines.append('  cannot vouch for ' ~ node.name ~ ": it is one of dbt's incremental models") %}
            {% endfor %}
        {% endfor %}
    {% endif %}
    {% do return(lines) %}
{% endmacro %}


{% macro _log_what_was_mended(reservations) %}
    {% set notes, counts, parts = twice._shared('summary').values() | selectattr('built') | list, {}, [] %}
    {% for note in notes %}
        {% for why, count in note.built.items() %}
            {% do counts.update({why: counts.get(why, 0) + count}) %}
        {% endfor %}
    {% endfor %}
    {% for why, count in counts | dictsort %}
        {% do parts.append(twice._counted(count, why, why)) %}
    {% endfor %}
    {% set line = 'twice: built no window.' %}
    {% if counts %}
        {% set line = 'twice: built ' ~ twice._counted(counts.values() | sum, 'window', 'windows') ~ ' in '
            ~ twice._counted(notes | length, 'model', 'models') ~ ': ' ~ parts | join(', ') ~ '.' %}
    {% endif %}
    {% if not reservations %}
        {% set line = line ~ ' Nothing is left stale.' %}
    {% endif %}
    {% do log(([line] + reservations) | join('\n'), info=true) %}
{% endmacro %}


{# Leaves for the summary how many windows a model has built and why, and what it could not mend. #}
{% macro _note_for_summary(job, run, outcomes) %}
    {% if not job.request.resume or run.replaces %}
        {% do return(none) %}
    {% endif %}
    {% set note, outcomes = {'built': {}, 'left': none}, outcomes | rejectattr('window', 'in', run.takes) | list %}
    {% set words = {'early': 'built too early', 'table': 'in an altered table', 'code': 'with changed code',
        'zone': 'in another zone', 'earlier': 'after a changed window', 'input': 'with changed inputs'} %}
    {% for stretch in twice._stretches(job, run, twice._counted_spans(job, run, outcomes)) %}
        {% set why, count, grain = words.get(stretch.cause, stretch.cause), 1, job.settings.grain %}
        {% if job.settings.event_time %}
            {% set count = twice._grain_number(stretch.span[1], grain) - twice._grain_number(stretch.span[0], grain) %}
        {% endif %}
        {% if count > 0 %}
            {% do note.built.update({why: note.built.get(why, 0) + count}) %}
        {% endif %}
    {% endfor %}
    {% set waiting = run.pieces | selectattr('cause', 'eq', 'waiting') | list %}
    {% if outcomes and job.stored_checksum != job.sql_checksum %}
        {% do note.update(left=job.node.name
            ~ ', because a view that it reads has changed, and this run did not build it') %}
    {% elif waiting %}
        {% do note.update(left=job.node.name ~ ', because ' ~ waiting[0].reason) %}
    {% elif twice._is_stale_before_begin(job, run) %}
        {% do note.update(left=job.node.name ~ ', in its rows before `begin`. To leave them so, run: twice accept '
            ~ twice._select_option(job.node)) %}
    {% endif %}
    {% do twice._shared('summary').update({job.node.unique_id: note}) %}
{% endmacro %}


{# The windows that some batches were built for. #}
{% macro _counted_spans(job, run, outcomes) %}
    {% set spans = outcomes | map(attribute='counted') | sum(start=[]) %}
    {% if outcomes and not job.is_touched %}
        {% set spans = spans + run.old_days %}
    {% endif %}
    {% do return(twice._without_spans(twice._join_spans(spans), run.bridged or [])) %}
{% endmacro %}


{# No run builds there, so once `begin` has moved on, the rows before it no longer follow their inputs. #}
{% macro _is_stale_before_begin(job, run) %}
    {% set stale = job.settings.begin is not none and twice._overlaps([(twice._all_time()[0], twice._begin_of(job))],
        twice._spans_of(run.pieces | selectattr('state', 'eq', 'stale'))) %}
    {% do return(stale and twice._look_within(run.survey.own, stale).cells) %}
{% endmacro %}
