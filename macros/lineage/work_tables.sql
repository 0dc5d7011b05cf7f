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
    {% set code = twice._with_schemas(job.node, job.hooks.late) %}
    {# A work table that does not exist yet is unfollowed. #}
    {% for written in modules.re.findall('(?i)\\b(?:from|join)\\s+((?:"?\\w+"?\\.){0,2}"?\\w+"?)', code)
        if names or reference.unfollowed %}
        {% set table = twice._named_table(written.split('.'), true) %}
        {% if table and not twice._is_work_table(job, table) %}
            {% do feeders.append(table.unique_id) %}
        {% endif %}
    {% endfor %}
    {# With nothing to stand in for it, a purge would go unnoticed. #}
    {% if not (feeders or twice._named_parents(job.node) | rejectattr('unique_id', 'in', names)
        | selectattr('name', 'in', modules.re.findall('[\'"](\\w+)[\'"]', code) | list) | list) %}
        {% do return({'names': {}, 'feeders': []}) %}
    {% endif %}
    {% do return({'names': names, 'feeders': feeders}) %}
{% endmacro %}


{# A table of the same name in another schema, or a temporary one, is not this source. #}
{% macro _is_work_table(job, source) %}
    {% set re, relation = modules.re, twice._relation_of(source) %}
    {% set table = '(?:(?:"?\\w+"?\\.)?(?<!\\w)"?' ~ re.escape(relation.schema or '') ~ '"?\\."?'
        ~ re.escape(relation.identifier or '') ~ '\\b"?|\\{\\{\\s*source\\s*\\(\\W*' ~ re.escape(source.source_name)
        ~ '\\W+' ~ re.escape(source.name) ~ '[^\\w}]*\\}\\})' %}
    {% set empties = '(?i)\\b(?:create\\s+(?:or\\s+replace\\s+)?(?:unlogged\\s+)?(?:table|view)|truncate(?:\\s+table)?)'
        ~ '\\s+' ~ table ~ '|\\bdelete\\s+from\\s+' ~ table ~ '\\s*;' %}
    {% do return(re.search('(?i)' ~ table, twice._with_schemas(job.node, job.hooks.late))
        and re.search(empties, twice._with_schemas(job.node, job.hooks.early + job.hooks.late) ~ ';')) %}
{% endmacro %}


{# The code of some hooks, with the schemas filled in that `target`, `this` or a var gives. #}
{% macro _with_schemas(node, hooks) %}
    {% set value, parts = '(?:target|this)\\.\\w+|(?:env_)?var\\s*\\(\\s*[\'"][^{}]*', [] %}
    {% set schema = '(\\{\\{\\s*(?:' ~ value ~ ')\\s*\\}\\})(?=\\w*"?\\.)' %}
    {% for code_and_schema in modules.re.split(schema, hooks | map(attribute='code') | join(';')) | batch(2) %}
        {% do parts.append(code_and_schema[0]) %}
        {% for jinja in code_and_schema[1:] %}
            {% do parts.append(twice._render_as(dict(node, raw_code=jinja), {}, {}, [])) %}
        {% endfor %}
    {% endfor %}
    {% do return(parts | join) %}
{% endmacro %}
