{#
    Keeps every version of each key, from `valid_from` until `valid_to`. A change may arrive in any order, so the table
    alone is not enough: the side table `log` has every change, and each batch works out its keys' versions from that.
    Dumps need no log, but a list of the `dumps` that were built.
#}
{% macro _history_strategy() %}
    {% do return({
        'name': 'history',
        'settings': twice._rank_settings(),
        'side_tables': ['log', 'dumps'],
        'indexes': ['key'],
        'check': twice._check_history,
        'bind': twice._bind_history,
        'choose_rows_sql': twice._winners_sql,
        'check_copies': twice._check_history_copies,
        'new_table': twice._new_history_table,
        'prepare': twice._prepare_history,
        'plan': twice._plan_history,
        'in_kept_window': twice._merge_in_kept_window,
    }) %}
{% endmacro %}


{% macro _check_history(settings) %}
    {% if not settings.key or not (settings.version or settings.event_time) %}
        {% do twice._fail(settings.name, 'the history strategy needs a unique_key, and a time for each change.',
            'Set unique_key, and meta.twice.version or event_time.') %}
    {% elif settings.dumps %}
        {% do twice._check_dumps(settings) %}
    {% endif %}
{% endmacro %}


{# A change takes effect at its `effective` column, and a key has one change for each value of it. #}
{% macro _bind_history(settings) %}
    {% for column in settings.columns if column.name | lower in ('valid_from', 'valid_to') %}
        {% do twice._fail(settings.name, 'it returns the column ' ~ column.name ~ ', which the history strategy adds.',
            'Rename it, or leave it out. To date the changes by it, name it in meta.twice.version.') %}
    {% endfor %}
    {% set settings = twice._bind_rank(settings) %}
    {% set effective = settings.rank[0] %}
    {% if effective in settings.key %}
        {% do twice._fail(settings.name, effective ~ ' is in unique_key, but it dates the versions of a key.',
            'Remove it from unique_key.') %}
    {% endif %}
    {% do return(dict(settings, effective=effective, identity=settings.key + [effective],
        added_columns={'valid_from': effective, 'valid_to': effective})) %}
{% endmacro %}


{% macro _check_history_copies(settings, rows) %}
    {% do twice._require_effective_time(settings, rows) %}
    {% do twice._refuse_ties(settings, rows) %}
{% endmacro %}


{# An event_time that is NULL has been refused by now, but a version has not. #}
{% macro _require_effective_time(settings, rows) %}
    {% set keys = settings.version and twice._describe_keys(settings.key,
        '(select * from ' ~ rows ~ ' as batch where ' ~ twice._quote(settings.effective) ~ ' is null)') %}
    {% if keys %}
        {% do twice._fail(settings.name,
            settings.effective ~ ' is NULL for the key ' ~ keys ~ ', so nothing says when that change took effect.',
            'Give those rows a time, or filter them out in the model.') %}
    {% endif %}
{% endmacro %}
