{# The name by which a test reads the table under audit. A CTE gives it its rows. #}
{% macro _audited_name() %}
    {% do return('_twice_audited') %}
{% endmacro %}


{#
    The model's data tests that can hold a batch, each with its `sql`. The log names those that are left to dbt. A test
    `reads_new_column` if the table lacks one that it names, or may have got it while the test held `outdated` days.
#}
{% macro _audit_tests(job, table, outdated) %}
    {% set id, tests = job.node.unique_id, [] %}
    {% set upstream = [id] + twice._walk([job.node]) | map(attribute='unique_id') | list %}
    {% set added = twice._lacking(job.table_columns, table.columns or job.table_columns) | map(attribute='name')
        | map('lower') | list %}
    {% for test in graph.nodes.values() if test.resource_type == 'test' and id in test.depends_on.nodes %}
        {% set is_own = not test.get('test_metadata')
            or (test.attached_node == id and test.test_metadata.namespace != 'twice') %}
        {% if is_own and test.config.severity | lower == 'error' %}
            {% set obstacle = twice._audit_obstacle(job, table, test, upstream) %}
            {% if not obstacle %}
                {% set sql = twice._reading_audited(job, twice._data_test_sql(job, test)) %}
                {% if twice._audited_name() in twice._sql_pieces(sql)[::2] | join %}
                    {% do tests.append({'name': test.name, 'config': test.config, 'sql': sql,
                        'reads_new_column': modules.re.findall('\\w+', sql | lower) | select('in', added) | list
                            or test.name in (outdated | map(attribute='tests') | join(', ')).split(', ')}) %}
                {% else %}
                    {% set obstacle = 'it does not select from the model by ref()' %}
                {% endif %}
            {% endif %}
            {% if obstacle %}
                {% do twice._say(job.node.name, 'the test ' ~ test.name ~ ' cannot run before publishing, because '
                    ~ obstacle) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% do return(tests | sort(attribute='name') | list) %}
{% endmacro %}


{% macro _audit_obstacle(job, table, test, upstream) %}
    {% set others = test.depends_on.nodes | select('in', graph.nodes) | reject('in', upstream) | list %}
    {% set column = (test.get('column_name') or '') | lower | replace('"', '') %}
    {% set filled = (table.get('generated', []) + table.get('defaulted', [])) | map('lower') | list %}
    {% set lookups = '(?i)\\b(run_query|statement|get_columns_in_relation|get_relation|load_relation)\\s*\\('
        ~ '|information_schema' %}
    {% if others %}
        {% do return('it needs ' ~ graph.nodes[others[0]].name ~ ', which is not upstream') %}
    {% elif ((test.config.meta or {}).get('twice') or {}).get('audit') is false %}
        {% do return('its meta.twice.audit is false') %}
    {% elif modules.re.search(lookups, twice._node_code(test)) %}
        {% do return('it asks the database about the stored table') %}
    {% elif column in filled and column not in job.table_columns | map(attribute='name') | map('lower') | list %}
        {% do return('the database fills its column') %}
    {% endif %}
    {% do return(none) %}
{% endmacro %}


{# A test's SQL as dbt would compile it. not_null is made to return whole rows, by which failures are told apart. #}
{% macro _data_test_sql(job, test) %}
    {% set metadata = test.get('test_metadata') %}
    {% if metadata %}
        {% set test = dict(test, raw_code='{% set _dbt_generic_test_kwargs = twice._test_arguments(model) %}'
            ~ test.raw_code) %}
    {% endif %}
    {% set sql = twice._compile(test, twice._window([twice._all_time()], job.settings.grain, job.request.zone)).sql %}
    {% if metadata and metadata.name == 'not_null' %}
        {% set sql = sql.replace('select ' ~ metadata.kwargs.column_name ~ '\n', 'select *\n') %}
    {% endif %}
    {% do return(sql) %}
{% endmacro %}


{# dbt's get_where_subquery, which wraps the argument `model`, reads `where` from the test's config. #}
{% macro _test_arguments(test) %}
    {% set arguments = test.test_metadata.kwargs %}
    {% if twice._is_dbt_2() %}
        {% set rendered = twice._test_argument(arguments) %}
        {% for where in [test.config.where] if where %}
            {% do rendered.update(model='(select * from ' ~ rendered.model ~ ' where ' ~ where ~ ') dbt_subquery') %}
        {% endfor %}
    {% else %}
        {% set rendered = twice._with_context({'config': test.config}, twice._test_argument, arguments) %}
    {% endif %}
    {% if 'column_name' in arguments %}
        {% do rendered.update(column_name=arguments.column_name) %}
    {% endif %}
    {% do return(rendered) %}
{% endmacro %}


{# As in dbt, a text that is one expression, or looks like a call of ref() or its kin, stands for that value. #}
{% macro _test_argument(value) %}
    {% set values = [] %}
    {% if value is mapping %}
        {% do return(dict(zip(value.keys(), twice._test_argument(value.values() | list)))) %}
    {% elif value is string %}
        {% set expression = twice._matched('(?s:\\{\\{-?((?:(?!\\}\\}).)*?)-?\\}\\})', value)
            or twice._matched('\\s*((?:env_var|ref|var|source|doc)\\s*\\(.+\\))\\s*', value) %}
        {% if not expression %}
            {% do return(render(value)) %}
        {% endif %}
        {% do render("{% do twice._kept('argument').update(value=" ~ expression.group(1) ~ ') %}') %}
        {% do return(twice._kept('argument').value) %}
    {% elif value is not sequence %}
        {% do return(value) %}
    {% endif %}
    {% for item in value %}
        {% do values.append(twice._test_argument(item)) %}
    {% endfor %}
    {% do return(values) %}
{% endmacro %}


{# Puts the audited name in place of the model's. Where a test gives it no alias, the table's own name stays one. #}
{% macro _reading_audited(job, sql) %}
    {% set re, name, alias = modules.re, twice._audited_name(), twice._quote(job.relation.identifier) %}
    {% set sql = re.sub(re.escape(job.relation | string) ~ '(?!\\w)', name, sql) | replace(name ~ '.', alias ~ '.') %}
    {% set no_alias = '(?i)(?<=' ~ name ~ ')(?=\\s*(?:$|[,)]|(?:where|join|left|right|inner|full|cross|natural|on'
        ~ '|using|group|order|having|window|qualify|union|except|intersect|limit)\\b))' %}
    {% do return(re.split(no_alias, sql) | join(' as ' ~ alias)) %}
{% endmacro %}
