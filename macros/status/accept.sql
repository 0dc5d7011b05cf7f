{#
    Counts the stale windows of some models as built, within the dates if there are any. `select` is a list of model
    names, or one text with spaces between them; without it, all idempotent models.
#}
{% macro accept(select=none) %}
    {% set ours = graph.nodes.values() | selectattr('config.materialized', 'eq', 'idempotent') | list %}
    {% set names, known = select, ours | map(attribute='name') | list + ours | map(attribute='unique_id') | list %}
    {% if select is string %}
        {% set names = select.split() %}
    {% endif %}
    {% for name in names or [] if name not in known %}
        {% do twice._fail(none, "twice.accept got '" ~ name ~ "', which is not an idempotent model.",
            'Choose from: ' ~ ours | map(attribute='name') | sort | join(', ') ~ '.') %}
    {% endfor %}
    {% for node in twice._parents_first(ours, {}) if names is none or node.name in names or node.unique_id in names %}
        {% do twice._prepare_ledger(node.database) %}
        {% set spans = twice._accept_model(node) %}
        {% if spans %}
            {% do twice._say(node.name, 'accepted ' ~ twice._describe_spans(spans)) %}
        {% else %}
            {% do twice._say(node.name, 'nothing is stale') %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Accepting an altered table makes its readers stale, so they come after it. #}
{% macro _parents_first(nodes, found) %}
    {% for node in nodes if node.unique_id not in found %}
        {% do twice._parents_first(twice._ancestors(node) | selectattr('config.materialized', 'eq', 'idempotent')
            | list, found) %}
        {% do found.update({node.unique_id: node}) %}
    {% endfor %}
    {% do return(found.values() | list) %}
{% endmacro %}


{% macro _accept_model(node) %}
    {% set job = twice._job(node, is_writer=true) %}
    {# The inputs are worked out once, and the hooks decide which are work tables. #}
    {% do twice._inputs_of(job) %}
    {% set job = dict(job, header='', hooks={'early': [], 'all': []}) %}
    {% do twice._end_reading() %}
    {% do twice._begin(job, is_first=true) %}
    {% set job, table = twice._inspect_as_built(job) %}
    {# As in `twice status`, the dates in dbt_project.yml say what a run builds, and not which windows are meant. #}
    {% set dates = none %}
    {% if job.request.dates and not job.request.has_default_dates %}
        {% set dates = job.request.span %}
    {% endif %}
    {% set job = dict(job, stored_checksum=job.sql_checksum,
        request=dict(job.request, span=dates, allows_loss=false)) %}
    {% set spans = {'built': [], 'kept': [], 'erased': []} %}
    {% if not table.is_missing %}
        {% set run = twice._judged_for_run(job, table, twice._all_time()) %}
        {% set run = twice._with_ignored_purges(run, dates and [twice._widen(dates, job.settings.grain)]) %}
        {% set spans = twice._acceptable_spans(job, table, run, dates) %}
        {% do twice._engine('write')(twice._accepting_steps(job, table, run, spans)) %}
    {% endif %}
    {% do twice._engine('commit')() %}
    {% do return(twice._join_spans(spans.built + spans.kept + spans.erased)) %}
{% endmacro %}


{#
    The stale windows and, in a table that was taken over, those that its inherited rows span, to be called `built`.
    One whose input has lost a day is `kept` instead, so that a later change does not take its rows after all. Kept
    and frozen windows stay so, but what was `erased` or edited in them is no longer missed.
#}
{% macro _acceptable_spans(job, table, run, dates) %}
    {% set grain, stored = job.settings.grain, twice._timed_cells(run.survey.own.cells) %}
    {% set within, inherited = [twice._widen(dates or twice._all_time(), grain)], [] %}
    {% if table.is_taken_over and dates %}
        {% set inherited = within %}
    {% elif table.is_taken_over and stored %}
        {# Unless dates vouch for it, the window of the last row may be unfinished. #}
        {% set inherited = [(twice._shift(stored[0][:19], grain, 0),
            twice._shift(stored[-1][:19], grain, 0))] %}
    {% endif %}
    {% set spans = [] %}
    {% for piece in run.pieces %}
        {% if piece.state == 'stale' or (twice._is_stale_old_day(piece) and not dates) %}
            {% do spans.append((piece.start, piece.end)) %}
        {% elif piece.state == 'missing' and run.survey.own.series.column %}
            {% do spans.extend(twice._overlaps([(piece.start, piece.end)], inherited)) %}
        {% endif %}
    {% endfor %}
    {% set spans = twice._overlaps(twice._join_spans(spans), within) %}
    {% set doubtful = [] %}
    {% set beyond_counts = twice._spans_of(run.pieces | selectattr('is_altered') | rejectattr('is_uncounted')) %}
    {% if job.last_write_wins %}
        {% set spans = twice._with_later_pieces(spans, run.pieces | selectattr('state', 'in', ['built', 'open'])) %}
    {% elif job.settings.event_time %}
        {% for doubt in twice._doubts(job, table, run) %}
            {% set lost = doubt.is_wide and twice._rows_in_doubt(job, table, run, doubt.spans) %}
            {% if lost is mapping %}
                {% do doubtful.extend(lost) %}
            {% else %}
                {% do doubtful.extend(doubt.spans) %}
            {% endif %}
            {% if doubt.is_beyond_counts %}
                {% do beyond_counts.extend(doubt.spans) %}
            {% endif %}
        {% endfor %}
    {% endif %}
    {% set kept = twice._overlaps(spans, twice._join_spans(doubtful)) %}
    {% set erased = run.pieces | selectattr('state', 'in', ['kept', 'frozen']) | selectattr('is_altered') %}
    {% do return({'built': twice._without_spans(spans, kept), 'kept': kept,
        'beyond_counts': twice._overlaps(kept, twice._join_spans(beyond_counts)),
        'erased': twice._overlaps(twice._spans_of(erased), within)}) %}
{% endmacro %}


{% macro _accepting_steps(job, table, run, spans) %}
    {% set steps, has_time = [], job.settings.event_time %}
    {% set kept = spans.kept + twice._kept_for_good(run.pieces | selectattr('is_kept') | rejectattr('is_noted')
        | list) %}
    {# No counts could say when an input has the rows again of which these were built. #}
    {% for start, end in spans.beyond_counts %}
        {% do steps.append(twice._entry(table.log, [{'kind': 'built', 'starts_at': start, 'ends_at': end}])) %}
    {% endfor %}
    {% if kept %}
        {% do steps.append(twice._note_kept(table, twice._join_spans(kept))) %}
    {% endif %}
    {% if spans.erased %}
        {% do steps.append(twice._entry(table.log, [], [twice._look_within(run.survey.own, spans.erased)],
            amends=true)) %}
    {% endif %}
    {% if not spans.built %}
        {% do return(steps) %}
    {% endif %}
    {% set rows = twice._covering_rows(job, table, run.survey.slices, 'built', spans.built, twice._now()) %}
    {% if table.heads.failed_before %}
        {% do rows.append({'kind': 'passed', 'code': job.sql_checksum}) %}
    {% endif %}
    {% set looks, own_spans = twice._surveyed_for(job, run.survey, spans.built), [twice._all_time()] %}
    {% if has_time %}
        {% set own_spans = spans.built %}
    {% endif %}
    {% do steps.append(twice._entry(table.log, rows, looks + [twice._look_within(run.survey.own, own_spans)])) %}

    {# The strategy is the last batch's, so that a merge still checks a table that it has never written. #}
    {% set last = table.last_batch or {'strategy': '', 'unique_key': [], 'requested_start': none,
        'requested_end': none} %}
    {% for start, end in spans.built %}
        {% set entry = {'extent': 'accepted', 'started_at': twice._now(), 'strategy': last.strategy,
            'unique_key': tojson(last.unique_key), 'requested_start': none, 'requested_end': none} %}
        {% if has_time %}
            {% do entry.update(window_start=start, window_end=end) %}
        {% elif job.has_windows %}
            {% do entry.update(replaced=twice._spans_json([(start, end)])) %}
        {% else %}
            {% do entry.update(requested_start=last.requested_start, requested_end=last.requested_end) %}
        {% endif %}
        {% do steps.append(twice._record_batch(job, dict(table, next_batch=table.next_batch + loop.index0), entry,
            twice._plan())) %}
    {% endfor %}
    {% if not table.mark %}
        {% do steps.append({'kind': 'mark', 'table': job.relation, 'mark': 'built'}) %}
    {% endif %}
    {% do return(steps) %}
{% endmacro %}
