{#
    A slice says which cells of a `series` a window depends on: those from `before` grains earlier to `after` grains
    later, where none means all. Its `role` is:
    - read: the model reads those rows
    - arrival: twice.touched chooses days by them
    - behind: they only tell which windows are kept. They lie behind a table, or the trail of their days is lost.
      One that `needs_loss` keeps only a window that now reads fewer rows, and one that `needs_no_rows` only once it
      is empty
    - earlier: a table or a view looks back over them, so their purge changes its later days. The first of those is
      kept, and the others are in doubt
    Its `ageing` says when a loss of its first days is a purge: see lineage/ageing.sql.
#}
{% macro _slices(job) %}
    {% set inputs = twice._inputs_of(job) %}
    {% set traced = inputs.direct | selectattr('column') | list %}
    {% if traced | length < job.calls | selectattr('macro', 'eq', 'read') | list | length %}
        {% do twice._require_time_columns(job.node, job.calls) %}
    {% endif %}
    {% set slices, looked_up = [], [] %}
    {% for lookup in twice._lookups(job.calls) %}
        {% do looked_up.extend(twice._lookup_slices(job, lookup)) %}
    {% endfor %}
    {% for read in inputs.reads
        if read.columns and (not read.via or (read.ageing != 'never' and not read.is_shielded)) %}
        {% set column = read.column or twice._age_column(read, is_last_resort=not traced) %}
        {% set slice = {'read': read, 'role': 'read', 'ageing': read.ageing, 'before': none, 'after': none,
            'is_whole': not read.column, 'spare_days': 0,
            'series': twice._input_series(read, column, job.settings.grain, job.request.zone)} %}
        {% if read.column %}
            {% do slice.update(before=twice._grains_or_all(read.before), after=twice._grains_or_all(read.after),
                spare_days=twice._spare_days(job, read)) %}
        {% endif %}

        {% if read.arrival %}
            {# Arrivals that age out take rows with them only where the model reads that same input. #}
            {% if read.node.unique_id not in inputs.direct | map(attribute='node.unique_id') | list %}
                {% do slice.update(ageing='never') %}
            {% endif %}
            {% if not read.via %}
                {% do slices.append(dict(slice, role='arrival')) %}
            {% endif %}
        {% elif read.is_looked_up %}
            {# Only its counts are needed, to notice a purge. #}
            {% do slice.update(series=dict(slice.series, columns=[], name='the count of ' ~ slice.series.name)) %}
        {% elif not read.via %}
            {% do slices.append(slice) %}
        {% elif read.column %}
            {% do slices.append(dict(slice, role='behind')) %}
        {% endif %}
        {% if column and not (read.column or read.arrival) and read.ageing != 'never' %}
            {% set is_counted = not (read.is_looked_up and looked_up | selectattr('is_whole') | list) %}
            {% do slices.append(dict(slice, role='behind', before=0, needs_loss=read.shows_in_counts and is_counted)) %}
            {% if traced and read.is_latest_dump and column.name | lower not in (read.likely_times or []) %}
                {% do slices[-1].update(before=none, needs_no_rows=true) %}
            {% endif %}
            {% if read.looks_back %}
                {% do slices.append(dict(slice, role='earlier', after=0)) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% do return(slices + looked_up) %}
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


{# The looks, one for each series, that show what the windows in `spans` read. #}
{% macro _looks_for(job, slices, spans) %}
    {% set looks, all_time, grain = {}, twice._all_time(), job.settings.grain %}
    {% for slice in slices if slice.series.watch.by or slice.series.column %}
        {% set series, read = slice.series, [all_time] %}
        {% if series.watch.by and not slice.is_whole and spans != read %}
            {% set all = {none: twice._all_grains()} %}
            {% set read = twice._widen_all(spans, grain, all.get(slice.before, slice.before),
                all.get(slice.after, slice.after)) %}
        {% endif %}
        {% if slice.spare_days or (grain, series.unit) == ('hour', 'day') %}
            {% set read = twice._widen_all(read, 'day', slice.spare_days, slice.spare_days) %}
        {% endif %}
        {% if series.name in looks %}
            {% set series, read = looks[series.name].series, twice._join_spans(looks[series.name].spans + read) %}
        {% endif %}
        {% do looks.update({series.name: {'series': series, 'spans': spans and read}}) %}
    {% endfor %}
    {% do return(looks.values() | list) %}
{% endmacro %}


{#
    All that the judge needs to know of the database, for the windows in `span`: the `slices`, the looks at the
    `inputs` by the names of their series, and that at the model's `own` table, if it has one. Under a seal it also has
    what twice `left` there. A hook may fill an input, so a model looks for itself if it has a pre-hook, or if any hook
    names an input.
#}
{% macro _survey(job, table, span, slices) %}
    {% set wanted, survey = [], {'span': span, 'slices': slices, 'own': job.own_before_hooks or none} %}
    {% set is_shared = not (job.hooks.early or twice._is_named_in_hooks(slices | map(attribute='read'))) %}
    {% for look in twice._looks_for(job, slices, [span]) %}
        {% do wanted.append(dict(look, is_shared=is_shared)) %}
    {% endfor %}
    {% set count = wanted | length %}
    {% if not (table.is_missing or survey.own) %}
        {% do wanted.append({'series': twice._own_series(job, table), 'spans': [span]}) %}
        {% if table.last_batch and table.heads.seal %}
            {% do wanted.append(dict(wanted[-1], log=table.log)) %}
        {% endif %}
    {% endif %}
    {% set looks = twice._look(wanted, job.request.zone) %}
    {% do survey.update(dict(zip(['own', 'left'], looks[count:]))) %}
    {% do return(dict(survey, inputs=dict(zip(looks[:count] | map(attribute='series.name'), looks)))) %}
{% endmacro %}


{# What the windows in `spans` read of a survey's watched inputs. #}
{% macro _surveyed_for(job, survey, spans) %}
    {% set looks = [] %}
    {% for wanted in twice._looks_for(job, survey.slices, spans) if wanted.series.watch.by %}
        {% do looks.append(twice._look_within(survey.inputs[wanted.series.name], wanted.spans)) %}
    {% endfor %}
    {% do return(looks) %}
{% endmacro %}


{% macro _is_named_in_hooks(reads) %}
    {% set known = twice._shared('hooks') %}
    {% if 'words' not in known %}
        {% set codes = {} %}
        {% for node in graph.nodes.values() if node.config.get('pre-hook') or node.config.get('post-hook')
            or node.config.get('pre_hook') or node.config.get('post_hook') %}
            {% for hook in twice._hooks_of(node, 'pre') + twice._hooks_of(node, 'post') if hook.sql not in codes %}
                {% do codes.update({hook.sql: twice._code_reached(hook.sql, node.package_name)}) %}
            {% endfor %}
        {% endfor %}
        {% do known.update(words=modules.re.findall('\\w+', codes.values() | join(' ') | lower) | list) %}
    {% endif %}
    {% for read in reads if read.node.name | lower in known.words or read.relation.identifier | lower in known.words %}
        {% do return(true) %}
    {% endfor %}
    {% do return(false) %}
{% endmacro %}
