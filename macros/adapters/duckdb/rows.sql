{#
    Whole rows are deleted and inserted. An UPDATE would leave them in the row groups of their old time, and it skips
    a value that is equal but not the same, such as -0.0 for 0.0.
#}
{% macro duckdb__twice_merge_rows_sql(job, batch, table, merge) %}
    {% set keeps_columns = (merge.updated + job.settings.key) | unique | list | length < table.columns | length %}
    {% do return(twice.default__twice_merge_rows_sql(job, batch, table, merge, in_place=keeps_columns)) %}
{% endmacro %}


{# In time order, so that a window reads only its own row groups. One grain, or one row group, needs no sorting. #}
{% macro duckdb__twice_storage_order_sql(settings, batch) %}
    {% set spans_grains = batch.first and batch.size > 122880
        and twice._grain_number(batch.first, settings.grain) != twice._grain_number(batch.last, settings.grain) %}
    {% do return('\norder by ' ~ twice._quote(settings.event_time) if spans_grains else '') %}
{% endmacro %}
