{# The text of the macros that some Jinja calls. dbt 2 shows none, so there such a call is `_is_opaque`. #}

{# A node's Jinja, with that of all the macros that it may call. #}
{% macro _node_code(node) %}
    {% set known = twice._shared('code') %}
    {% if node.unique_id not in known %}
        {% do known.update({node.unique_id: twice._code_reached(node.raw_code, node.package_name)}) %}
    {% endif %}
    {% do return(known[node.unique_id]) %}
{% endmacro %}


{# It goes by the names in the text, because dbt does not list a macro that is called only when `execute` is true. #}
{% macro _code_reached(text, package) %}
    {% set texts, seen = [text], {} %}
    {% for each in texts if not twice._is_dbt_2() %}
        {% for owner, name in modules.re.findall('(?:(\\w+)\\.)?(\\w+)\\s*\\(', each) if (owner, name) not in seen %}
            {% do seen.update({(owner, name): true}) %}
            {% set found = (context.get(owner or package) or {})[name] or (not owner and context.get(name)) %}
            {% set macro = found | default(none) | attr('macro') %}
            {% if macro and macro.package_name not in ('dbt', 'twice') and context.get(macro.package_name) is mapping %}
                {# The second part names the macros that this one dispatches to. #}
                {% do texts.append(macro.macro_sql ~ (macro.depends_on.macros + ['']) | join('( ')) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do return(modules.re.sub('(?s)\\{#.*?#\\}', '', texts | join('\n'))) %}
{% endmacro %}


{# Whether some Jinja calls a macro whose text cannot be read. #}
{% macro _is_opaque(text) %}
    {% if not twice._is_dbt_2() %}
        {% do return(false) %}
    {% endif %}
    {% set tags = modules.re.findall('(?s)\\{[{%].*?[%}]\\}', text) | join(' ') %}
    {% set code = modules.re.sub("'[^']*'" ~ '|"[^"]*"', '', tags) %}
    {% do return(modules.re.findall('(?<![\\w.])(?!twice\\.)([\\w.]+)\\(', code)
        | reject('in', ['config', 'ref', 'source', 'var', 'env_var', 'fromjson', 'range', 'dict']) | list
        | length > 0) %}
{% endmacro %}


{# The text of the project's and other packages' macros that these nodes call, directly or not, by macro id. #}
{% macro _macro_sources(nodes) %}
    {% set ids, sources = nodes | map(attribute='depends_on.macros') | sum(start=[]) | list, {} %}
    {% for id in ids if id not in sources and not twice._is_dbt_2() %}
        {% set _, package, name = id.split('.', 2) %}
        {% if package not in ('dbt', 'twice') and context.get(package) is mapping and context[package].get(name) %}
            {% do sources.update({id: context[package][name].macro.macro_sql}) %}
            {% do ids.extend(context[package][name].macro.depends_on.macros) %}
        {% endif %}
    {% endfor %}
    {% do return(sources) %}
{% endmacro %}
