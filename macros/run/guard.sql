{#
    A source may keep only its recent rows, and then the table is the last copy of the older ones. So a batch that twice
    chose stops before it would empty a stored day, unless an upstream model or twice.touched explains why. A window
    that the user asked for is emptied, with a warning.
#}
{% macro _guard(job, run, compiled, plan) %}
    {% do twice._guard_moves(job, run, plan) if plan.overwritten %}
    {% set lost = twice._lost_days(job, run, compiled, plan) %}
    {% do twice._stop_or_warn(job, run, lost) if lost %}
{% endmacro %}


{% macro _stop_or_warn(job, run, lost) %}
    {% set name, spans, what = job.node.name, twice._join_spans(lost | sort), twice._describe_lost(lost) %}
    {% if job.request.allows_loss or not run.pieces or not twice._without_spans(spans, run.asked) %}
        {% do return(twice._warn(name, 'emptying ' ~ what ~ ', for which the model returns no rows.')) %}
    {% endif %}
    {% set start, end = [spans[0][0], spans[-1][1]] | map('string') | map('replace', ' 00:00:00', '') %}
    {% do twice._fail(name,
        'rebuilding would lose ' ~ what ~ ', because its inputs no longer have those rows. Nothing of it was written.',
        'If the source keeps only recent rows, set meta.twice.frozen_before, as in: ' ~ end ~ '\n'
        ~ 'To keep the stored rows this once: twice accept --select ' ~ name ~ " --vars '{start_date: " ~ start
        ~ ', end_date: ' ~ end ~ "}'\n"
        ~ 'If the rows should go, run again with the var twice_allow_loss: true') %}
{% endmacro %}


{% macro _describe_lost(lost) %}
    {% do return('{} ({:,} stored {})'.format(twice._describe_spans(twice._join_spans(lost | sort)),
        lost.values() | sum, 'row' if lost.values() | sum == 1 else 'rows')) %}
{% endmacro %}


{# The stored rows that would be lost, by day. #}
{% macro _lost_days(job, run, compiled, plan) %}
    {% set scope = compiled.scope %}
    {% set purged = twice._purged_spans(run, compiled) if run.pieces and not job.request.allows_loss else [] %}
    {% set refills_its_one_day = job.settings.strategy.keeps_to_scope and plan.batch.size
        and scope[-1][1] <= twice._shift(scope[0][0], 'day', 1) %}
    {% do return(twice._count_lost(job, run, compiled, plan, purged)
        if job.settings.event_time and (purged or not refills_its_one_day) else {}) %}
{% endmacro %}


{# A month's total, or a rolling one, outlives the loss of one day of its source, and would only shrink. #}
{% macro _purged_spans(run, compiled) %}
    {% set purged = [] %}
    {% for piece in run.pieces %}
        {% for change in piece.missed if change.kind == 'purge' %}
            {# A row that is updated in place leaves the day on which it last arrived. #}
            {% do purged.extend(twice._without_spans([(piece.start, piece.end)],
                compiled.touched_spans if change.read.arrival else [])) %}
        {% endfor %}
    {% endfor %}
    {% do return(purged) %}
{% endmacro %}


{% macro _count_lost(job, run, compiled, plan, purged) %}
    {% set time, lost = job.settings.event_time, {} %}
    {% set stored = compiled.stored_days or (twice._rows_by_day(time, plan.removed) if plan.removed else {}) %}
    {% set returned = twice._rows_by_day(time, plan.batch.rows) if stored and plan.batch.size else {} %}
    {% for day in stored | reject('in', returned) | sort
        if not twice._is_explained_by_touch(job, compiled, day, returned) and not twice._is_explained(job, run, day) %}
        {% do lost.update({day: stored[day]}) %}
    {% endfor %}
    {% if not purged %}
        {% do return(lost) %}
    {% endif %}
    {% set in_purged = ' as changed where '
        ~ twice._in_spans_sql(twice._quote(time), twice._join_spans(purged), job.request.zone) %}
    {% if plan.overwritten %}
        {% do lost.update(twice._rows_by_day(time, '(select * from ' ~ plan.overwritten ~ in_purged
            ~ ' and not _twice_moves)')) %}
    {% endif %}
    {% for day in (twice._rows_by_day(time, '(select * from ' ~ plan.changed ~ in_purged ~ ')')
        if stored and plan.changed else []) if day in stored %}
        {% do lost.update({day: stored[day]}) %}
    {% endfor %}
    {% do return(lost) %}
{% endmacro %}


{# A pre-hook may delete the window itself, so its days are counted first. #}
{% macro _stored_days(job, table, scope) %}
    {% set time = twice._stored_event_time(job, table) %}
    {% do return(twice._rows_by_day(time, '(select * from ' ~ table.relation ~ ' where '
        ~ twice._in_spans_sql(twice._quote(time), scope, job.request.zone) ~ ')') if time and not table.is_missing
        else {}) %}
{% endmacro %}


{#
    An arrival may cancel a day's last row, or move it. But a touched week is rebuilt whole, so its other days count
    only if the input still has them, or is a model that guards its own history.
#}
{% macro _is_explained_by_touch(job, compiled, day, returned) %}
    {% if not compiled.touched_spans or twice._without_spans([day], compiled.touched_spans) %}
        {% do return(false) %}
    {% endif %}
    {% set kinds = twice._reads(job.node, job.settings) | selectattr('arrival') | map(attribute='kind') | unique
        | list %}
    {% do return(true) if kinds == ['model'] %}
    {# A week's total is stored on its first day, whichever days it came from. #}
    {% set grain = twice._widen(day, job.settings.grain) %}
    {% set span = day if twice._overlaps(returned | sort, [grain]) else grain %}
    {% for call in compiled.calls if call.macro == 'touched' %}
        {% do return(true) if twice._query(compiled.ephemerals ~ 'select 1 from ' ~ call.by ~ ' where '
            ~ twice._in_spans_sql(twice._touched_column(call), [span], job.request.zone) ~ ' limit 1') | length %}
    {% endfor %}
    {% do return(false) %}
{% endmacro %}


{#
    Upstream models guard their own history, so what they change by certain rows is reason enough, as long as no other
    input can have lost the day. An unwatched one always can, unless the upstream model has no rows there either.
#}
{% macro _is_explained(job, run, day) %}
    {% set missed = [] %}
    {% for piece in run.pieces if piece.start < day[1] and day[0] < piece.end %}
        {% do missed.extend(piece.missed | rejectattr('kind', 'eq', 'waiting')) %}
    {% endfor %}
    {% set by_rows = missed | selectattr('kind', 'eq', 'rows') | list %}
    {% set unwatched = twice._reads(job.node, job.settings) | selectattr('kind', 'eq', 'unwatched')
        | rejectattr('via') | list if by_rows %}
    {% if not by_rows or missed | selectattr('kind', 'in', ['purge', 'replaced']) | list %}
        {% do return(false) %}
    {% elif not unwatched and missed | rejectattr('read.column') | rejectattr('kind', 'eq', 'rows') | list == [] %}
        {% do return(true) %}
    {% endif %}
    {% for read in by_rows | map(attribute='read') if read.column %}
        {% do return(true) if not twice._has_rows(twice._relation_of(read.node) ~ ' where ' ~ twice._in_spans_sql(
            twice._quote(read.column.name), [twice._widen(day, job.settings.grain)], job.request.zone)) %}
    {% endfor %}
    {% do return(false) %}
{% endmacro %}
