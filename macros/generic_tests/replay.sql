{# Running a model, through its real strategy, into a scratch copy of its table. #}

{# The dates of this invocation, or else the window that was built last. #}
{% macro _test_window(job, table) %}
    {% set last, grain, built = table.last_batch, job.settings.grain, twice._all_time() %}
    {% if last.window_end and last.extent != 'all history' %}
        {% set built = (last.window_start, last.window_end) %}
    {% endif %}
    {% if not (job.request.catches_up and job.settings.event_time) %}
        {% do return(twice._widen(job.request.span or built, grain)) %}
    {% endif %}
    {# The last window that had rows, so that a night with nothing to do still tests something. #}
    {% set time = not job.is_touched and twice._stored_event_time(job, table) %}
    {% if time %}
        {% set newest -%}
(select max({{ twice._quote(time) }}) as {{ twice._quote(time) }} from {{ table.relation }}
where {{ twice._in_spans_sql(twice._quote(time), [job.request.span], job.request.zone) }})
        {%- endset %}
        {% do return(twice._rows_by_window(dict(job.settings, event_time=time), newest) | list | first or built) %}
    {% endif %}
    {% do return(built) %}
{% endmacro %}


{# A model that reads the date vars needs them in a `dbt test` that has none, so it gets those of its last run. #}
{% macro _last_dates(table) %}
    {% set start, end = table.last_batch.requested_start, table.last_batch.requested_end %}
    {% if not start %}
        {% do return({}) %}
    {% endif %}
    {% set first, last = twice._typed_dates((start, end)) %}
    {% if end == twice._shift(start, 'day', 1) %}
        {% do return({'run_date': first, 'start_date': first, 'end_date': last}) %}
    {% endif %}
    {% do return({'start_date': first, 'end_date': last}) %}
{% endmacro %}


{# Tables like the model's and its side tables, with those of their rows that the predicate `kept` selects. #}
{% macro _scratch_copy(job, table, label, kept) %}
    {% set copies, statements = {}, [] %}
    {% for name, each in [('rows', table)] + table.sides | dictsort %}
        {% set relation = twice._engine('scratch_name')(job.relation, label ~ '_' ~ name) %}
        {% do copies.update({name: dict(each, relation=relation)}) %}
        {% if each.kind %}
            {% do statements.append(twice._create_scratch_sql(relation,
                'select * from ' ~ each.relation ~ ' where ' ~ kept)) %}
        {% endif %}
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
    {% set queries, touchable = [], [(twice._begin_of(job), twice._all_time()[1])] %}
    {% do twice._kept('watch').update(queries=queries, rewrite=rewrite) %}
    {% set compiled = twice._compile_batch(job, windows, {'touchable': touchable, 'own_rows': job.own_rows}, [],
        job.dates, {'statement': twice._watched_statement}) %}
    {% do return(dict(compiled, sql=twice._rewritten_sql(compiled.sql, rewrite), queries=queries)) %}
{% endmacro %}


{# Stands in for dbt's statement, which run_query and its like go through. #}
{% macro _watched_statement(name=none, fetch_result=false, auto_begin=true, language='sql') %}
    {%- set sql = caller() -%}
    {%- do twice._kept('watch').queries.append(sql) -%}
    {%- call dbt.statement(name, fetch_result, auto_begin, language) -%}
        {{ twice._rewritten_sql(sql, twice._kept('watch').rewrite) }}
    {%- endcall -%}
{% endmacro %}


{# Builds `windows` into the copy and returns the batch's size. With `cut_to`, only the rows of those spans are kept. #}
{% macro _replay(job, copy, windows, rewrite={}, cut_to=none) %}
    {% set compiled = twice._compile_for_test(job, windows,
        dict(rewrite, **{twice._relation_pattern(job.relation): copy.relation | string})) %}
    {% set settings, scope = job.settings, compiled.scope %}
    {% if cut_to is not none %}
        {% set scope = cut_to %}
    {% endif %}
    {% set batch = twice._conform(settings, twice._stage(settings, job.relation, compiled, scope, job.request.zone),
        copy.columns) %}
    {# Rows that are already right are written again, which lets the test see the whole write. #}
    {% do twice._engine('write')(settings.strategy.plan(settings, batch, copy, {'force': true}).steps
        + [twice._drop_scratch()]) %}
    {% do return(batch.size) %}
{% endmacro %}


{% macro _reads_own_table(job, compiled) %}
    {% set sql = ([compiled.sql] + compiled.queries) | join('\n') %}
    {% do return(twice._rewritten_sql(sql, {twice._relation_pattern(job.relation): ''}) != sql) %}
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
