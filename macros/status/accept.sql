{#
    Counts the stale windows of some models as built, within the dates if there are any. `select` is a list of model
    names, or one text with spaces between them; without it, all idempotent models.
#}
{% macro accept(select=none) %}
    {% set ours = graph.nodes.values() | selectattr('config.materialized', 'eq', 'idempotent') | list %}
    {% set names, answers = select.split() if select is string else select, [] %}
    {% for name in names or [] if name not in ours | map(attribute='name') and name not in ours
        | map(attribute='unique_id') %}
        {% do twice._fail(none, "twice.accept got '" ~ name ~ "', which is not an idempotent model.",
            'Choose from: ' ~ ours | map(attribute='name') | sort | join(', ') ~ '.') %}
    {% endfor %}
    {% for node in twice._parents_first(ours) if names is none or node.name in names or node.unique_id in names %}
        {% do twice._prepare_ledger(node.database) %}
        {% set spans = twice._accept_model(node) %}
        {% do twice._say(node.name, 'accepted ' ~ twice._describe_spans(spans) if spans else 'nothing is stale') %}
    {% endfor %}
{% endmacro %}


{# Accepting an altered table makes its readers stale, so they come after it. #}
{% macro _parents_first(nodes, found=none) %}
    {% set found = {} if found is none else found %}
    {% for node in nodes if node.unique_id not in found %}
        {% do twice._parents_first(twice._ancestors(node) | selectattr('config.materialized', 'eq', 'idempotent')
            | list,
            found) %}
        {% do found.update({node.unique_id: node}) %}
    {% endfor %}
    {% do return(found.values() | list) %}
{% endmacro %}


{% macro _accept_model(node) %}
    {% set job = twice._job(node, is_writer=true) %}
    {% do twice._engine('begin')({'model': node.name, 'zone': job.request.zone}) %}
    {% set job = twice._inspect_as_built(job)[0] %}
    {# As in `twice status`, the dates in dbt_project.yml say what a run builds, and not which windows are meant. #}
    {% set dates = job.request.span if job.request.dates and not job.request.has_default_dates else none %}
    {% set job = dict(job, header='', request=dict(job.request, span=dates, resume=true)) %}
    {% set job = twice._look_before(dict(job, hooks_write_table=false)) %}
    {% set job = dict(job, hooks={'early': []}, stored_checksum=job.sql_checksum,
        hooks_write_table=twice._job(node).hooks_write_table) %}
    {% do twice._begin(job, is_first=true) %}
    {% set table = twice._checked_table(job, twice._inspect(job)) %}
    {% set spans = twice._acceptable_spans(job, table, dates) if not table.is_missing else [] %}

    {# The strategy is the last batch's, so that a merge still checks a table that it has never written. #}
    {% set last = table.last_batch or {'strategy': '', 'unique_key': [], 'requested_start': none,
        'requested_end': none} %}
    {% set steps = twice._record_changes(job, table, true, none) if table.alteration and spans else [] %}
    {% set plan = twice._vouched_for(job, table, twice._plan()) if spans else twice._plan() %}
    {% do steps.extend(plan.steps) %}
    {% for start, end in spans %}
        {% do steps.append(twice._record_batch(job, dict(table, next_batch=table.next_batch + loop.index0, last_batch=
            table.last_batch or {'table_id': local_md5(job.name ~ ' ' ~ table.next_batch), 'taken_over': true}), {
            'extent': 'accepted', 'started_at': twice._now(), 'strategy': last.strategy,
            'unique_key': tojson(last.unique_key),
            'window_start': start if job.settings.event_time else none,
            'window_end': end if job.settings.event_time else none,
            'replaced': none if job.settings.event_time else twice._spans_json([(start, end)]),
            'requested_start': none if job.has_windows else last.requested_start,
            'requested_end': none if job.has_windows else last.requested_end,
        }, plan)) %}
    {% endfor %}
    {% do steps.append({'kind': 'mark', 'table': job.relation, 'mark': 'built'}) if spans and not table.mark %}
    {% do twice._engine('write')(steps, none) %}
    {% do twice._engine('commit')() %}
    {% do return(spans) %}
{% endmacro %}


{# The stale windows and, in a table that was taken over, those that its inherited rows span. #}
{% macro _acceptable_spans(job, table, dates) %}
    {% set grain, time, spans = job.settings.grain, twice._stored_event_time(job, table), [] %}
    {% set inherited = [] %}
    {% if not table.last_batch or table.last_batch.taken_over %}
        {% set first, last = twice._query('select ' ~ twice._clamped_sql(twice._grain_sql('min(' ~ twice._quote(time)
            ~ ')',
            grain)) ~ ', ' ~ twice._clamped_sql(twice._grain_sql('max(' ~ twice._quote(time) ~ ')', grain)) ~ ' from '
            ~ table.relation)[0] if time else (none, none) %}
        {# Unless dates vouch for it, the window of the last row may be unfinished. #}
        {% do inherited.append(twice._widen(dates, grain) if dates else (first, last))
            if dates or (first and first < last) %}
    {% endif %}
    {% for piece in twice._window_states(job, table, twice._widen(dates or twice._all_time(), grain),
        {'pending': {}, 'selected': selected_resources}) %}
        {% if (piece.state == 'stale' and piece.cause != 'waiting') or (piece.is_old_day and not dates) %}
            {% do spans.append((piece.start, piece.end)) %}
        {% elif piece.state == 'missing' and time %}
            {% do spans.extend(twice._overlaps([(piece.start, piece.end)], inherited)) %}
        {% endif %}
    {% endfor %}
    {% do return(twice._join_spans(spans)) %}
{% endmacro %}
