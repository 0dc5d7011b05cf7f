{#
    A hold has a `span` and the names of the `tests` that failed there. It only says why a window is still stale or
    missing, so the judge does not read it. Each note lists all of a model's holds, and the last note counts.
#}
{% macro _read_holds(job, table) %}
    {% set listing %}
        select starts_at, ends_at, inputs
        from (
            select *, rank() over (order by entry desc, recorded_at desc) as age
            from {{ table.log.source }} as digests
            where relation = {{ twice._literal(job.name) }} and kind = 'held'
        ) as notes
        where age = 1 and inputs is not null
        order by 1
    {% endset %}
    {% set holds = [] %}
    {% if job.settings.audit and job.ledger.format %}
        {% for start, end, tests in twice._query(listing) %}
            {% do holds.append({'span': (start | string, end | string), 'tests': tests}) %}
        {% endfor %}
    {% endif %}
    {% do return(holds) %}
{% endmacro %}


{# The step that notes the `new` holds and lets go of those in `settled` spans, or none if nothing changes. #}
{% macro _note_of_holds(table, earlier, new, settled) %}
    {% set holds, rows = new | list, [] %}
    {% set replaced = twice._join_spans(settled + new | map(attribute='span') | list) %}
    {% for hold in earlier %}
        {% for span in twice._without_spans([hold.span], replaced) %}
            {% do holds.append(dict(hold, span=span)) %}
        {% endfor %}
    {% endfor %}
    {% for hold in holds %}
        {% do rows.append({'kind': 'held', 'starts_at': hold.span[0], 'ends_at': hold.span[1], 'inputs': hold.tests}) %}
    {% endfor %}
    {% if holds == earlier %}
        {% do return(none) %}
    {% endif %}
    {% do return(twice._entry(table.log, rows or [{'kind': 'held'}], amends=true)) %}
{% endmacro %}


{# Neighbours that fail the same tests as one hold, so that a note stays short. #}
{% macro _joined_holds(holds) %}
    {% set joined = [] %}
    {% for tests in holds | map(attribute='tests') | unique(case_sensitive=true) %}
        {% for span in twice._join_spans(holds | selectattr('tests', 'eq', tests) | map(attribute='span') | list) %}
            {% do joined.append({'span': span, 'tests': tests}) %}
        {% endfor %}
    {% endfor %}
    {% do return(joined) %}
{% endmacro %}
