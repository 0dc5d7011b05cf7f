{# A test cannot ask dbt for a model's compiled SQL, so a run stores it in twice_code for the tests to replay. #}

{% macro _compiled_code(node, sql) %}
    {% set template = twice._template(sql) %}
    {% set reads_ephemeral = template | select('mapping') | map(attribute='by', default='') | join | lower %}
    {% do return({
        'template': template,
        'ephemerals': twice._template(node.extra_ctes | map(attribute='sql') | join(','))
            if '__dbt__cte__' in reads_ephemeral else [],
        'header': node.config.get('sql_header'),
    }) %}
{% endmacro %}


{% macro _store_code_sql(job, table) %}
    {% set is_for_first_build = not job.table_existed and twice._asks_for_own_table(job) %}
    {# Without quotes in it, no client can mistake where the literal ends. #}
    {% set compiled = tojson(dict(job.code, is_for_first_build=is_for_first_build)).replace("'", '\\u0027') %}
    {% set checksum = local_md5(job.checksum ~ compiled) %}
    {% if checksum == table.compiled_checksum %}
        {% do return([]) %}
    {% endif %}
    {% do return(twice._engine('forget_code_sql')(job) + [twice._insert_row_sql(job.books.code, {
        'format_version': twice._format_version(),
        'relation': job.name,
        'batch_number': table.next_batch,
        'code_checksum': job.checksum,
        'compiled_checksum': checksum,
        'compiled': compiled,
    })]) %}
{% endmacro %}


{# The code that the model last ran with, and its `checksum`; or none. #}
{% macro _stored_code(job) %}
    {% set rows = twice._query('select code_checksum, compiled from ' ~ job.books.code
        ~ ' where relation = ' ~ twice._literal(job.name) ~ ' order by batch_number desc limit 1') %}
    {% do return(dict(fromjson(rows[0].compiled), checksum=rows[0].code_checksum) if rows else none) %}
{% endmacro %}


{# Such a model compiles to other SQL once its table exists. #}
{% macro _asks_for_own_table(job) %}
    {% set code = ([job.node.raw_code] + twice._macro_sources([job.node]).values() | list) | join('\n') %}
    {% do return(modules.re.search('_relation\\s*\\([^()]*\\bthis\\b',
        modules.re.sub('(?s)\\{#.*?#\\}', '', code)) is not none) %}
{% endmacro %}
