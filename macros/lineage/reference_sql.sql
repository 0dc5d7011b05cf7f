{#
    A node's SQL with all that differs from run to run held still: compiled for one fixed window, at one fixed time,
    without comments or spacing, and with a word in place of each input's name. Its checksum tells whether the code is
    the same, and trace.sql reads from it which rows a window needs.

    Returns the `sql` (none if the Jinja fails that way), the `checksum`, the input ids by their `words`, the `calls` of
    window macros, and the `vars` that it read.
#}
{% macro _reference_sql(node, grain='day') %}
    {% set known = twice._shared('reference sql') %}
    {% if node.unique_id not in known %}
        {% set start = twice._reference_window(grain)[0] %}
        {% set compiled = twice._try_to_compile(node, twice._window([twice._reference_window(grain)], grain, 'UTC'),
            twice._reference_dates(node, start), {
                'run_started_at': modules.pytz.utc.localize(start),
                'invocation_id': '00000000-0000-0000-0000-000000000000',
                'statement': twice._reading_statement,
                'log': twice._nothing,
                'print': twice._nothing,
            }) if node.get('language') == 'sql' %}
        {% do known.update({node.unique_id: twice._held_still(node, compiled) if compiled
            else {'sql': none, 'checksum': twice._fallback_checksum(node), 'calls': [], 'vars': []}}) %}
    {% endif %}
    {% do return(known[node.unique_id]) %}
{% endmacro %}


{# It begins a year, a month and a week, and is unlikely to stand in anybody's SQL. #}
{% macro _reference_window(grain) %}
    {% set start = modules.datetime.datetime(2046, 1, 1) %}
    {% do return((start, twice._shift(start, grain, 1))) %}
{% endmacro %}


{# The date vars are the window's bounds too, unless dbt_project.yml gives them: they may be constants of its own. #}
{% macro _reference_dates(node, start) %}
    {% set defaults, dates = twice._project_vars(node.package_name), {} %}
    {% for name in twice._date_var_names() + twice._date_var_names('twice_') %}
        {% set date = start.date() + modules.datetime.timedelta(days=1 if 'end' in name else 0) %}
        {% do dates.update({name: defaults.get(name) or (date if adapter.config.cli_vars.get(name, '') is not string
            else date | string)}) %}
    {% endfor %}
    {% do return(dates) %}
{% endmacro %}


{# Looking at the code must write nothing, so a statement that is not a query ends the attempt. #}
{% macro _reading_statement(name=none, fetch_result=false, auto_begin=true, language='sql') %}
    {%- set sql = caller() -%}
    {%- set code = twice._sql_pieces(sql)[::2] | join(' ') | lower -%}
    {%- if not modules.re.match('[\\s(]*(select|with|from|values|show|describe)\\b', code)
        or modules.re.search('\\b(insert|update|delete|merge|into|nextval)\\b|;\\s*\\w', code) -%}
        {%- do exceptions.raise_compiler_error('This statement may write.') -%}
    {%- endif -%}
    {%- call dbt.statement(name, fetch_result, auto_begin, language) %}{{ sql }}{% endcall -%}
{% endmacro %}


{% macro _held_still(node, compiled) %}
    {% set text, words = namespace(sql=compiled.sql), {} %}
    {# A lookup declares what it reads, so the trace has nothing to follow in it. #}
    {% for call in twice._lookups(compiled.calls) %}
        {% set text.sql = text.sql.replace(call.sql, '(select ' ~ twice._literal([call.relation, call.matching,
            tojson([call.key, call.columns, call.matched_by])] | join(' | ')) ~ ')') %}
    {% endfor %}
    {# Python's clock cannot be held still, so what it wrote is: a time of day on the present date. #}
    {% if modules.re.search('\\.(now|utcnow|today)\\s*\\(', twice._node_code(node)) %}
        {% set dates = [twice._now().date(), modules.datetime.date.today()] | join('|') %}
        {% set text.sql = modules.re.sub('(' ~ dates ~ ')[ T][\\d:.+-]+', '2046-01-01 00:00:00', text.sql) %}
    {% endif %}
    {% for id in ([node] + twice._ephemerals(node)) | sum(attribute='depends_on.nodes', start=[]) | unique(true)
        if twice._node(id) and twice._node(id).config.get('materialized') != 'ephemeral' %}
        {% set parent = twice._node(id) %}
        {# A model is the same model in any schema, but a source that points at another table is other code. #}
        {% set word = 'twice_input_' ~ local_md5(id ~ (parent.schema ~ '.' ~ parent.identifier
            if parent.resource_type == 'source' else ''))[:12] %}
        {% do words.update({word: id}) %}
        {% set text.sql = modules.re.sub('(?i)' ~ twice._relation_pattern(twice._relation_of(parent)), word,
            text.sql) %}
    {% endfor %}
    {% set sql = twice._plain_sql(modules.re.sub('(?i)' ~ twice._relation_pattern(api.Relation.create(node.database,
        node.schema, node.alias)), 'twice_this', text.sql)) %}
    {% do return({'sql': sql, 'checksum': local_md5(sql), 'words': words, 'calls': compiled.calls,
        'vars': compiled.vars}) %}
{% endmacro %}


{# For Python models, seeds, and Jinja that needs a real window: the text, and the vars that it names. #}
{% macro _fallback_checksum(node) %}
    {% set code = twice._node_code(node) if node.get('language') == 'sql' else node.checksum.checksum %}
    {% set parts = [twice._plain_sql(code)] %}
    {% for each in (twice._ephemerals(node) if node.resource_type != 'seed' else []) %}
        {% do parts.append(twice._plain_sql(twice._node_code(each))) %}
    {% endfor %}
    {% for name, value in dict(twice._project_vars(node.package_name), **adapter.config.cli_vars) | dictsort
        if name in parts | join and value is not mapping
        and not modules.re.match('twice_|(run|start|end)_date$', name) %}
        {% do parts.append(name ~ value) %}
    {% endfor %}
    {% do return(local_md5(parts | join(' '))) %}
{% endmacro %}


{# An ephemeral model has no rows to digest, so to look one up is to read it whole. #}
{% macro _lookups(calls) %}
    {% set lookups = [] %}
    {% for call in calls if call.macro == 'lookup' and not call.relation.startswith('__dbt__cte__') %}
        {% do lookups.append(call) %}
    {% endfor %}
    {% do return(lookups) %}
{% endmacro %}
