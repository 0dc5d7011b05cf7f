{# Running a model, through its real strategy, into a scratch copy of its table. #}

{# The dates of this invocation, or else the window that was built last. #}
{% macro _test_window(job, table) %}
    {% set last = table.last_batch %}
    {% set built = (last.window_start, last.window_end) if last.window_end and last.extent != 'all history'
        else twice._all_time() %}
    {% if job.request.catches_up and job.settings.event_time %}
        {# The last window that had rows, so that a night with nothing to do still tests something. #}
        {% set time = twice._stored_event_time(job, table) %}
        {% set newest = twice._query('select ' ~ twice._clamped_sql(twice._grain_sql('max(' ~ twice._quote(time) ~ ')',
            job.settings.grain)) ~ ' from ' ~ table.relation ~ ' where '
            ~ twice._in_spans_sql(twice._quote(time), [job.request.span], job.request.zone))[0][0] if time %}
        {% do return((newest, twice._shift(newest, job.settings.grain, 1)) if newest and not job.is_touched
            else built) %}
    {% endif %}
    {% do return(twice._widen(job.request.span or built, job.settings.grain)) %}
{% endmacro %}


{# A model that reads the date vars needs them in a `dbt test` that has none, so it gets those of its last run. #}
{% macro _last_dates(table) %}
    {% set start, end = table.last_batch.requested_start, table.last_batch.requested_end %}
    {% if not start %}
        {% do return({}) %}
    {% endif %}
    {% set first, last = [start, end] | map('string') | map('replace', ' 00:00:00', '') %}
    {% do return(dict({'run_date': first} if end == twice._shift(start, 'day', 1) else {}, start_date=first,
        end_date=last)) %}
{% endmacro %}


{# Tables like the model's and its side tables, with those of their rows that the predicate `kept` selects. #}
{% macro _scratch_copy(job, table, label, kept) %}
    {% set copies, statements = {}, [] %}
    {% for name, each in [('rows', table)] + table.sides | dictsort %}
        {% set relation = twice._engine('scratch_name')(job.relation, label ~ '_' ~ name) %}
        {% do copies.update({name: dict(each, relation=relation)}) %}
        {% do statements.append(twice._create_scratch_sql(relation,
            'select * from ' ~ each.relation ~ ' where ' ~ kept)) if each.kind %}
    {% endfor %}
    {% do twice._run(statements) %}
    {% do return(dict(copies.pop('rows'), sides=copies)) %}
{% endmacro %}


{% macro _outside_sql(job, scope) %}
    {% do return('not coalesce(' ~ twice._in_spans_sql(twice._quote(job.settings.event_time), scope, job.request.zone)
        ~ ', false)') %}
{% endmacro %}


{#
    The model compiled for `windows`, with the `queries` that its Jinja sent. `rewrite` maps patterns to the
    replacements that _rewritten_sql makes in both.
#}
{% macro _compile_for_test(job, windows, rewrite={}) %}
    {% set queries = [] %}
    {% set compiled = twice._compile_batch(job, windows, {'touchable': [(twice._begin_of(job), twice._all_time()[1])],
        'own_rows': job.own_rows}, [],
        job.dates, {'statement': twice._watched_statement, '_twice_watch': {'queries': queries, 'rewrite': rewrite}}) %}
    {% do return(dict(compiled, sql=twice._rewritten_sql(compiled.sql, rewrite), queries=queries)) %}
{% endmacro %}


{# Stands in for dbt's statement, which run_query and its like go through. #}
{% macro _watched_statement(name=none, fetch_result=false, auto_begin=true, language='sql') %}
    {%- set sql = caller() -%}
    {%- do _twice_watch.queries.append(sql) -%}
    {%- call dbt.statement(name, fetch_result, auto_begin, language) -%}
        {{ twice._rewritten_sql(sql, _twice_watch.rewrite) }}
    {%- endcall -%}
{% endmacro %}


{# Builds `windows` into the copy and returns the batch's size. With `cut_to`, only the rows of those spans are kept. #}
{% macro _replay(job, copy, windows, rewrite={}, cut_to=none) %}
    {% set compiled = twice._compile_for_test(job, windows,
        dict(rewrite, **{twice._own_table_pattern(job): {'own': copy.relation | string}})) %}
    {% set scope = compiled.scope if cut_to is none else cut_to %}
    {% set settings = job.settings %}
    {% set batch = twice._conform(settings, twice._stage(settings, job.relation, compiled, scope, job.request.zone),
        copy.columns) %}
    {# Rows that are already right are written again, which lets the test see the whole write. #}
    {% do twice._engine('write')(settings.strategy.plan(settings, batch, copy, {'force': true}).steps
        + [twice._drop_scratch()], none) %}
    {% do return(batch.size) %}
{% endmacro %}


{% macro _own_table_pattern(job) %}
    {% do return('(?P<own>' ~ twice._relation_pattern(job.relation) ~ ')') %}
{% endmacro %}


{% macro _reads_own_table(job, compiled) %}
    {% set sql = ([compiled.sql] + compiled.queries) | join('\n') %}
    {% do return(twice._rewritten_sql(sql, {twice._own_table_pattern(job): {'own': ''}}) != sql) %}
{% endmacro %}


{#
    Rewrites SQL outside its strings and comments. For each pattern, `rewrite` has a format for some of its named
    groups, in which {} stands for the text that was found.
#}
{% macro _rewritten_sql(sql, rewrite) %}
    {% set text = namespace(sql=sql, until=0) %}
    {% for pattern, formats in rewrite.items() %}
        {% set pieces = [] %}
        {% set text.until = 0 %}
        {% for found in modules.re.finditer('(?is)' ~ pattern ~ '|' ~ twice._inert_sql_pattern(), text.sql)
            if found.lastgroup in formats %}
            {% do pieces.extend([text.sql[text.until:found.start()],
                formats[found.lastgroup].replace('{}', found.group())]) %}
            {% set text.until = found.end() %}
        {% endfor %}
        {% set text.sql = pieces | join ~ text.sql[text.until:] %}
    {% endfor %}
    {% do return(text.sql) %}
{% endmacro %}


{# The finding of a test that needs other windows than the run's dates, for a model that is tied to them. #}
{% macro _tied_to_dates(job, compiled) %}
    {% for name in job.dates or job.request.dates if name in compiled.vars %}
        {% do return([('not run', none,
            "The model reads var('" ~ name ~ "'), so it cannot be built for another window. "
            ~ 'Filter with twice.in_window.')]) %}
    {% endfor %}
    {% do return([]) %}
{% endmacro %}
