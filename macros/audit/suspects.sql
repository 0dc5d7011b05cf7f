{# In order, the windows of the scope that have staged or stored rows. #}
{% macro _audited_windows(job, audit, batch) %}
    {% if not job.settings.event_time %}
        {% do return([]) %}
    {% endif %}
    {% set time = twice._quote(job.settings.event_time) %}
    {% set times -%}
(
    select {{ time }} from {{ batch.rows }} as batch
    union
    select {{ time }} from ({{ audit.stored }}) as stored where {{ batch.in_scope }}
)
    {%- endset %}
    {% do return(twice._rows_by_window(job.settings, times) | list) %}
{% endmacro %}


{#
    Narrows failing windows down by halves, with the rows that are staged. That is only a guess at where to cut the
    batch: each part is then planned and audited by itself. If both halves pass, they fail together.
#}
{% macro _suspect_spans(job, audit, windows) %}
    {% if windows | length < 2 %}
        {% do return(windows) %}
    {% endif %}
    {% set middle, suspect = windows | length // 2, [] %}
    {% for half in [windows[:middle], windows[middle:]] %}
        {% if not (suspect and job.is_ordered) and twice._fails_within(job, audit, (half[0][0], half[-1][1])) %}
            {% do suspect.extend(twice._suspect_spans(job, audit, half)) %}
        {% endif %}
    {% endfor %}
    {% do return(suspect or [(windows[middle][0], windows[-1][1])]) %}
{% endmacro %}


{% macro _fails_within(job, audit, span) %}
    {% set in_span = twice._in_spans_sql('stored.' ~ twice._quote(job.settings.event_time), [span], job.request.zone) %}
    {% set rows = twice._would_be_sql(audit.stored, audit.columns, twice._steps_within(audit.steps, in_span)) %}
    {% for test in audit.tests %}
        {% if twice._adds_failure(job, audit, test, rows, in_span) %}
            {% do return(true) %}
        {% endif %}
    {% endfor %}
    {% do return(false) %}
{% endmacro %}
