{# Triples (name, filters, CTEs in scope) for the inputs, CTEs and subqueries that one block of SQL reads. #}
{% macro _trace_block(text, filters, ctes, query) %}
    {% set re, scope, found = modules.re, dict(ctes), [] %}
    {% set definition = '"?(\\w+)"? (#\\d+ )?as (?:not )?(?:materialized )?[@#](\\d+) (?:, )?' %}
    {% set header = re.search('^with (recursive )?((?:' ~ definition ~ ')+)', text) %}
    {% if header %}
        {% for name, columns, place, _ in (re.split(definition, header.group(2)) | list)[1:] | batch(4) %}
            {% set cte = {'place': place | int, 'ctes': dict(scope), 'is_opaque': header.group(1) or columns} %}
            {% if header.group(1) %}
                {% do cte.update(ctes=dict(scope, **{name: dict(cte)})) %}
            {% endif %}
            {% do scope.update({name: cte}) %}
        {% endfor %}
        {% set text = text.removeprefix(header.group()) %}
    {% endif %}

    {% set selects = re.split(' (?:union|intersect|except)(?: all| distinct)?(?: by name)? ', text) %}
    {% if selects | length > 1 %}
        {% set filters = [] %}
    {% endif %}
    {% for select in selects %}
        {% set parts, unknown, tables = twice._select_parts(select), select, select %}
        {% if parts %}
            {% set own = twice._filters_on_sources(parts, filters, query) %}
            {% for source in parts.sources if source.name %}
                {% set is_first, its = loop.first and parts.sources[0].name, [] %}
                {% for filter in own if filter.table == source.alias or (filter.table == '*' and is_first)
                    or (filter.table is none and not (' using ' in select
                        and twice._is_hidden(filter.column, source, parts, query))) %}
                    {% do its.append(dict(filter, table=none)) %}
                {% endfor %}
                {% do found.append((source.name, its, scope)) %}
            {% endfor %}
            {% set unknown = parts.rest ~ ' ' ~ parts.sources | map(attribute='rest') | join(' ') %}
            {% set tables = parts.sources | rejectattr('name') | map(attribute='rest') | join(' ') %}
        {% endif %}
        {# A word that is also a CTE's name counts as a read of it, unless it can only be a column or a qualifier. #}
        {% for name in re.findall('@\\d+|twice_input_\\w+', unknown) | list
            + re.findall('(\\w+)\\b(?!"? \\.)', tables) | select('in', scope) | list %}
            {% if name == select %}
                {% do found.append((name, filters, scope)) %}
            {% else %}
                {% do found.append((name, [], scope)) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}


{# After a join `using` a column, its bare name no longer means the column of that name in a later source. #}
{% macro _is_hidden(column, source, parts, query) %}
    {% set joined = [] %}
    {% for each in parts.sources[:parts.sources.index(source) + 1] if each.rest.startswith(' using #') %}
        {% if column in modules.re.findall('\\w+', query.blocks[each.rest.split()[1][1:] | int]) %}
            {% do joined.append(each) %}
        {% endif %}
    {% endfor %}
    {% do return(joined and source not in joined) %}
{% endmacro %}


{#
    The filters on a select's sources. A `where` that names the window says what the select reads. Without one, the
    filters on its result hold for the columns that they come from.
#}
{% macro _filters_on_sources(parts, filters, query) %}
    {% set grain, own, bounds = query.grain, [], [] %}
    {% for conjunct in twice._conjuncts(parts.where, query.blocks) if query.bounds %}
        {% set match = twice._matched("(.+) (>=?|<=?) timestamp '(\\d{4}-\\d\\d-\\d\\d_\\d\\d:00:00)'",
            conjunct) %}
        {% if match and match.group(3) in query.bounds %}
            {% do bounds.append(match.groups()) %}
        {% endif %}
    {% endfor %}
    {% for expression, sign, time in bounds %}
        {% set origin = twice._plain_column(expression, query.blocks, grain) %}
        {% set place = twice._grain_number(time.replace('_', ' '), grain)
            - twice._grain_number(twice._reference_window(grain)[0], grain) %}
        {% if origin and '>' in sign %}
            {% do own.append(dict(origin, before=0 - place, after=twice._all_grains())) %}
        {% elif origin %}
            {% do own.append(dict(origin, before=twice._all_grains(), after=place - {'<': 1, '<=': 0}[sign])) %}
        {% endif %}
    {% endfor %}

    {% set given = modules.re.findall('(\\w+|\\*)"? ,', parts.columns | join(' , ') ~ ' ,') | list %}
    {% for filter in filters if parts.separable and not bounds and filter.unless not in given %}
        {% for origin in [twice._origin(filter.column, parts, query)] if origin %}
            {% do own.append(dict(filter, table=origin.table, column=origin.column,
                is_cast=filter.is_cast or origin.is_cast, unless=origin.unless or ('*' in given and filter.unless))) %}
        {% endfor %}
    {% endfor %}
    {% do return(own) %}
{% endmacro %}


{#
    The plain column that a column of a select's result comes from, or none. A `table` of * is the first source. That
    holds `unless` a star before it gives the same name, which can be checked only if both are of one source.
#}
{% macro _origin(name, parts, query) %}
    {% set re, stars = modules.re, [] %}
    {% for item in parts.columns %}
        {% set match = twice._matched('(.*) as "?{0}"?|(?:"?\\w+"? \\. )?"?{0}"?(?: :: \\w+)?'.format(name), item) %}
        {% set star = twice._matched('(?:"?(\\w+)"? \\. )?\\*', item) %}
        {% if match %}
            {% set origin = twice._plain_column(match.group(1) or item, query.blocks, query.grain) %}
            {% if origin and parts.sources[1:] and stars | rejectattr('table', 'eq', origin.table) | list %}
                {% do return(none) %}
            {% elif origin and stars and origin.column != name %}
                {% do origin.update(unless=name) %}
            {% endif %}
            {% do return(origin) %}
        {% elif re.search('\\b' ~ name ~ '"?$|\\* \\w+ [#@]|^"?' ~ name ~ '"? :', item) %}
            {# An item that is not understood may give the name too, or be a star that replaces a column. #}
            {% do return(none) %}
        {% elif star %}
            {% do stars.append({'table': star.group(1) or '*', 'column': name, 'is_cast': false}) %}
        {% endif %}
    {% endfor %}
    {% do return(stars | first | default(none)) %}
{% endmacro %}
