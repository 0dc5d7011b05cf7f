{# A run has recorded its look by now. A report may not, so it adds what a run would record. #}
{% macro _watched_changes(job, read, series, batches, span) %}
    {% set days, span = {}, twice._span_read(job, read, span) %}
    {% set read = read if read.column == series.column else dict(read, column=none) %}
    {% set since = [twice._least_seen(batches, series.name), 1] | max %}
    {% for day, number, is_empty in (twice._query(twice._changed_days_sql(series, since, span))
        if twice._ledger_format(series.database) > 1 else []) %}
        {% do days.update({day: (number, is_empty, false)}) %}
    {% endfor %}
    {% if series.columns and not job.is_writer %}
        {% set look = twice._look_once(series, span, job.request.zone) %}
        {% for day, fingerprint in look.days.items() if day and look.number %}
            {% do days.update({day: (look.number + 1, fingerprint == '', true)}) %}
        {% endfor %}
    {% endif %}

    {# The first look tells nothing of the time before it. Format 1 called those batches built, and they stay so. #}
    {% set changes = [{'kind': 'other', 'source': series.name, 'number': 1, 'span': twice._all_time(),
        'reason': twice._input_name(read.node) ~ ' was not watched when this was built'}] %}
    {# A joined dimension may well lose a day. A purge is of the input that gives the model its days. #}
    {% set has_purges = read.column or (series.column and twice._reads_all_history(job)) %}
    {% set listed = days | dictsort(by='value') %}
    {% for day, (number, is_empty, is_unrecorded) in (days.items() if read.column
        else (listed | selectattr('1.1') | list)[-1:] + listed[-1:]) %}
        {% set change = twice._change(job, read, (day, day + modules.datetime.timedelta(days=1)), series.name, number,
            'purge' if is_empty and has_purges else 'other') %}
        {% do changes.append(dict(change, is_unrecorded=is_unrecorded)) %}
    {% endfor %}
    {% do return(changes) %}
{% endmacro %}


{% macro _look_once(series, span, zone) %}
    {% set known, key = twice._shared('looks'), (series.database, series.name, span) %}
    {% if key not in known %}
        {% do twice._engine('set_zone')(series.zone) if series.zone != zone %}
        {% do known.update({key: twice._look_at(series, [span])}) %}
        {% do twice._engine('set_zone')(zone) if series.zone != zone %}
    {% endif %}
    {% do return(known[key]) %}
{% endmacro %}


{# Days that are empty now are listed however old that is, because the guard asks for them. #}
{% macro _changed_days_sql(series, since, span) -%}
select day_start, batch_number, fingerprint = ''
from (
    select *, rank() over (partition by day_start order by batch_number desc) as age
    from {{ series.ledger }}
    where relation = {{ twice._literal(series.name) }} and {{ twice._in_spans_sql('day_start', [span], 'UTC') }}
) as logged
where age = 1 and (batch_number > {{ since }} or fingerprint = '')
{%- endmacro %}


{# The days that had rows once, and had none at the last recorded look. #}
{% macro _purged_days(series) %}
    {% set days = [] %}
    {% for day in (twice._query(twice._changed_days_sql(series, 2 ** 62, twice._all_time())) | map('first')
        if series.column else []) %}
        {% do days.append((day, day + modules.datetime.timedelta(days=1))) %}
    {% endfor %}
    {% do return(days) %}
{% endmacro %}


{# Whether nothing limits how far back a window reads, in any input. #}
{% macro _reads_all_history(job) %}
    {% do return(twice._reads(job.node, job.settings) | rejectattr('via') | selectattr('column')
        | selectattr('before', 'lt', twice._all_grains()) | list == []) %}
{% endmacro %}
