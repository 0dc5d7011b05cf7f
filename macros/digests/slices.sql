{#
    A slice says which cells of a `series` a window depends on: those from `before` grains earlier to `after` grains
    later, where none means all. Its `role` is:
    - read: the model reads those rows
    - arrival: twice.touched chooses days by them
    - behind: they only tell which windows are kept. They lie behind a table, or the trail of their days is lost.
      One that `needs_loss` keeps only a window that now reads fewer rows, and one that `needs_no_rows` only once it
      is empty
    - timeless: they lie behind a table and have no time, so any change to them may be a purge
    - earlier: a table or a view looks back over them, so their purge changes its later days. The first of those is
      kept, and the others are in doubt
    Its `ageing` says when a loss of its first days is a purge: see lineage/ageing.sql.
#}
{% macro _slices(job) %}
    {% set inputs = twice._inputs_of(job) %}
    {% set traced = inputs.direct | selectattr('column') | list %}
    {% if traced | length < job.calls | selectattr('macro', 'eq', 'read') | list | length %}
        {% do twice._require_time_columns(job.node, job.calls, inputs.unfollowed) %}
    {% endif %}
    {% set slices, looked_up = [], [] %}
    {% set has_derived_input = inputs.reads | selectattr('ageing', 'eq', 'with its sources') | list %}
    {% for lookup in twice._lookups(job.calls) %}
        {% do looked_up.extend(twice._lookup_slices(job, lookup)) %}
    {% endfor %}
    {% for read in inputs.reads
        if read.columns and (not read.via or (read.ageing != 'never' and not read.is_shielded)) %}
        {% set column = read.column or twice._age_column(read, is_last_resort=not traced) %}
        {% set slice = {'read': read, 'role': 'read', 'ageing': read.ageing, 'before': none, 'after': none,
            'is_whole': not read.column, 'spare_days': 0,
            'series': twice._input_series(read, column, job.settings.grain, job.request.zone)} %}
        {% if read.is_only_counted or (read.is_looked_up and column) %}
            {# Its counts show a purge. Any other change is ignored, or shown by the lookup's own slices. #}
            {% do slice.update(series=dict(slice.series, columns=[], name='the count of ' ~ slice.series.name)) %}
        {% endif %}
        {% if read.column %}
            {% do slice.update(spare_days=twice._spare_days(job, read), **twice._reach_of_read(job, read)) %}
        {% endif %}
        {% if read.arrival and read.node.unique_id not in inputs.direct | map(attribute='node.unique_id') | list %}
            {# Arrivals that age out take rows with them only where the model reads that same input. #}
            {% do slice.update(ageing='never') %}
        {% endif %}

        {% if read.arrival and not read.via %}
            {% do slices.append(dict(slice, role='arrival', needs_loss=column and twice._is_time_of_update(column))) %}
        {% elif not (read.is_looked_up or read.via) %}
            {% do slices.append(slice) %}
        {% elif read.column and not (read.arrival or read.is_looked_up) %}
            {% do slices.append(dict(slice, role='behind')) %}
        {% elif read.via and not column and read.ageing == 'always' and has_derived_input
            and not read.is_only_counted %}
            {% do slices.append(dict(slice, role='timeless')) %}
        {% endif %}
        {% if column and not (read.column or read.arrival) and read.ageing != 'never' %}
            {% do slices.extend(twice._slices_by_age(slice, column, traced, looked_up)) %}
        {% endif %}
    {% endfor %}
    {% do return(slices + looked_up) %}
{% endmacro %}


{# The slices that show a purge of an input that is read whole, by its `column`. #}
{% macro _slices_by_age(whole, column, traced, looked_up) %}
    {% set read = whole.read %}
    {% set needs_loss = read.shows_in_counts and not read.is_only_counted
        and not (read.is_looked_up and looked_up | selectattr('is_whole') | list) %}
    {% set slices = [dict(whole, role='behind', before=0, needs_loss=needs_loss)] %}
    {% if traced and read.is_latest_dump and column.name | lower not in (read.likely_times or []) %}
        {% do slices[0].update(before=none, needs_no_rows=true) %}
    {% endif %}
    {% if read.looks_back %}
        {% do slices.append(dict(whole, role='earlier', after=0)) %}
    {% endif %}
    {% do return(slices) %}
{% endmacro %}


{# Where the clocks go forward, twice.read takes in one more hour. #}
{% macro _reach_of_read(job, read) %}
    {% set spare = (job.settings.grain == 'hour' and job.request.zone != 'UTC') | int %}
    {% do return({'before': twice._grains_or_all(read.before and read.before + spare),
        'after': twice._grains_or_all(read.after and read.after + spare)}) %}
{% endmacro %}


{% macro _grains_or_all(grains) %}
    {% if grains > 100000 %}
        {% do return(none) %}
    {% endif %}
    {% do return(grains) %}
{% endmacro %}


{# A cast of an instant gives the day of the zone that it ran in, which in these two cases may not be ours. #}
{% macro _spare_days(job, read) %}
    {% set is_in_our_zone = not read.via and (twice._traits().casts_in_zone or job.request.zone == 'UTC') %}
    {% if read.is_cast and 'with time zone' in read.column.type | lower and not is_in_our_zone %}
        {% do return(1) %}
    {% endif %}
    {% do return(0) %}
{% endmacro %}
