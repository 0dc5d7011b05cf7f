{#
    Which rows of each input a window reads. The trace starts from the window's own rows, and carries filters down
    through CTEs, subqueries and views for as long as the SQL shows that they hold. A filter says that only rows count
    whose `column` lies in the window, or up to `before` and `after` grains beside it.


    Returns one read for each place that names an input: the `node`, `kind`, `relation` and `columns` of _input, the
    `column` by which it is read (none if it is read whole), and the grains `before` and `after`. If the trace went on
    through an input, `via` is its id, and a read `is_shielded` if that keeps rows from run to run.
#}
{% macro _trace(node, grain, filters, ignored=none, is_in_production=false) %}
    {% set reads, seen = [], {} %}
    {% if ignored is none %}
        {% set ignored = twice._lineage(node).ignored %}
    {% endif %}
    {% for id, passed in twice._trace_node(node, filters, grain) if (id, passed) | string not in seen %}
        {% do seen.update({(id, passed) | string: true}) %}
        {% do reads.extend(twice._follow(twice._node(id), grain, passed, ignored, is_in_production)) %}
    {% endfor %}
    {% do return(reads) %}
{% endmacro %}


{# The reads of one node that the SQL names. A view in which the filters are lost is an input itself. #}
{% macro _follow(node, grain, filters, ignored, is_in_production=false) %}
    {% set known, kind, form = twice._kept('followed'), twice._input_kind(node), node.config.get('materialized') %}
    {% set key = (node.unique_id, grain, filters, ignored, is_in_production) | string %}
    {% if key in known %}
        {% do return(known[key]) %}
    {% endif %}
    {% set behind = [] %}
    {% if node.unique_id not in ignored and kind in (none, 'watched') and node.resource_type in ('model', 'snapshot') %}
        {% set behind = twice._trace(node, grain, filters * (form in ('view', 'table', 'ephemeral')), ignored,
            is_in_production or twice._is_deferred(node)) %}
    {% endif %}
    {% set direct = behind | rejectattr('via') | list %}
    {% set is_lost = form == 'view' and filters and not direct | selectattr('column') | list
        and 'unwatched' not in direct | map(attribute='kind') %}
    {% set reads = behind %}
    {% if kind or is_lost or (node.unique_id in ignored and form != 'ephemeral') %}
        {% set input = twice._input(node, is_in_production) %}
        {% set read = dict(input, via=none, **twice._narrowest(input, filters)) %}
        {% if node.unique_id in ignored %}
            {% set reads = [dict(read, kind='unwatched', is_ignored=true)] | selectattr('column') | list %}
        {% elif kind or read.column %}
            {% set reads = [read] %}
            {% for each in behind %}
                {% do reads.append(dict(each, via=each.via or node.unique_id,
                    is_shielded=each.is_shielded or form not in ('view', 'table'))) %}
            {% endfor %}
        {% endif %}
    {% endif %}
    {% do known.update({key: reads}) %}
    {% do return(reads) %}
{% endmacro %}


{# Pairs (id, filters) for what one node's SQL names. What it depends on and does not name, it reads whole. #}
{% macro _trace_node(node, filters, grain) %}
    {% set reference, found = twice._with_named_tables(node, grain), [] %}
    {% set arrivals = reference.calls | selectattr('by') | map(attribute='by') | list
        + twice._lookups(reference.calls) | map(attribute='relation') | list %}
    {% if reference.sql %}
        {% set blocks = twice._blocks(reference.sql) %}
        {# Only the times that the window macros wrote are bounds of the window. #}
        {% set query = {'blocks': blocks, 'grain': grain,
            'bounds': reference.calls | join(' ', attribute='sql') | replace(' ', '_')} %}
        {% set queue, seen = [(blocks | length - 1, filters, {})], {} %}
        {% for place, filters, ctes in queue if (filters | string) not in seen.setdefault(place, []) %}
            {% do seen[place].append(filters | string) %}
            {% for name, passed, scope in twice._trace_block(blocks[place], filters, ctes, query) %}
                {% if name in reference.words %}
                    {% do found.append((reference.words[name], passed)) %}
                {% elif name in scope %}
                    {% do queue.append((scope[name].place, [] if scope[name].is_opaque else passed,
                        scope[name].ctes)) %}
                {% elif name.startswith('@') %}
                    {% do queue.append((name[1:] | int, passed, scope)) %}
                {% endif %}
            {% endfor %}
        {% endfor %}
        {% set for_arrivals = twice._ctes_only_for_arrivals(blocks, arrivals) %}
        {% for block in blocks %}
            {% set is_traced = loop.index0 in seen or loop.index0 in for_arrivals %}
            {% for word in modules.re.findall('twice_input_\\w+', block) if not is_traced and word in reference.words %}
                {% do found.append((reference.words[word], [])) %}
            {% endfor %}
        {% endfor %}
    {% endif %}

    {% for id in ([node] + twice._ephemerals(node)) | sum(attribute='depends_on.nodes', start=[]) if twice._node(id) %}
        {% set parent = twice._node(id) %}
        {# twice.touched and twice.lookup say themselves what they read: see _declared_reads. #}
        {% do found.append((id, [])) if parent.config.get('materialized') != 'ephemeral'
            and id not in found | map('first') and not (arrivals and twice._is_only_for_arrivals(node, parent,
            arrivals)) %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}


{% macro _is_only_for_arrivals(node, parent, arrivals) %}
    {% do return(twice._relation_of(parent) | string in arrivals or (parent.unique_id not in node.depends_on.nodes
        and '__dbt__cte__' in arrivals | join)) %}
{% endmacro %}


{# The places of the ephemeral models that only twice.touched names. #}
{% macro _ctes_only_for_arrivals(blocks, arrivals) %}
    {% set text, places = blocks | join(' '), [] %}
    {% for name in arrivals | map('lower') if text.split().count(name) == 1 %}
        {% do places.extend(modules.re.findall(modules.re.escape(name) ~ ' as @(\\d+)', text) | map('int')) %}
    {% endfor %}
    {% do return(places) %}
{% endmacro %}
