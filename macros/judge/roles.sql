{# The slices of the inputs, and those of the model's own table, which twice.previous makes an input too. #}
{% macro _judged_slices(job, table, survey) %}
    {% set own = {'series': survey.own.series, 'ageing': 'never', 'spare_days': 0, 'before': none, 'after': none} %}
    {% if own.series.column %}
        {% do own.update(before=0, after=0) %}
    {% endif %}
    {% set all = survey.slices + [dict(own, role='own'), dict(own, role='stored')] %}
    {% if job.is_ordered %}
        {% do all.append(dict(own, role='previous', before=none, after=-1)) %}
    {% endif %}
    {% for slice in survey.slices if twice._may_erode(job, survey.slices, slice) %}
        {% do all.append(dict(slice, role='eroding', before=none, after=0, needs_loss=false)) %}
    {% endfor %}
    {% set slices = [] %}
    {% for slice in all %}
        {% set origin = '' %}
        {% if slice.ageing == 'when refilled' %}
            {% set origin = twice._listed([twice._origin_of(slice, table, survey)]) %}
        {% endif %}
        {% do slices.append(dict(slice, place=loop.index0, token=twice._listed([slice.series.name]), origin=origin,
            casts_doubt=slice.ageing != 'never' and slice.before is none and twice._casts_doubt(job, all, slice))) %}
    {% endfor %}
    {% do return(slices) %}
{% endmacro %}


{#
    Whether a purge of a slice puts the windows after it in doubt. Beside an input that is read by date, a whole read is
    a dimension, unless it looks back over that same input.
#}
{% macro _casts_doubt(job, slices, slice) %}
    {% if slice.role == 'earlier' %}
        {% do return(slice.read.looks_back == 'for values') %}
    {% endif %}
    {% set dated = slices | selectattr('role', 'eq', 'read') | rejectattr('is_whole')
        | map(attribute='read.node.unique_id') | list %}
    {% do return(slice.role == 'read' and slice.after is none
        and (not dated or (slice.read.node.unique_id in dated and twice._sums_up(job, slice.read)))) %}
{% endmacro %}


{#
    Whether a purge of a slice can take rows from later windows too: a late payment loses its order, and a row that was
    updated late goes with the day on which it was created. A strategy that takes rows in kept windows asks by key.
#}
{% macro _may_erode(job, slices, slice) %}
    {% set read, settings = slice.read, job.settings %}
    {% if slice.ageing == 'never' or not slice.series.column %}
        {% do return(false) %}
    {% elif slice.role == 'behind' and slice.is_whole %}
        {% do return(twice._tells_age(slice.series.column) and not read.looks_back
            and slices | selectattr('role', 'eq', 'read') | rejectattr('is_whole') | list) %}
    {% endif %}
    {% if slice.role == 'read' and settings.key and not settings.strategy.in_kept_window and read.column
        and not twice._tells_age(read.column) %}
        {% for column in twice._times_among(read.columns) if twice._tells_age(column) %}
            {% do return(twice._is_row_wise(job.node, settings)) %}
        {% endfor %}
    {% endif %}
    {% do return(false) %}
{% endmacro %}


{# Whether the model's own values come from the earlier days of what it reads whole. #}
{% macro _sums_up(job, read) %}
    {% set times = twice._likely_times(job.node, {'name': job.settings.event_time or ''}, job.settings.grain) %}
    {% do return(twice._looks_back(job.node, job.settings.grain, times, [read]) == 'for values') %}
{% endmacro %}


{# An upstream table that something has emptied is not the one that any window read. #}
{% macro _origin_of(slice, table, survey) %}
    {% set node = slice.read.node %}
    {% set look = survey.inputs | selectattr('series.name', 'eq', slice.series.name) | first %}
    {% if not look.cells and twice._stored_format(node.database) and not twice._has_rows(slice.series.relation) %}
        {% set balance %}
            select sum(rows_inserted - rows_deleted) from {{ twice._ledger_tables(node.database).batches }}
            where relation = {{ twice._literal(twice._ledger_name(node)) }}
            group by table_id
            order by max(batch_number) desc
            limit 1
        {% endset %}
        {% if twice._query(balance) | map('first') | select('gt', 0) | list %}
            {% do return('emptied') %}
        {% endif %}
    {% endif %}
    {% do return(table.origins.get(node.unique_id, node.unique_id ~ ' 0')) %}
{% endmacro %}
