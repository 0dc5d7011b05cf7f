{# What a batch records. The ledger's tables are only ever added to, so that writers of different models never meet. #}

{# The step that adds a row to twice_ledger. `entry` has the columns that say what was built. #}
{% macro _record_batch(job, table, entry, plan) %}
    {% set start, end = job.request.span or (none, none) %}
    {% set row = dict({
        'format_version': twice._format_version(),
        'relation': job.name,
        'batch_number': table.next_batch,
        'model': job.node.unique_id,
        'table_id': table.log.table_id,
        'taken_over': table.is_taken_over,
        'timezone': job.request.zone,
        'strategy': job.settings.strategy.name,
        'unique_key': tojson(job.settings.identity or job.settings.key),
        'rows_inserted': plan.inserted,
        'rows_updated': plan.updated,
        'rows_deleted': plan.deleted,
        'changed': plan.changed is not none,
        'code_checksum': twice._code_checksum(job.node, job.settings),
        'sql_checksum': job.stored_checksum,
        'invocation_id': invocation_id,
        'finished_at': twice._now(),
        'requested_start': twice._unless_unbounded(start),
        'requested_end': end,
    }, **entry) %}
    {% set statement -%}
insert into {{ job.ledger.batches }} ({{ twice._ledger_columns() | join(', ') }})
{{ twice._values_sql(twice._ledger_columns().items(), [row]) }}
    {%- endset %}
    {% set check -%}
from {{ job.ledger.batches }}
where relation = {{ twice._literal(job.name) }} and batch_number = {{ table.next_batch }}
    and invocation_id <> '{{ invocation_id }}'
    {%- endset %}
    {% do return({'kind': 'append', 'table': job.ledger.batches, 'sql': statement, 'check': check}) %}
{% endmacro %}


{#
    The rows of an entry that cover `spans` of windows. `kind` is built; touched, for days that twice.touched chose;
    taken and kept, for kept windows; or pending. A span is cut where windows had not ended at `read_at`, and where the
    run's dates `reached` no further.
#}
{% macro _covering_rows(job, table, slices, kind, spans, read_at, requested_end=none) %}
    {% set ended, now = twice._ended_before(job, read_at), twice._wall_clock(read_at, job.request.zone) %}
    {% set reached = [requested_end or now, now] | min %}
    {% set cuts = [twice._all_time()[0], ended, twice._shift(reached, job.settings.grain, 0), twice._all_time()[1]]
        | sort %}
    {% set rows = [] %}
    {% for start, end in twice._overlaps(spans, zip(cuts, cuts[1:]) | list) %}
        {% do rows.append({'kind': kind, 'starts_at': start, 'ends_at': end, 'code': job.stored_checksum,
            'timezone': job.request.zone, 'inputs': twice._listed(twice._counted_names(slices)
                + twice._uncounted_names(slices)),
            'origins': twice._listed(table.origins.values()), 'is_early': start >= ended, 'reached': reached}) %}
    {% endfor %}
    {% do return(rows) %}
{% endmacro %}


{% macro _counted_names(slices) %}
    {% do return(slices | selectattr('series.watch.by') | map(attribute='series.name') | unique(case_sensitive=true)
        | list) %}
{% endmacro %}


{% macro _uncounted_names(slices) %}
    {% set names = [] %}
    {% for slice in slices if not slice.series.watch.by %}
        {% do names.append(slice.series.name ~ ', not watched') %}
    {% endfor %}
    {% do return(names) %}
{% endmacro %}


{# The step that notes windows as kept, so that a stray row in their input does not reopen them. #}
{% macro _note_kept(table, spans, inputs=none) %}
    {% set rows = [] %}
    {% for start, end in spans %}
        {% do rows.append({'kind': 'kept', 'starts_at': start, 'ends_at': end, 'inputs': inputs}) %}
    {% endfor %}
    {% do return(twice._entry(table.log, rows, amends=true)) %}
{% endmacro %}


{# Windows before this time had ended at `instant`, and so had the grains that they read `after` them. #}
{% macro _ended_before(job, instant) %}
    {% if not job.has_windows %}
        {% do return(twice._all_time()[1]) %}
    {% endif %}
    {% do return(twice._shift(twice._wall_clock(instant, job.request.zone), job.settings.grain, 0 - job.reads_after)) %}
{% endmacro %}
