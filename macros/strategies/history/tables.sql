{% macro _new_history_table(settings, batch, table) %}
    {% if settings.dumps %}
        {% set found = twice._dump_points(settings, batch, none, table.beside) %}
        {% set points, side = found.rows, twice._create_history_side(settings, batch, table, found.dumps) %}
    {% else %}
        {% if table.is_precious and settings.vanished != 'delete' %}
            {% do twice._refuse_to_forget(settings, batch, table.sides.log) %}
        {% endif %}
        {% do twice._require_effective_time(settings, batch.rows) %}
        {% set points = twice._points_sql(settings, batch.rows) %}
        {% set side = twice._create_history_side(settings, batch, table, batch.rows) %}
    {% endif %}
    {% set versions = twice._versions(settings, batch, table.beside, table.wanted, points) %}
    {% if table.is_missing %}
        {# Without transactions, a first build that dies must not leave a table that nothing accounts for. #}
        {% do return({'batch': versions, 'first_steps': [side], 'steps': []}) %}
    {% endif %}
    {% do return({'batch': versions, 'steps': [side]}) %}
{% endmacro %}


{% macro _create_history_side(settings, batch, table, rows) %}
    {% if settings.dumps %}
        {% set columns = twice._dump_list_columns(settings, batch) %}
        {% do return(twice._create_side_table(table.sides.dumps, rows, columns, [])) %}
    {% endif %}
    {% do return(twice._create_side_table(table.sides.log, rows, batch.columns, [settings.identity])) %}
{% endmacro %}


{# The steps that create the side table, or give it the columns that the table has. #}
{% macro _prepare_history(settings, batch, table) %}
    {% set side, columns, last = table.sides.log, twice._change_columns(settings, table.columns), table.last_batch %}
    {% set wanted, unwanted = columns, twice._lacking(side.columns, columns) %}
    {% if settings.dumps %}
        {% set side, wanted, unwanted = table.sides.dumps, twice._dump_list_columns(settings, batch)[1:], [] %}
    {% endif %}
    {% set has_entries = side.kind and twice._has_rows(side.relation) %}
    {% if last and last.strategy %}
        {% set explains = last.strategy == 'history'
            and last.unique_key | map('lower') | list == settings.identity | map('lower') | list %}
    {% else %}
        {% set explains = has_entries and twice._accounts_for(settings, side, table) %}
    {% endif %}

    {% if has_entries and explains %}
        {% do return(twice._alter_side_table(settings, side, wanted, unwanted)) %}
    {% elif has_entries or twice._has_rows(table.relation) %}
        {% do twice._fail(settings.name, 'its table has rows, but ' ~ side.relation ~ ' does not say how they came '
            ~ 'about: it is lost, or they were built by another strategy, key or version column.',
            'If the source no longer has all changes, see "Move a dbt snapshot over" in docs/recipes.md.\n'
            ~ twice._how_to_start_anew()) %}
    {% endif %}
    {% set batch = twice._with_lost_columns(batch, columns) %}
    {% set no_rows -%}
(select *, cast(null as {{ twice._traits().wall_clock }}) as _twice_grain from {{ batch.rows }} as batch where 1 = 0)
    {%- endset %}
    {% do return([twice._create_history_side(settings, batch, table, no_rows)]) %}
{% endmacro %}


{# The table's columns without those that twice adds. #}
{% macro _change_columns(settings, columns) %}
    {% do return(columns | rejectattr('name', 'in', settings.added_columns) | list) %}
{% endmacro %}


{# Whether the side table explains the rows of a table that the ledger does not know. #}
{% macro _accounts_for(settings, side, table) %}
    {% set columns = twice._change_columns(settings, table.columns) %}
    {% set added = table.columns | reject('in', columns) | list %}
    {% if added | length < 2 or (not settings.dumps and twice._lacking(columns, side.columns)) %}
        {% do return(false) %}
    {% endif %}
    {% set unexplained -%}
        {% if settings.dumps -%}
select 1 from {{ twice._stored_points_sql(settings, {'columns': columns}, table.relation) }} as bounds
where {{ twice._grain_sql(twice._quote(settings.event_time), settings.grain) }}
    not in (select _twice_grain from {{ side.relation }})
        {%- else %}
        {%- set versions = twice._versions_sql(settings, columns, added, twice._points_sql(settings, side.relation)) %}
{{ twice._difference_sql('(' ~ versions ~ ')', table.relation, twice._compared_columns(settings, table.columns)) }}
        {%- endif %}
limit 1
    {%- endset %}
    {% do return(not twice._query(unexplained)) %}
{% endmacro %}
