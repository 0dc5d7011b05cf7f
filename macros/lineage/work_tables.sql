{#
    A work table is a source that the pre-hooks empty, and fill for the window. What it holds then says nothing of other
    days, so the tables that those hooks name stand in for it. Returns the `names` of work tables by their ids, and the
    ids of those `feeders` that the hooks name without ref() or source().
#}
{% macro _work_tables(job) %}
    {% set names, feeders, reference = {}, [], twice._with_named_tables(job.node, job.settings.grain) %}
    {% for id in twice._lineage(job.node).inputs + reference.words.values() | list %}
        {% set input = twice._node(id) %}
        {% if input.resource_type == 'source' and twice._is_work_table(job, input) %}
            {% do names.update({id: twice._input_name(input)}) %}
        {% endif %}
    {% endfor %}
    {% set code = twice._hook_code(job, job.hooks.late) %}
    {# A work table that does not exist yet is unfollowed. #}
    {% for written in modules.re.findall('(?i)\\b(?:from|join)\\s+((?:"?\\w+"?\\.){0,2}"?\\w+"?)', code)
        if names or reference.unfollowed %}
        {% set table = twice._named_table(written.split('.'), true) %}
        {% if table and not twice._is_work_table(job, table) %}
            {% do feeders.append(table.unique_id) %}
        {% endif %}
    {% endfor %}
    {# With nothing to stand in for it, a purge would go unnoticed. #}
    {% if not (feeders or twice._parents_in_hooks(job) | rejectattr('unique_id', 'in', names) | list) %}
        {% do return({'names': {}, 'feeders': []}) %}
    {% endif %}
    {% do return({'names': names, 'feeders': feeders}) %}
{% endmacro %}


{% macro _parents_in_hooks(job) %}
    {% set quoted = modules.re.findall('[\'"](\\w+)[\'"]', twice._hook_code(job, job.hooks.late)) %}
    {% do return(twice._named_parents(job.node) | selectattr('name', 'in', quoted | list) | list) %}
{% endmacro %}


{#
    A table of the same name in another schema, or a temporary one, is not this source. A schema that other Jinja gives
    may be its own, unless the hooks also name the source outright, or a model that reads it.
#}
{% macro _is_work_table(job, source) %}
    {% set re, hooks, relation, jinja = modules.re, job.hooks, twice._relation_of(source), '\\{\\{[^}]*\\}\\}' %}
    {% set late, name = twice._hook_code(job, hooks.late), re.escape(relation.identifier or '') %}
    {% set in_schema = '(?:(?:"?\\w+"?|' ~ jinja ~ ')\\.)?"?SCHEMA"?\\."?' ~ name ~ '\\b"?' %}
    {% set table = '(?:' ~ in_schema.replace('SCHEMA', re.escape(relation.schema or ''), 1)
        ~ '|\\{\\{\\s*source\\s*\\(\\W*' ~ re.escape(source.source_name) ~ '\\W+' ~ re.escape(source.name)
        ~ '[^\\w}]*\\}\\})' %}
    {% set read = twice._walk(twice._parents_in_hooks(job)) | map(attribute='unique_id') | list %}
    {% if not (re.search('(?i)' ~ table, late) or source.unique_id in read) %}
        {% set table = in_schema.replace('SCHEMA', '\\w*' ~ jinja ~ '\\w*', 1) %}
    {% endif %}
    {% set empties = '(?i)\\b(?:create\\s+(?:or\\s+replace\\s+)?(?:unlogged\\s+)?(?:table|view)|truncate(?:\\s+table)?)'
        ~ '\\s+' ~ table ~ '|\\bdelete\\s+from\\s+' ~ table ~ '\\s*;' %}
    {% do return(re.search('(?i)' ~ table, late)
        and re.search(empties, twice._hook_code(job, hooks.early + hooks.late))) %}
{% endmacro %}


{# With the schemas filled in that need no rendering. #}
{% macro _hook_code(job, hooks) %}
    {% set code = hooks | map(attribute='code') | join(';') ~ ';' %}
    {% set code = modules.re.split('\\{\\{\\s*target\\.schema\\s*\\}\\}', code) | join(target.schema) %}
    {% do return(modules.re.split('\\{\\{\\s*this\\.schema\\s*\\}\\}', code) | join(job.node.schema)) %}
{% endmacro %}
