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
