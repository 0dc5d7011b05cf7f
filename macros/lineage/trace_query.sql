{# Pairs (id, filters) for what one node's SQL names. What it depends on and does not name, it reads whole. #}
{% macro _trace_node(node, filters, grain) %}
    {% set reference, found = twice._with_named_tables(node, grain), [] %}
    {# twice.touched and twice.lookup say themselves what they read: see _declared_reads. #}
    {% set declared = reference.calls | selectattr('by') | map(attribute='by') | list
        + twice._lookups(reference.calls) | map(attribute='relation') | list %}
    {% if reference.sql %}
        {% set blocks = twice._blocks(reference.sql) %}
        {# Only the times that the window macros wrote are bounds of the window. #}
        {% set query = {'blocks': blocks, 'grain': grain, 'words': reference.words, 'seen': {},
            'bounds': reference.calls | map(attribute='sql') | join(' ') | replace(' ', '_')} %}
        {% do found.extend(twice._trace_from(blocks | length - 1, filters, {}, query)) %}
        {% set traced = query.seen | list + twice._ctes_only_for_arrivals(blocks, declared) %}
        {% for place in range(blocks | length) if place not in traced %}
            {% for word in modules.re.findall('twice_input_\\w+', blocks[place]) if word in reference.words %}
                {% do found.append((reference.words[word], [])) %}
            {% endfor %}
        {% endfor %}
    {% endif %}

    {% set named = found | map('first') | list %}
    {% for parent in twice._named_parents(node) if parent.unique_id not in named
        and not (declared and twice._is_only_declared(node, parent, declared)) %}
        {% do found.append((parent.unique_id, [])) %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}


{# The same for the block at one place, and all the blocks that it reads. #}
{% macro _trace_from(place, filters, ctes, query) %}
    {% set seen, found = query.seen.setdefault(place, []), [] %}
    {% if filters in seen %}
        {% do return([]) %}
    {% endif %}
    {% do seen.append(filters) %}
    {% for name, passed, scope in twice._trace_block(query.blocks[place], filters, ctes, query) %}
        {% if name in query.words %}
            {% do found.append((query.words[name], passed)) %}
        {% elif name in scope and scope[name].is_opaque %}
            {% do found.extend(twice._trace_from(scope[name].place, [], scope[name].ctes, query)) %}
        {% elif name in scope %}
            {% do found.extend(twice._trace_from(scope[name].place, passed, scope[name].ctes, query)) %}
        {% elif name.startswith('@') %}
            {% do found.extend(twice._trace_from(name[1:] | int, passed, scope, query)) %}
        {% elif name not in twice._not_tables() %}
            {# Only here is a bare name known to be no column after a comma, and no CTE that is named like it. #}
            {% for table in [twice._named_table([name], true)] if table %}
                {% do found.append((table.unique_id, passed)) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}


{% macro _is_only_declared(node, parent, declared) %}
    {% do return(twice._relation_of(parent) | string in declared
        or (parent.unique_id not in node.depends_on.nodes and '__dbt__cte__' in declared | join)) %}
{% endmacro %}


{# The places of the ephemeral models that only twice.touched names. #}
{% macro _ctes_only_for_arrivals(blocks, arrivals) %}
    {% set text, places = blocks | join(' '), [] %}
    {% for name in arrivals | map('lower') if text.split().count(name) == 1 %}
        {% do places.extend(modules.re.findall(modules.re.escape(name) ~ ' as @(\\d+)', text) | map('int')) %}
    {% endfor %}
    {% do return(places) %}
{% endmacro %}
