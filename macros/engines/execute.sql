{# Runs statements and returns the rows of the last. #}
{% macro _query(statements) %}
    {% do twice._kept('reading').update(has_begun=true) %}
    {% if statements is string %}
        {% set statements = [statements] %}
    {% endif %}
    {% do return(twice._engine('execute')(statements, fetch=true)) %}
{% endmacro %}


{# The same, as dictionaries, in which the columns named as `times` are texts. #}
{% macro _records(statements, times=[]) %}
    {% set records = [] %}
    {% for row in twice._query(statements) %}
        {% do records.append(dict(zip(row.keys(), row))) %}
        {% for name in times if row[name] is not none %}
            {% do records[-1].update({name: row[name] | string}) %}
        {% endfor %}
    {% endfor %}
    {% do return(records) %}
{% endmacro %}


{# The times in the first column of a query, as texts and without NULLs. #}
{% macro _times(statement) %}
    {% do return(twice._query(statement) | map('first') | reject('none') | map('string') | list) %}
{% endmacro %}


{# Runs statements that belong to a batch. #}
{% macro _run(statements, fetch=false) %}
    {% if not statements %}
        {% do return([]) %}
    {% endif %}
    {% do return(twice._engine('execute')(twice._saved(statements), fetch)) %}
{% endmacro %}


{# Adds statements to the batch's file under target/run. They are saved first, so that a failed one is there too. #}
{% macro _saved(statements) %}
    {% set script = twice._kept('batch').setdefault('script', []) %}
    {% do script.extend(statements | map('trim')) %}
    {% if (model or {}).get('resource_type') == 'model' %}
        {% do write(script | join(';\n\n') ~ ';\n') %}
    {% endif %}
    {% do return(statements) %}
{% endmacro %}


{# A query begins a transaction. Ending it lets the next one see what other threads have committed since. #}
{% macro _end_reading() %}
    {% if twice._kept('reading').pop('has_begun', false) %}
        {% do adapter.execute('select 1', auto_begin=true) %}
        {% do adapter.commit() %}
    {% endif %}
{% endmacro %}


{# _attempt, for a macro that sends queries. Outside a batch, it also ends the transaction that a failed one spoils. #}
{% macro _attempt_reading(callable) %}
    {% set results = twice._attempt(callable, *varargs) %}
    {% if not results and not twice._kept('batch') %}
        {% do twice._engine('rollback')() %}
    {% endif %}
    {% do return(results) %}
{% endmacro %}


{% macro _has_rows(relation) %}
    {% do return(twice._query('select 1 from ' ~ relation ~ ' limit 1') | length > 0) %}
{% endmacro %}


{# Names a scratch table, and remembers it for _drop_scratch. #}
{% macro _scratch(beside, label) %}
    {% set relation = twice._engine('scratch_name')(beside, label) %}
    {% do twice._kept('scratch').update({relation: true}) %}
    {% do return(relation) %}
{% endmacro %}


{# The step that drops the scratch tables named so far. #}
{% macro _drop_scratch() %}
    {% set step = {'kind': 'drop', 'is_scratch': true, 'tables': twice._kept('scratch') | list} %}
    {% do twice._kept('scratch').clear() %}
    {% do return(step) %}
{% endmacro %}
