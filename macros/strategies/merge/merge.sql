{% macro _merge_strategy() %}
    {% do return({
        'name': 'merge',
        'settings': dict(twice._rank_settings(),
            update_only={'label': 'merge_update_columns', 'takes': 'columns', 'default': [],
                'needs_one': 'List the columns that later rows update. To update none, set meta.twice.keep to first.'},
            update_except={'label': 'merge_exclude_columns', 'takes': 'columns', 'default': []}),
        'side_tables': ['deleted'],
        'indexes': ['key'],
        'check': twice._check_merge,
        'bind': twice._bind_rank,
        'choose_rows_sql': twice._winners_sql,
        'check_copies': twice._refuse_ties,
        'new_table': twice._new_merged_table,
        'prepare': twice._prepare_merge,
        'plan': twice._plan_merge,
        'in_kept_window': twice._merge_in_kept_window,
    }) %}
{% endmacro %}


{% macro _rank_settings() %}
    {% do return({
        'version': {'label': 'meta.twice.version', 'takes': 'columns', 'default': [], 'decides': true},
        'keep': {'label': 'meta.twice.keep', 'takes': ['last', 'first'], 'default': 'last'},
        'deleted': {'label': 'meta.twice.deleted', 'takes': 'column', 'default': none, 'decides': true,
            'types': ['boolean']},
        'vanished': {'label': 'meta.twice.vanished', 'takes': ['keep', 'delete'], 'default': none, 'is_rare': true},
        'dumps': {'label': 'meta.twice.dumps', 'takes': [false, true], 'default': false, 'is_rare': true},
    }) %}
{% endmacro %}


{% macro _check_merge(settings) %}
    {% if not settings.key %}
        {% do twice._fail(settings.name, 'the merge strategy needs a unique_key.', 'Set one, or use delete+insert.') %}
    {% elif settings.update_only and settings.update_except %}
        {% do twice._fail(settings.name, 'merge_update_columns and merge_exclude_columns are both set.', 'Keep one.') %}
    {% elif settings.keep == 'first' and not (settings.version or settings.event_time) %}
        {% do twice._fail(settings.name, 'meta.twice.keep is first, but nothing says which row came first.',
            'Set event_time or meta.twice.version.') %}
    {% elif settings.dumps %}
        {% do twice._check_dumps(settings) %}
    {% endif %}
{% endmacro %}


{# The `batch` that a new table holds, and the `steps` that make its side tables. #}
{% macro _new_merged_table(settings, batch, table) %}
    {% if table.is_precious and not settings.dumps
        and (settings.vanished == 'keep' or (settings.keep == 'first' and not settings.vanished)) %}
        {% do twice._refuse_to_forget(settings, batch, table) %}
    {% endif %}
    {% if settings.dumps %}
        {% do return({'batch': twice._latest_dump(settings, batch, table), 'steps': []}) %}
    {% elif not settings.deleted %}
        {% do return({'batch': batch, 'steps': []}) %}
    {% endif %}
    {% set is_deleted = twice._quote(settings.deleted) %}
    {% set rows = '(select * from ' ~ batch.rows ~ ' as batch where not coalesce(' ~ is_deleted ~ ', false))' %}
    {% do return({
        'batch': dict(batch, rows=rows, size=twice._measure(rows).size),
        'steps': [twice._create_deletes(settings, batch, table, is_deleted)],
    }) %}
{% endmacro %}


{# A table that something else built, or that was merged on another key, may hold a key twice. #}
{% macro _prepare_merge(settings, batch, table) %}
    {% set last = table.last_batch %}
    {% set is_trusted = last and last.strategy == 'merge' and last.unique_key == settings.key %}
    {% set repeated = not is_trusted and twice._describe_keys(settings.key, table.relation, copies=2) %}
    {% if repeated %}
        {% do twice._fail(settings.name, table.relation ~ ' already holds duplicate keys, such as ' ~ repeated ~ '.',
            'If the source no longer has all history, delete the extra rows by hand, and run this again.\n'
            ~ twice._how_to_start_anew()) %}
    {% elif settings.deleted %}
        {% do return(twice._prepare_deletes(settings, batch, table)) %}
    {% endif %}
    {% do return([]) %}
{% endmacro %}


{#
    A kept window takes the rows that are there, and removes none. Unless the model is row-wise, a row may now be
    worked out from less, so it replaces no row of its rank. A dump in part would look like many deletes.
    If no row of such a window is missed, its rows have only moved on, and it is built after all.
#}
{% macro _merge_in_kept_window(settings, is_row_wise) %}
    {% if settings.dumps %}
        {% do return(none) %}
    {% elif is_row_wise and settings.keep == 'last' and settings.strategy.name == 'merge' %}
        {% do return({'vanished': none, 'is_kept': true, 'can_clear': true}) %}
    {% endif %}
    {% do return({'vanished': 'keep', 'is_kept': true, 'holds_draws': not is_row_wise}) %}
{% endmacro %}
