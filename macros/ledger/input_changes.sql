{#
    What has changed in a model's inputs. Each change has the `span` of this model's windows that read it, a `reason`
    in words, and a `number` in the log of `source`; a batch has missed it if it saw only lower numbers. Its `kind` is:

    - rows: an upstream idempotent model changed certain rows
    - replaced: it may have changed any row, as when its table is made anew
    - purge: a day of a watched input has lost all its rows
    - other: any other change of the input
    - waiting: the input has not changed yet, but is out of date itself

    `outlook.pending` has the windows that upstream models are about to rebuild, or ought to, by id. `outlook.selected`
    has the ids that the run in question builds, and is none if the question is only what is out of date.
#}
{% macro _input_changes(job, batches, span, outlook) %}
    {% set changes, has_format_1 = [], batches | rejectattr('sql_checksum') | list %}
    {% set is_followed = twice._input_kinds(job.node) | reject('eq', 'unwatched') | list %}
    {% for read in (twice._reads(job.node, job.settings) if is_followed else []) %}
        {% set via = twice._node(read.via) if read.via %}
        {% set is_selected = outlook.selected is none or read.via in outlook.selected %}
        {% set build = twice._last_build(via) if via and via.config.materialized != 'view' %}
        {% set found = [] %}
        {% if read.kind == 'model' %}
            {% do found.extend(twice._pending_changes(job, read, outlook.pending.get(read.node.unique_id)))
                if not via or is_selected or via.config.materialized == 'view' %}
            {% do found.extend(twice._model_changes(job, read, batches, span)) if not via or has_format_1 %}
        {% elif read.kind == 'watched' %}
            {% do found.extend(twice._watched_changes(job, read, twice._series(read.node, read.column, job.request.zone,
                job.node.database), batches, span)) if not via %}
            {% do found.extend(twice._outdated_build(job, read, outlook)) if not job.is_writer %}
        {% elif outlook.selected and via and is_selected and twice._input_kind(via) == 'watched'
            and not job.is_writer %}
            {% do found.append(twice._waiting(twice._all_time(),
                via.name ~ ' is built again from ' ~ twice._input_name(read.node) ~ ', which is not watched')) %}
        {% endif %}
        {# A run that has just built the table between has its fingerprints, which say what came of these changes. #}
        {% if build and is_selected != job.is_writer %}
            {% do found.extend(twice._ended_since_build(job, via, build) if read.kind == 'unwatched'
                else twice._changes_not_built_in(job, read, via, build, span)) %}
        {% endif %}
        {% for change in found %}
            {% do changes.append(dict(change, read=read, is_for_format_1=true if via and change.kind != 'waiting'
                else false)) %}
        {% endfor %}
    {% endfor %}
    {% do return(twice._doubt_unrecorded(changes, outlook)) %}
{% endmacro %}


{% macro _least_seen(batches, source) %}
    {% set numbers = [] %}
    {% for batch in batches %}
        {% do numbers.append(batch.seen.get(source, 0)) %}
    {% endfor %}
    {% do return(numbers | min) %}
{% endmacro %}


{% macro _waiting(span, reason) %}
    {% do return({'kind': 'waiting', 'span': span, 'reason': reason}) %}
{% endmacro %}


{# A change of the input's rows in `span` of the column that it is read by. With no span, any row may have changed. #}
{% macro _change(job, read, span, source, number, kind) %}
    {% set name, grain = twice._input_name(read.node), job.settings.grain %}
    {% set change = {'kind': kind, 'source': source, 'number': number, 'span': twice._all_time(),
        'reason': name ~ (' lost all its rows of a day' if kind == 'purge' else ' changed')} %}
    {% if not read.column %}
        {% do change.update(reason=change.reason ~ ', and nothing shows which of its days a window reads. '
            ~ ('Declare meta.twice.watch: rows on ' ~ read.view ~ ', or read it' if read.view else 'Read it')
            ~ ' with twice.read, or list it in meta.twice.ignore_changes') %}
    {% elif span %}
        {# A cast of an instant gives the day of the zone that it ran in, which in these two cases may not be ours. #}
        {% set may_shift = read.is_cast and 'with time zone' in read.column.type | lower
            and (read.via or not (twice._traits().casts_in_zone or job.request.zone == 'UTC')) %}
        {# The table between is fingerprinted by day, so one hour's change will make its whole day stale. #}
        {% set span = twice._widen(span, 'day', 1, 1) if may_shift
            else twice._widen(span, 'day') if read.via else span %}
        {% do change.update(span=twice._widen(span, grain, read.after, read.before)) %}
    {% endif %}
    {% do return(change) %}
{% endmacro %}


{# The times of the read column that the windows in `span` read, with a day to spare for zones. #}
{% macro _span_read(job, read, span) %}
    {% do return(twice._widen(twice._widen(span, job.settings.grain, read.before, read.after), 'day', 2, 2)
        if read.column else twice._all_time()) %}
{% endmacro %}


{% macro _model_changes(job, read, batches, span) %}
    {% set node, name = read.node, twice._ledger_name(read.node) %}
    {% set changes = [{'kind': 'other', 'source': name ~ ' elsewhere', 'number': twice._other_writes(node),
        'span': twice._all_time(), 'reason': 'another target has written ' ~ node.name}]
        if twice._other_writes(node) else [] %}
    {% set is_instant = read.column and 'with time zone' in read.column.type | lower %}
    {% for is_any_row, first, last, zone, number in (twice._query(twice._model_changes_sql(read,
        twice._least_seen(batches, name), twice._span_read(job, read, span)))
        if twice._ledger_format(node.database) else []) %}
        {% set changed = (first, last + modules.datetime.timedelta(hours=1)) if first else none %}
        {% set changed = twice._span_in_zone(changed, zone, job.request.zone)
            if changed and is_instant and zone not in (none, job.request.zone) else changed %}
        {% do changes.append(twice._change(job, read, changed, name, number,
            'replaced' if is_any_row and twice._input_columns(node) | selectattr('kind', 'in', ['date', 'timestamp'])
            | list
            else 'rows')) %}
    {% endfor %}
    {% do return(changes) %}
{% endmacro %}


{% macro _model_changes_sql(read, since, span) -%}
{%- set ledger, name = twice._ledger_tables(read.node.database), twice._literal(twice._ledger_name(read.node)) -%}
{%- set no_time = 'cast(null as ' ~ twice._traits().wall_clock ~ ')' -%}
select column_name is null,
    {{ twice._clamped_sql('first_hour') if read.column else no_time }},
    {{ twice._clamped_sql('last_hour') if read.column else no_time }},
    timezone, max(changed.batch_number)
from {{ ledger.changes }} as changed
left join (
    select batch_number, timezone from {{ ledger.batches }} where relation = {{ name }} and batch_number > {{ since }}
) as batch on batch.batch_number = changed.batch_number
where relation = {{ name }} and changed.batch_number > {{ since }}
    {%- if read.column %}
    and (column_name is null or (lower(column_name) = {{ twice._literal(read.column.name | lower) }}
        and last_hour >= {{ twice._literal(span[0]) }} and first_hour < {{ twice._literal(span[1]) }}))
    {%- endif %}
group by 1, 2, 3, 4
{%- endmacro %}
