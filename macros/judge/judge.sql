{#
    The state of each window. A run, `twice status`, `twice plan`, `twice accept` and the generic tests all ask here,
    and one query answers: it joins the digests that were recorded to those of the `survey`.

    Returns pieces of the survey's span, in order. Each has a `start`, an `end` and a `state`: built, open, kept,
    frozen, stale or missing. One that is stale or kept has a `cause` and a `reason`. verdict.sql has their other facts.
#}
{% macro _judge(job, table, survey) %}
    {% set start, end = survey.span %}
    {% if table.is_missing or twice._is_beyond_record(table, survey) %}
        {% do return([{'start': start, 'end': end, 'state': 'missing', 'cause': none}]) %}
    {% endif %}
    {% set pieces = twice._sealed_pieces(job, table, survey) or twice._judged_pieces(job, table, survey) %}
    {% set short = job.upstream and pieces | selectattr('has_fewer') | list and twice._short_of_rows(survey.slices) %}
    {% if short %}
        {% do return(twice._judged_pieces(job, table, survey, short)) %}
    {% endif %}
    {% do return(pieces) %}
{% endmacro %}


{% macro _judged_pieces(job, table, survey, short=[]) %}
    {% set start, end = survey.span %}
    {% set slices, pieces = twice._judged_slices(job, table, survey, short), [] %}
    {% set rows = twice._records(twice._traits().before_judging + [twice._judge_sql(job, table, survey, slices)],
        ['starts_at', 'ends_at', 'first_hole', 'last_hole']) %}
    {% for row in rows if row.starts_at < end and start < row.ends_at %}
        {% set piece = dict(row, start=[row.starts_at, start] | max, end=[row.ends_at, end] | min) %}
        {% for name in ['kept_by', 'starved_by', 'shrunk_by', 'hole_in'] if piece[name] is not none %}
            {% do piece.update({name: slices[piece[name] | int]}) %}
        {% endfor %}
        {% do piece.update(twice._in_words(job, table, piece, slices)) %}
        {% do pieces.append(piece) %}
    {% endfor %}
    {% do return(pieces) %}
{% endmacro %}


{# A night's new window: it has no rows, and nothing that it reads was ever recorded. No query is needed to say so. #}
{% macro _is_beyond_record(table, survey) %}
    {% set heads, start = table.heads, survey.span[0] %}
    {% set reaches_back = survey.slices | rejectattr('after', 'none') | rejectattr('before', 'eq', 0) | list
        or survey.slices | selectattr('spare_days') | list %}
    {% do return(heads.last_end and heads.last_end <= start and heads.last_start < start
        and not survey.own.cells and not reaches_back) %}
{% endmacro %}


{# Each step reads the one before it once, because some engines work a CTE out again wherever it is named. #}
{% macro _judge_sql(job, table, survey, slices) -%}
{%- set ended, frozen_before = twice._ended_before(job, twice._now()), twice._frozen_before(job, table) -%}
{%- set looks = survey.inputs.values() | selectattr('series.watch.by') | list + [survey.own] -%}
{%- set given = twice._uncounted_spans(job, table, survey, slices) -%}
{%- set earliest, dates_end = twice._all_time()[0], (job.request.span or survey.span)[1] -%}
{%- for start, end in [twice._all_time(), survey.span, (earliest, ended), (earliest, frozen_before)] -%}
    {%- do given.append(('bound', start, end, 0)) -%}
{%- endfor -%}
with versions as (
{{ twice._versions_of_cells_sql(table.log, looks) }}
),
cells as (
{{ twice._ageing_sql(job, table.log, 'versions', looks) }}
),
spans as (
{{ twice._spans_sql(job, table.log, 'cells', slices, given) }}
),
pieces as (
{{ twice._pieces_sql('spans') }}
),
facts as (
{{ twice._facts_sql(job, 'pieces', twice._counted_names(survey.slices), slices) }}
),
verdicts as (
{{ twice._verdict_sql(job, 'facts', slices, ended, frozen_before, dates_end) }}
)
{{ twice._ranges_sql(job, 'verdicts', dates_end) }}
{%- endmacro %}
