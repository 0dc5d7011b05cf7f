{#
    A node's reference SQL, with a word also for each table that it names without ref() or source(). Those count as
    sources. What stands after `from` or `join` and is no table, no CTE and no generator of rows is `unfollowed`.
#}
{% macro _with_named_tables(node, grain) %}
    {% set known, reference = twice._shared('sql with named tables'), twice._reference_sql(node, grain) %}
    {% set key = node.unique_id ~ reference.checksum %}
    {% if key in known %}
        {% do return(known[key]) %}
    {% endif %}
    {% set re, sql, name = modules.re, reference.sql or '', '(?:"[^"]+"|\\w+)' %}
    {% set ctes = re.findall('(?i)"?(\\w+)"? (?:\\( [^()]* \\) )?as (?:not )?(?:materialized )?\\(', sql)
        | map('lower') | list %}
    {# The first group passes over strings and quoted names, and over a `from` that begins no clause. #}
    {% set passed_over = "'[^']*'" ~ '|"[^"]*"'
        ~ '|\\b(?:distinct|(?:extract|substring|trim|overlay) \\( (?:[^()]|\\([^()]*\\))*?) ?from ' %}
    {# A join may stand in brackets. What begins a query or one of those functions is left for the next match. #}
    {% set leads_to_a_name = '(?:\\bfrom |\\bjoin |, )(?:\\( )*'
        ~ '(?!(?:select|with|values|from|table|(?:un)?pivot|describe) |(?:extract|substring|trim|overlay) \\()' %}
    {% set found = re.split('(?i)(' ~ passed_over ~ ')|(' ~ leads_to_a_name ~ ')((?:' ~ name ~ ' \\. ){0,2}' ~ name
        ~ "|(?<![,(] )'[^']*')", sql) | list %}
    {% set words, unfollowed, pieces = dict(reference.get('words', {})), [], [found[0]] %}
    {% for passed, keyword, written, rest in found[1:] | batch(4) %}
        {% set parts, is_clause = re.findall(name, written or '') | list, ',' not in (keyword or '') %}
        {% set plain, table = parts | map('trim', '"') | map('lower') | join('.'), none %}
        {% set is_call = rest.startswith(' (') %}
        {% if written and not written.startswith('twice_input_') and plain not in ctes + twice._not_tables() %}
            {% if not (is_call or written.startswith("'")) and (is_clause or parts | length > 1) %}
                {% set table = twice._named_table(parts, is_clause) %}
            {% endif %}
            {% if table %}
                {% set written = 'twice_input_' ~ local_md5(table.unique_id)[:12] %}
                {% do words.update({written: table.unique_id}) %}
            {% elif is_clause or (is_call and plain.startswith('read_')) %}
                {% do unfollowed.append(written.replace(' . ', '.')) %}
            {% endif %}
        {% endif %}
        {% do pieces.extend([passed, keyword, written, rest] | select) %}
    {% endfor %}
    {% do known.update({key: dict(reference, words=words, unfollowed=unfollowed, sql=reference.sql
        and pieces | join)}) %}
    {% do return(known[key]) %}
{% endmacro %}


{% macro _not_tables() %}
    {% do return(['twice_this', 'lateral', 'unnest', 'values', 'generate_series', 'range', 'json_each', 'jsonb_each',
        'json_array_elements', 'jsonb_array_elements', 'json_array_elements_text', 'jsonb_array_elements_text']) %}
{% endmacro %}


{# The table of a name in `parts`, as a node; or none. Only after `from` or `join` can three parts be no column. #}
{% macro _named_table(parts, is_clause) %}
    {% set names = [] %}
    {% for part in parts %}
        {% if part.startswith('"') and twice._traits().case_sensitive %}
            {% do names.append(part.strip('"')) %}
        {% else %}
            {% do names.append(part.strip('"') | lower) %}
        {% endif %}
    {% endfor %}
    {% set database = target.database %}
    {% if names | length == 3 and names[0] | lower != database | lower %}
        {% if not is_clause %}
            {% do return(none) %}
        {% endif %}
        {% set database = names[0] %}
    {% endif %}
    {% for schema in names[:-1][-1:] or [target.schema] + twice._traits().search_path
        if schema not in ('information_schema', 'pg_catalog') %}
        {% for row in twice._tables_in(database, schema)
            if row[1] == names[-1] or (row[1] | lower == names[-1] and not twice._traits().case_sensitive) %}
            {% set id = ['table', row[0], row[2], row[1]] | reject('eq', target.database) | join('.') %}
            {% do return(twice._shared('named tables').setdefault(id, {'unique_id': id, 'resource_type': 'source',
                'source_name': row[2], 'name': row[1], 'config': {}, 'depends_on': {'nodes': []},
                'named': api.Relation.create(row[0], row[2], row[1])})) %}
        {% endfor %}
    {% endfor %}
    {% do return(none) %}
{% endmacro %}


{# Before a dot there is more often an alias than a schema, and a list of the schemas spares a query for each. #}
{% macro _tables_in(database, schema) %}
    {% set known = twice._shared('catalog') %}
    {% do twice._kept('reading').update(has_begun=true) %}
    {% if database not in known %}
        {% do known.update({database: dbt.list_schemas(database) | map('first') | map('lower') | list}) %}
    {% endif %}
    {% if schema | lower in known[database] and (database, schema) not in known %}
        {% do known.update({(database, schema):
            dbt.list_relations_without_caching(api.Relation.create(database, schema)).rows | list}) %}
    {% endif %}
    {% do return(known.get((database, schema), [])) %}
{% endmacro %}
