{% macro _new_history_table(settings, batch, table) %}
    {% if table.is_precious and not (settings.vanished == 'delete' or settings.dumps) %}
        {% do twice._refuse_to_forget(settings, batch, table.sides.log) %}
    {% endif %}
    {% set points = twice._dump_points(settings, batch, none, table.beside) if settings.dumps else none %}
    {% do twice._require_effective_time(settings, batch.rows) if settings.version %}
    {% set versions = twice._versions(settings, batch, table.beside, table.wanted,
        points.rows if points else twice._points_sql(settings, batch.rows)) %}
    {% set side = [twice._create_history_side(settings, batch, table, points.dumps if points else batch.rows)] %}
    {# Without transactions, a first build that dies must not leave a table that nothing accounts for. #}
    {% do return({'batch': versions, 'first_steps': side if table.is_missing else [],
        'steps': [] if table.is_missing else side}) %}
{% endmacro %}


{% macro _create_history_side(settings, batch, table, rows) %}
    {% do return(twice._create_side_table(table.sides.dumps, rows, twice._dump_list_columns(settings, batch), [])
        if settings.dumps else twice._create_side_table(table.sides.log, rows, batch.columns, [settings.identity])) %}
{% endmacro %}


{# The steps that create the side table, or give it the columns that the table has. #}
{% macro _prepare_history(settings, batch, table) %}
    {% set side, last = table.sides.dumps if settings.dumps else table.sides.log, table.last_batch %}
    {% set is_same = last and last.strategy == 'history' and last.unique_key | map('lower') | list
        == settings.identity | map('lower') | list %}
    {% if not (side.kind and twice._has_rows(side.relation)
        and (is_same or (not (last and last.strategy) and twice._accounts_for(settings, side, table)))) %}
        {% if twice._has_rows(table.relation) or (side.kind and twice._has_rows(side.relation)) %}
            {% do twice._fail(settings.name, 'its table has rows, but ' ~ side.relation ~ ' does not say how they came '
                ~ 'about: it is lost, or they were built by another strategy, key or version column.',
                'Run it with --full-refresh. If the source no longer has all changes, see "Move a dbt snapshot over" '
                ~ 'in docs/recipes.md.') %}
        {% endif %}
        {% set batch = twice._with_lost_columns(batch, twice._change_columns(settings, table.columns)) %}
        {% do return([twice._create_history_side(settings, batch, table, '(select *, cast(null as '
            ~ twice._traits().wall_clock ~ ') as _twice_grain from ' ~ batch.rows ~ ' as batch where 1 = 0)')]) %}
    {% endif %}

    {% set wanted = twice._dump_list_columns(settings, batch)[1:] if settings.dumps
        else twice._change_columns(settings, table.columns) %}
    {% set changes = {'add': twice._lacking(wanted, side.columns), 'retype': [],
        'drop': [] if settings.dumps else twice._lacking(side.columns, wanted)} %}
    {% for column, stored in twice._counterparts(wanted, side.columns) if stored and stored.type != column.type %}
        {% do changes.retype.append((stored, column)) %}
    {% endfor %}
    {% do return(twice._alter_columns(settings, side, changes).steps) %}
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
    {% elif settings.dumps %}
        {% do return(not twice._has_rows(twice._stored_points_sql(settings, {'columns': columns}, table.relation)
            ~ ' as bounds where ' ~ twice._grain_sql(twice._quote(settings.event_time), settings.grain)
            ~ ' not in (select _twice_grain from ' ~ side.relation ~ ')')) %}
    {% endif %}
    {% set versions = twice._versions_sql(settings, columns, added, twice._points_sql(settings, side.relation)) %}
    {% do return(not twice._query(twice._difference_sql('(' ~ versions ~ ')', table.relation,
        twice._compared_columns(settings, table.columns)) ~ '\nlimit 1')) %}
{% endmacro %}


{# A source that is updated in place has only each key's last change, and the log is the only copy of the others. #}
{% macro _refuse_to_forget(settings, batch, log) %}
    {% set identity = batch.columns | selectattr('name', 'in', settings.identity) | list %}
    {% if twice._counterparts(identity, log.columns) | map(attribute='1.kind') | list
        != identity | map(attribute='kind') | list %}
        {% do return(none) %}
    {% endif %}
    {% set effective = twice._quote(settings.effective) %}
    {% set group = twice._key_groups(settings.key, batch.null_keys, in_one=true)[0] %}
    {% set overwritten %}
        select count(*) from (
            select 1 as one
            from {{ log.relation }} as stored
            inner join {{ batch.rows }} as batch on {{ group.on.format('stored') }}
            group by {{ twice._quote_all(settings.identity, 'stored.') }}
            having min(batch.{{ effective }}) > stored.{{ effective }}
        ) as changes
    {% endset %}
    {% set count = twice._query(overwritten)[0][0] %}
    {% if count %}
        {% do twice._fail(settings.name,
            'a full refresh would lose {:,} earlier changes of its keys, which the model no longer returns.'
                .format(count),
            'To keep them, run without --full-refresh. To let them go, add the var twice_allow_loss: true') %}
    {% endif %}
{% endmacro %}
