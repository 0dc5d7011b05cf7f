{#
    A node's SQL with all that differs from run to run held still: compiled for one fixed window, at one fixed time,
    without comments or spacing, and with a word in place of each input's name. Its checksum tells whether the code is
    the same, and trace.sql reads from it which rows a window needs.

    Returns the `sql` (none if the Jinja fails that way), the `checksum`, the input ids by their `words`, the `calls` of
    window macros, and the `vars` that it read.
#}
{% macro _reference_sql(node, grain='day') %}
    {% set known, compiled = twice._shared('reference sql'), none %}
    {% if node.unique_id in known %}
        {% do return(known[node.unique_id]) %}
    {% elif node.resource_type != 'seed' and node.get('language') == 'sql' %}
        {% do twice._kept('reference').clear() %}
        {% set span = twice._reference_window(grain) %}
        {% set window = twice._window([span], grain, 'UTC') %}
        {% set compiled = twice._try_to_compile(node, window, twice._reference_dates(node), {
            'run_started_at': twice._in_utc(span[0]),
            'invocation_id': '00000000-0000-0000-0000-000000000000',
            'statement': twice._reading_statement,
            'log': twice._nothing,
            'print': twice._nothing,
        }) %}
    {% endif %}
    {% if compiled %}
        {% do known.update({node.unique_id: twice._held_still(node, compiled)}) %}
        {% if twice._kept('reference').has_queried_window %}
            {# The window has no rows, so Jinja that goes by the answer has left some of its text out. #}
            {% do known[node.unique_id].update(checksum=local_md5(known[node.unique_id].checksum
                ~ twice._fallback_checksum(node))) %}
        {% endif %}
    {% else %}
        {% do known.update({node.unique_id:
            {'sql': none, 'checksum': twice._fallback_checksum(node), 'calls': [], 'vars': []}}) %}
    {% endif %}
    {% do return(known[node.unique_id]) %}
{% endmacro %}


{# It begins a year, a month and a week, and is unlikely to stand in anybody's SQL. #}
{% macro _reference_window(grain) %}
    {% set ends = {'hour': '2046-01-01 01', 'day': '2046-01-02 00', 'week': '2046-01-08 00', 'month': '2046-02-01 00',
        'year': '2047-01-01 00'} %}
    {% do return(('2046-01-01 00:00:00', ends[grain] ~ ':00:00')) %}
{% endmacro %}


{# The date vars are the window's bounds too, unless dbt_project.yml gives them: they may be constants of its own. #}
{% macro _reference_dates(node) %}
    {% set names = twice._date_var_names() + twice._date_var_names('twice_') %}
    {% set defaults, given, dates = twice._project_vars(node.package_name, names), twice._command_line_vars(), {} %}
    {% for name, day in zip(names, [1, 1, 2, 1, 1, 2]) %}
        {% set date = modules.datetime.date(2046, 1, day) %}
        {% if given.get(name, '') is string %}
            {% set date = date | string %}
        {% endif %}
        {% do dates.update({name: defaults.get(name) or date}) %}
    {% endfor %}
    {% do return(dates) %}
{% endmacro %}


{# Looking at the code must write nothing, so a statement that is not a query ends the attempt. #}
{% macro _reading_statement(name=none, fetch_result=false, auto_begin=true, language='sql') %}
    {%- set sql = caller() -%}
    {%- set code = twice._sql_pieces(sql)[::2] | join(' ') | lower -%}
    {%- if not modules.re.search('^[\\s(]*(select|with|from|values|show|describe)\\b', code)
        or modules.re.search('\\b(insert|update|delete|merge|into|nextval)\\b|;\\s*\\w', code) -%}
        {%- do twice._fail(none, "a model's Jinja sends a statement that may write.", 'Move it to a hook.') -%}
    {%- elif '2046-01-0' in sql -%}
        {%- do twice._kept('reference').update(has_queried_window=true) -%}
    {%- endif -%}
    {%- call dbt.statement(name, fetch_result, auto_begin, language) %}{{ sql }}{% endcall -%}
{% endmacro %}


{% macro _held_still(node, compiled) %}
    {% set text = namespace(sql=compiled.sql.replace(invocation_id, '00000000-0000-0000-0000-000000000000')) %}
    {% set words = {} %}
    {# A lookup declares what it reads, so the trace has nothing to follow in it. #}
    {% for call in twice._lookups(compiled.calls) %}
        {% set text.sql = text.sql.replace(call.sql, '(select ' ~ twice._literal([call.relation, call.matching,
            tojson([call.key, call.columns, call.matched_by])] | join(' | ')) ~ ')') %}
    {% endfor %}
    {# Python's clock cannot be held still, so what it wrote is: a time of day on the present date. #}
    {% if modules.re.search('\\.(now|utcnow|today)\\s*\\(', twice._node_code(node))
        or twice._is_opaque(node.raw_code) %}
        {% set dates = [(twice._now() | string)[:10], (run_started_at | string)[:10], modules.datetime.date.today()]
            | join('|') %}
        {% set text.sql = modules.re.sub('(' ~ dates ~ ')[ T][\\d:.+-]+', '2046-01-01 00:00:00', text.sql) %}
    {% endif %}
    {% for parent in twice._named_parents(node) %}
        {# A model is the same model in any schema, but a source that points at another table is other code. #}
        {% set identity = parent.unique_id %}
        {% if parent.resource_type == 'source' %}
            {% set identity = identity ~ parent.schema ~ '.' ~ parent.identifier %}
        {% endif %}
        {% set word = 'twice_input_' ~ local_md5(identity)[:12] %}
        {% do words.update({word: parent.unique_id}) %}
        {% set text.sql = modules.re.sub('(?i)' ~ twice._relation_pattern(twice._relation_of(parent)), word,
            text.sql) %}
    {% endfor %}
    {% set sql = twice._plain_sql(modules.re.sub('(?i)' ~ twice._relation_pattern(api.Relation.create(node.database,
        node.schema, node.alias)), 'twice_this', text.sql)) %}
    {% set unseen = compiled.calls | selectattr('unseen') | map(attribute='unseen') | sum(start=[]) | join(' ') %}
    {% do return({'sql': sql, 'checksum': local_md5(sql ~ unseen), 'words': words, 'calls': compiled.calls,
        'vars': compiled.vars}) %}
{% endmacro %}


{# For Python models, seeds, and Jinja that needs a real window: the text, and the vars that it names. #}
{% macro _fallback_checksum(node) %}
    {% if node.resource_type == 'seed' %}
        {% do return(local_md5(node.checksum.checksum)) %}
    {% endif %}
    {% set parts = [] %}
    {% for each in [node] + twice._ephemerals(node) %}
        {% if each.get('language') == 'sql' %}
            {% do parts.append(twice._plain_sql(twice._node_code(each))) %}
        {% else %}
            {% do parts.append(each.checksum.checksum) %}
        {% endif %}
    {% endfor %}
    {% do return(local_md5(parts | join(' ') ~ twice._vars_in(parts | join(' '), node))) %}
{% endmacro %}


{# The names and values of the vars that some code names, other than twice's own and the run's dates. #}
{% macro _vars_in(code, node) %}
    {% set quoted, parts = modules.re.findall('[\'"]([\\w.-]+)(?=[\'"])', code) | list, [] %}
    {% for name, value in dict(twice._project_vars(node.package_name, quoted), **twice._command_line_vars()) | dictsort
        if name in quoted and value is not mapping
        and not modules.re.search('^(?:twice_|(?:run|start|end)_date$)', name) %}
        {% do parts.append(name ~ value) %}
    {% endfor %}
    {% do return(parts | join(' ')) %}
{% endmacro %}


{# An ephemeral model has no rows to digest, so to look one up is to read it whole. #}
{% macro _lookups(calls) %}
    {% set lookups = [] %}
    {% for call in calls if call.macro == 'lookup' and not call.relation.startswith('__dbt__cte__') %}
        {% do lookups.append(call) %}
    {% endfor %}
    {% do return(lookups) %}
{% endmacro %}
