{#
    On most nights nothing old has changed, and the judge's query would cost more than the batch. So a batch that
    leaves every window built adds a seal to its entry: a checksum of all that the verdict rests on. While that is the
    same, and no other window has been recorded, the verdict stands. Anything else goes to the judge.
#}

{# The row that seals an entry with these `rows`, in a list; or an empty one. #}
{% macro _seal_rows(job, table, survey, pieces, rows) %}
    {% if not (rows and twice._can_be_sealed(job, survey)) or job.stored_checksum != job.sql_checksum
        or rows | selectattr('is_early') | list or rows | selectattr('kind', 'eq', 'taken') | list %}
        {% do return([]) %}
    {% endif %}
    {% set written = twice._join_spans(zip(rows | map(attribute='starts_at'), rows | map(attribute='ends_at'))
        | list) %}
    {% set built, unsettled = written | list, [] %}
    {% for piece in pieces %}
        {% if piece.is_kept or piece.is_noted or piece.starved_by or (piece.is_pending and piece.state == 'built') %}
            {% do return([]) %}
        {% elif piece.state == 'built' %}
            {% do built.append((piece.start, piece.end)) %}
        {% elif piece.is_run or piece.is_written or piece.has_rows or piece.is_altered %}
            {% do unsettled.append((piece.start, piece.end)) %}
        {% endif %}
    {% endfor %}
    {% set built = twice._join_spans(built) %}
    {% if built | length > 1 or twice._without_spans(unsettled, written) %}
        {% do return([]) %}
    {% endif %}
    {% do return([{'kind': 'seal', 'starts_at': built[0][0], 'ends_at': built[0][1],
        'row_count': (table.heads.records or 0) | int + rows | length,
        'code': twice._seal_checksum(job, table, survey, built[0])}]) %}
{% endmacro %}


{# The pieces of a model whose seal holds, or none. #}
{% macro _sealed_pieces(job, table, survey) %}
    {% set heads, earliest, latest = table.heads, twice._all_time()[0], twice._all_time()[1] %}
    {% if not (survey.left and twice._can_be_sealed(job, survey)) or (heads.failed_before and not heads.has_passed) %}
        {% do return(none) %}
    {% endif %}
    {% set start, end, stored = heads.sealed_from, heads.sealed_until, survey.own.cells %}
    {% if twice._total_of(stored) != twice._total_of(survey.left.cells)
        or (survey.own.series.column and twice._look_within(survey.own, [(start, end)]).cells != stored)
        or heads.seal != twice._seal_checksum(job, table, survey, (start, end)) %}
        {% do return(none) %}
    {% endif %}
    {% set pieces = [
        {'start': earliest, 'end': start, 'state': 'missing', 'cause': none},
        {'start': start, 'end': end, 'state': 'built', 'cause': none, 'reason': none, 'is_run': true,
            'is_written': true, 'has_ended': true, 'has_rows': stored | length > 0},
        {'start': end, 'end': latest, 'state': 'missing', 'cause': none},
    ] %}
    {% do return(pieces | rejectattr('end', 'eq', earliest) | rejectattr('start', 'eq', latest) | list) %}
{% endmacro %}


{# Whether the survey shows all that a verdict can rest on. #}
{% macro _can_be_sealed(job, survey) %}
    {% do return(survey.span == twice._all_time() and survey.slices
        and not survey.slices | rejectattr('series.watch.by') | list and not twice._inputs_of(job).unfollowed
        and not (job.is_touched or job.is_ordered or job.last_write_wins or job.hooks_write_table)
        and job.settings.frozen_before is none) %}
{% endmacro %}


{% macro _seal_checksum(job, table, survey, span) %}
    {% set parts = [table.log.table_id, job.sql_checksum, job.request.zone, table.origins.values() | sort | join] %}
    {% for slice in survey.slices %}
        {% do parts.append([slice.series.name, slice.role, slice.ageing, slice.before, slice.after] | join(' ')) %}
    {% endfor %}
    {% for look in twice._surveyed_for(job, survey, [(twice._all_time()[0], span[1])]) %}
        {% do parts.append(look.cells | join(';')) %}
    {% endfor %}
    {% do return(local_md5(parts | join('\n'))) %}
{% endmacro %}


{# The sum of the hashes of some cells. Each row's hash includes its time, so this says where the rows lie too. #}
{% macro _total_of(cells) %}
    {% do return(modules.re.findall('(?m)^[^|]*\\|[^|]*\\|([^|]*)', cells | join('\n')) | map('int') | sum) %}
{% endmacro %}
