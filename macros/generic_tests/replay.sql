{# Running a model's stored SQL, through the real strategy, into a scratch copy of its table. #}

{# The dates of this invocation, or else the window that was built last. #}
{% macro _test_window(job, table) %}
    {% set last = table.last_batch %}
    {% set built = (last.window_start, last.window_end) if last.extent == 'window' else twice._all_time() %}
    {% do return(twice._widen(job.request.span or built, job.settings.grain)) %}
{% endmacro %}


{# A table like the model's, with those of its rows that the predicate `kept` selects. #}
{% macro _scratch_copy(job, table, label, kept) %}
    {% set name, create = twice._engine('scratch_name'), twice._engine('create_scratch_sql') %}
    {% set copy = dict(table, relation=name(job, label), deletes=name(job, label ~ '_deletes')) %}
    {% set statements = [create(copy.relation, 'select * from ' ~ table.relation ~ ' where ' ~ kept)] %}
    {% if job.settings.deleted %}
        {% do statements.append(create(copy.deletes, 'select ' ~ twice._quote_all(twice._remembered_names(job.settings))
            ~ ' from ' ~ (table.deletes if table.deletes_columns else table.relation)
            ~ ' where ' ~ (kept if table.deletes_columns else 'false'))) %}
    {% endif %}
    {% do twice._run(job, statements) %}
    {% do return(copy) %}
{% endmacro %}


{% macro _outside_sql(job, scope) %}
    {% do return('not coalesce(' ~ twice._in_spans_sql(twice._quote(job.settings.event_time), scope, job.request.zone)
        ~ ', false)') %}
{% endmacro %}


{# Returns the number of rows in the batch. #}
{% macro _replay(job, copy, scope) %}
    {% set job = twice._with_sql_rewritten(job, twice._own_table_pattern(job), {'own': copy.relation | string}) %}
    {% set batch = twice._conform(job, twice._stage(job, scope), copy.columns) %}
    {% do twice._run(job, twice._plan_write(job, batch, copy, scope, force=true).statements
        + twice._drop_scratch_sql(job)) %}
    {% do return(batch.size) %}
{% endmacro %}


{% macro _own_table_pattern(job) %}
    {% set parts = [] %}
    {% for part in [job.node.database, job.node.schema, job.node.alias] %}
        {% do parts.append('(?:"{0}"|{0}\\b)'.format(modules.re.escape(part))) %}
    {% endfor %}
    {% do return('(?P<own>(?<![\\w."])(?:{}\\.)?{}\\.{})'.format(*parts)) %}
{% endmacro %}


{% macro _reads_own_table(job) %}
    {% do return(twice._with_sql_rewritten(job, twice._own_table_pattern(job), {'own': ''}).code != job.code) %}
{% endmacro %}


{#
    The job with the model's SQL rewritten, outside its strings and comments. `replacements` has a format for some of
    the pattern's named groups, in which {} stands for the text that was found.
#}
{% macro _with_sql_rewritten(job, pattern, replacements) %}
    {% set finder = modules.re.compile('(?is)' ~ pattern ~ '|' ~ twice._inert_sql_pattern()) %}
    {% set template = [] %}
    {% for part in job.code.template %}
        {% set pieces, read = [], namespace(until=0) %}
        {% for found in (finder.finditer(part) if part is string else []) if found.lastgroup in replacements %}
            {% do pieces.extend([part[read.until:found.start()],
                replacements[found.lastgroup].replace('{}', found.group())]) %}
            {% set read.until = found.end() %}
        {% endfor %}
        {% do template.append(pieces | join ~ part[read.until:] if pieces else part) %}
    {% endfor %}
    {% do return(dict(job, code=dict(job.code, template=template))) %}
{% endmacro %}
