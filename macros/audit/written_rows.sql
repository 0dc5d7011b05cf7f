{#
    dbt's own not_null can fail anew only on a written row, and its unique only on a row that shares a value with one.
    This selects those of the table's would-be `rows`, which spares a night the test of all history. It gives none for
    any other test. It goes by the SQL, since a project may replace those two.
#}
{% macro _rows_near_writes_sql(audit, test, rows) %}
    {% set step, sql = (audit.steps or [{}])[0], test.sql.split() | join(' ') %}
    {% set is_written = [step.insert, step.change, step.kind == 'replace' and 'true'] | select | join(' or ') %}
    {% if audit.steps | length > 1 or not is_written or test.reads_new_column
        or (test.config.fail_calc, test.config.error_if) != ('count(*)', '!= 0') %}
        {% do return(none) %}
    {% endif %}
    {% set written = twice._new_rows_sql(audit.columns, step.batch, is_written) %}
    {% set table = ' from ' ~ twice._audited_name() ~ ' as \\S+ ' %}
    {% set unique = twice._matched('select ([\\w"]+) as unique_field, count\\(\\*\\) as n_records' ~ table
        ~ 'where \\1 is not null group by \\1 having count\\(\\*\\) > 1', sql) %}
    {% if unique %}
        {% do return('select * from (' ~ rows ~ ') as would_be\nwhere ' ~ unique.group(1) ~ ' in (select '
            ~ unique.group(1) ~ ' from (' ~ written ~ ') as written)') %}
    {% elif twice._matched('select \\*' ~ table ~ 'where [\\w"]+ is null', sql) %}
        {% do return(written) %}
    {% endif %}
    {% do return(none) %}
{% endmacro %}
