{#
    Splits `span` into pieces, in order, each with a `start`, an `end`, and the `state` built, stale or missing.
    A batch records how far it saw each upstream model's batches, so staleness needs no clock.
#}
{% macro _window_states(job, table, span) %}
    {% set batches = twice._latest_batches(job, table, span) if table.last_batch else [] %}
    {% set changes = twice._upstream_changes(job, batches) if batches else [] %}

    {% set bounds = {}.fromkeys(span) %}
    {% for batch in batches %}
        {% for each in batch.windows + batch.replaced %}
            {% do bounds.update({}.fromkeys(each)) %}
        {% endfor %}
    {% endfor %}
    {% for change in changes %}
        {% do bounds.update({}.fromkeys(change.span)) %}
    {% endfor %}
    {% set bounds = bounds | sort %}
    {% set place = {} %}
    {% for bound in bounds %}
        {% do place.update({bound: loop.index0}) %}
    {% endfor %}

    {# Later batches paint over earlier ones. With twice.touched, a batch writes other days than it is run for. #}
    {% set run_by, written_by = {}, {} %}
    {% for batch in batches %}
        {% for painted, spans in [(run_by, batch.windows), (written_by, batch.replaced)] %}
            {% for start, end in spans %}
                {% do painted.update({}.fromkeys(bounds[place[start]:place[end]], batch)) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}

    {% set outdated = {} %}
    {% for change in changes %}
        {% for start in bounds[place[change.span[0]]:place[change.span[1]]] if start in run_by %}
            {# A run for a day that did not write it has seen no change to that day's rows. #}
            {% set unwritten = run_by[start] if change.span == twice._all_time() else {'seen': {}} %}
            {% set reader = run_by[start] if change.arrival else written_by.get(start, unwritten) %}
            {% do outdated.update({start: true}) if reader.seen.get(change.relation, 0) < change.batch_number %}
        {% endfor %}
    {% endfor %}

    {% set pieces = [] %}
    {% for start, end in zip(bounds[place[span[0]]:place[span[1]]], bounds[place[span[0]] + 1:]) %}
        {% set batch = run_by.get(start) %}
        {% do pieces.append({
            'start': start,
            'end': end,
            'state': 'missing' if not batch else 'built' if batch.is_current and start not in outdated else 'stale',
            'requested_end': batch.requested_end if batch else none,
        }) %}
    {% endfor %}
    {% do return(pieces) %}
{% endmacro %}


{# Upstream changes that some of `batches` have not seen, each with the `span` of this model's windows that read it. #}
{% macro _upstream_changes(job, batches) %}
    {% set grain = job.settings.grain %}
    {% set changes = [] %}
    {% for node, reads in twice._upstream_reads(job) if twice._has_bookkeeping(node.database) %}
        {% set name = twice._ledger_name(node) %}
        {% set seen = [] %}
        {% for batch in batches %}
            {% do seen.append(batch.seen.get(name, 0)) %}
        {% endfor %}
        {% set latest = {} %}
        {% for column, first, last, batch_number in twice._changes_since(node, seen | min) %}
            {% for read in reads %}
                {% if column is none or read.column is none %}
                    {% do latest.update({(twice._all_time(), false): batch_number}) %}
                {% elif first and column | lower == read.column | lower %}
                    {% set span = (twice._shift(first, grain, 0), twice._shift(last, grain, 1 + read.before)) %}
                    {% do latest.update({(span, read.get('arrival', false)): batch_number}) %}
                {% endif %}
            {% endfor %}
        {% endfor %}
        {% for (span, arrival), batch_number in latest.items() %}
            {% do changes.append({'relation': name, 'span': span, 'arrival': arrival, 'batch_number': batch_number}) %}
        {% endfor %}
    {% endfor %}
    {% do return(changes) %}
{% endmacro %}


{% macro _changes_since(node, batch_number) %}
    {% set changes %}
        select column_name, first_hour, last_hour, max(batch_number)
        from {{ twice._bookkeeping(node.database).changes }}
        where relation = {{ twice._literal(twice._ledger_name(node)) }} and batch_number > {{ batch_number }}
        group by 1, 2, 3
        order by 4
    {% endset %}
    {% do return(twice._query(changes)) %}
{% endmacro %}


{# The one state of a model that has no event_time. #}
{% macro _whole_table_state(job, table) %}
    {% if not table.last_batch %}
        {% do return('missing') %}
    {% endif %}
    {% set seen = fromjson(table.last_batch.upstream_batches) %}
    {% for node in job.upstream
        if twice._has_bookkeeping(node.database) and twice._changes_since(node, seen.get(twice._ledger_name(node), 0)) %}
        {% do return('stale') %}
    {% endfor %}
    {% do return('built' if table.last_batch.code_checksum == job.checksum else 'stale') %}
{% endmacro %}
