{#
    A window may be right for its inputs while those are out of date themselves. It is then stale with the cause
    `waiting`, and rebuilding it would not help yet. Returns the pieces with those cut out of the built ones; each
    `waits_for` the ids of some inputs.

    `outlook.pending` has the windows that upstream models are about to rebuild, or ought to, by id. `outlook.selected`
    has the ids that the run in question builds, and is none if the question is only what is out of date.
#}
{% macro _with_waiting(job, pieces, outlook) %}
    {% set waits = [] %}
    {% for read in twice._inputs_of(job).reads if not read.is_only_counted %}
        {% for span, reason in twice._waits_of(job, read, outlook) %}
            {% do waits.append({'span': span, 'reason': reason, 'id': read.node.unique_id}) %}
        {% endfor %}
    {% endfor %}
    {% if job.is_ordered and not job.is_writer %}
        {% do waits.extend(twice._waits_in_order(pieces, waits)) %}
    {% endif %}
    {% do return(waits and twice._cut_by_waits(pieces, waits) or pieces) %}
{% endmacro %}


{% macro _cut_by_waits(pieces, waits) %}
    {% set cut = namespace(pieces=[]) %}
    {% for piece in pieces %}
        {% set ids = waits | selectattr('span.0', 'lt', piece.end) | selectattr('span.1', 'gt', piece.start)
            | map(attribute='id') | select | unique(case_sensitive=true) | list %}
        {% do cut.pieces.append(dict(piece, waits_for=ids)) %}
    {% endfor %}
    {% for reason in waits | map(attribute='reason') | unique(case_sensitive=true) %}
        {% set spans = twice._join_spans(waits | selectattr('reason', 'eq', reason) | map(attribute='span') | list) %}
        {% set cut.pieces = twice._relabelled(cut.pieces, ['built', 'open'], spans,
            {'state': 'stale', 'cause': 'waiting', 'reason': reason}) %}
    {% endfor %}
    {% do return(cut.pieces) %}
{% endmacro %}


{# Pairs of a span of windows and a reason. A run that has built the table between has its rows to go by. #}
{% macro _waits_of(job, read, outlook) %}
    {% set via, waits = read.via and twice._node(read.via), [] %}
    {% set is_selected = outlook.selected is none or read.via in outlook.selected %}
    {% set is_live = not via or via.config.materialized == 'view' %}
    {% if read.kind == 'model' and (is_live or is_selected) %}
        {% do waits.extend(twice._pending_waits(job, read, outlook.pending.get(read.node.unique_id))) %}
    {% elif read.kind == 'watched' and not job.is_writer %}
        {% set fault = twice._fault_of_build(job, read, outlook) %}
        {% if fault %}
            {% do waits.append((twice._all_time(), read.node.name ~ fault)) %}
        {% endif %}
    {% endif %}
    {% if is_live or is_selected == job.is_writer %}
        {% do return(waits) %}
    {% endif %}
    {% set build = twice._last_build(via) %}
    {% if read.kind == 'unwatched' and outlook.selected and not job.is_writer %}
        {% do waits.append((twice._all_time(),
            via.name ~ ' is built again from ' ~ twice._input_name(read.node) ~ ', which is not watched')) %}
    {% elif read.kind == 'unwatched' and build and build.reached %}
        {% set since = twice._ended_before(job, twice._in_utc(build.reached)) %}
        {% do waits.append(((since, twice._ended_before(job, twice._now())),
            via.name ~ ' was built before this had ended')) %}
    {% elif build and build.inputs %}
        {% for span in twice._changed_since_build(job, read, via, build) %}
            {% do waits.append((span, twice._input_name(read.node) ~ ' changed after ' ~ via.name ~ ' was built')) %}
        {% endfor %}
    {% endif %}
    {% do return(waits) %}
{% endmacro %}


{# Only a strategy that keeps to its windows says in advance which rows a rebuild may change. #}
{% macro _pending_waits(job, read, pending) %}
    {% set waits = [] %}
    {% if pending and read.column and (read.column.name, job.request.zone) == (pending.column, pending.zone) %}
        {% for span in pending.spans %}
            {% do waits.append((twice._windows_reading(job, read, span), read.node.name ~ pending.verb)) %}
        {% endfor %}
    {% elif pending and pending.spans %}
        {% do waits.append((twice._all_time(), read.node.name ~ pending.verb)) %}
    {% endif %}
    {% do return(waits) %}
{% endmacro %}


{% macro _windows_reading(job, read, span) %}
    {% set spare = twice._spare_days(job, read) %}
    {% if spare or read.column.kind == 'date' or read.via %}
        {% set span = twice._widen(span, 'day', spare, spare) %}
    {% endif %}
    {% do return(twice._widen(span, job.settings.grain, read.after, read.before)) %}
{% endmacro %}


{# With twice.previous, a window waits for all the earlier ones. #}
{% macro _waits_in_order(pieces, waits) %}
    {% set first = pieces | selectattr('is_run') | map(attribute='start') | first | default(twice._all_time()[1]) %}
    {% set starts = waits | map(attribute='span') | map('first') | list + pieces | selectattr('start', 'ge', first)
        | selectattr('state', 'in', ['stale', 'missing']) | map(attribute='start') | list %}
    {% if not starts %}
        {% do return([]) %}
    {% endif %}
    {% do return([{'span': (starts | min, twice._all_time()[1]), 'reason': 'an earlier window is stale or missing',
        'id': none}]) %}
{% endmacro %}
