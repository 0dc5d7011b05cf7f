{# Applies on_schema_change to the stored table, and returns the table as it is afterwards. #}
{% macro _follow_model(settings, wanted, table, is_refresh=false, has_kept_rows=false) %}
    {% set policy = twice._schema_policy(settings, is_refresh) %}
    {% do twice._follow_spelling(settings, wanted, table) if policy not in ('ignore', 'fail') %}
    {% set added, retyped, widened = [], [], [] %}
    {% for column, stored in twice._counterparts(wanted, table.columns) %}
        {% if not stored %}
            {% do added.append(column) %}
        {% elif column.type != stored.type and not twice._type_holds(stored, column) %}
            {# As in dbt, text grows under every policy. #}
            {% do (widened if column.kind == stored.kind == 'text' else retyped).append((stored, column)) %}
        {% endif %}
    {% endfor %}
    {# A column that fills itself, and that the model does not return, is somebody else's. #}
    {% set foreign = twice._lacking(table.columns, wanted) | selectattr('name', 'in', table.defaulted or []) | list %}
    {% set table = dict(table, columns=table.columns | reject('in', foreign) | list) %}
    {% set lost = twice._lacking(table.columns, wanted) %}

    {% do twice._refuse_renames(settings, table, added, lost, policy == 'sync_all_columns' and has_kept_rows) %}
    {% do twice._check_schema_policy(settings, policy, added, lost, retyped, has_kept_rows) %}
    {% set changes = {
        'add': added if policy != 'ignore' else [],
        'drop': lost if policy == 'sync_all_columns' else [],
        'retype': widened + (retyped if policy in ('sync_all_columns', 'refresh') else []),
    } %}
    {% set altered = twice._alter_columns(settings, table, changes) %}
    {% do twice._engine('write')(altered.steps, none) %}
    {% do return(dict(table, columns=altered.columns)) %}
{% endmacro %}


{#
    Where names are case-sensitive, a column whose name changes only in case would pass for one lost and one new, and
    lose its values. It is renamed instead: in the table, in its side tables, and in what `table` says of them.
#}
{% macro _follow_spelling(settings, wanted, table) %}
    {% for each in [table] + table.sides.values() | list %}
        {% set added = twice._lacking(wanted, each.columns) | map(attribute='name') | list %}
        {% set lost = twice._lacking(each.columns, wanted) %}
        {% for name in added %}
            {% set old = [] %}
            {% for column in lost if column.name | lower == name | lower %}
                {% do old.append(column) %}
            {% endfor %}
            {% if old and (old | length > 1 or added | map('lower') | select('eq', name | lower) | list | length > 1) %}
                {% do twice._fail(settings.name,
                    'several columns differ from ' ~ name ~ ' only in case, so it is not clear which was renamed.',
                    'Rename the column in ' ~ each.relation ~ ' by hand, or run with --full-refresh.') %}
            {% elif old %}
                {% do twice._engine('write')([{'kind': 'alter', 'table': each.relation, 'rename': [(old[0].name, name)],
                    'add': [], 'drop': [], 'retype': []}], none) %}
                {% do old[0].update(name=name) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro _check_schema_policy(settings, policy, added, lost, retyped, has_kept_rows) %}
    {% set added = added | map(attribute='name') | list %}
    {% set needed = added | select('in', settings.deciding) | list %}
    {% if (policy == 'fail' and (added or lost or retyped)) or (policy == 'ignore' and (lost or needed))
        or (policy == 'unset' and lost) %}
        {% set differences = [
            'new columns: ' ~ added | join(', ') if added,
            'lost columns: ' ~ lost | map(attribute='name') | join(', ') if lost,
        ] | select | list %}
        {% for stored, column in retyped %}
            {% do differences.append(column.name ~ ' was ' ~ stored.type ~ ' and is now ' ~ column.type) %}
        {% endfor %}
        {% set cure = "Set on_schema_change to 'append_new_columns' or 'sync_all_columns'" %}
        {# Beside kept rows, a full refresh drops no column. #}
        {% if not has_kept_rows %}
            {% set cure = cure ~ ', or run with --full-refresh' %}
        {% endif %}
        {% do twice._fail(settings.name,
            'the model and its table are out of sync (' ~ differences | join('; ') ~ '), and on_schema_change is '
                ~ ("'" ~ settings.on_schema_change ~ "'." if settings.on_schema_change else 'not set.'),
            cure ~ '.') %}
    {% elif policy == 'ignore' and added %}
        {% do twice._say(settings.name, 'not storing ' ~ added | join(', ')
            ~ ", because on_schema_change is 'ignore'") %}
    {% endif %}
{% endmacro %}


{#
    The `steps` that make `changes`, and the table's `columns` after them. `changes` has the lists add, drop and
    retype; the last holds pairs (stored, wanted).
#}
{% macro _alter_columns(settings, table, changes) %}
    {% set relation, after = table.relation, table.columns | reject('in', changes.drop) | list %}
    {% for stored, wanted in changes.retype %}
        {% set value = none if twice._type_holds(wanted, stored)
            else twice._first_altered_value(relation, stored, wanted) %}
        {% if value is not none %}
            {% do twice._fail(settings.name,
                'the column ' ~ stored.name ~ ' cannot change from ' ~ stored.type ~ ' to ' ~ wanted.type
                ~ ' without altering the stored value ' ~ value ~ '.',
                'Cast it in the model to a type that holds both, or run with --full-refresh.') %}
        {% endif %}
        {% set place = after.index(stored) %}
        {% do after.pop(place) %}
        {% do after.insert(place, dict(wanted, name=stored.name)) %}
    {% endfor %}
    {% do return({'columns': after + changes.add, 'steps': [dict(changes, kind='alter', table=relation)]
        if changes.add or changes.drop or changes.retype else []}) %}
{% endmacro %}


{# A full refresh beside kept or frozen rows is done in place, and drops none of their columns unless it is told to. #}
{% macro _schema_policy(settings, is_refresh) %}
    {% if is_refresh and settings.on_schema_change != 'sync_all_columns' %}
        {% do return('refresh') %}
    {% elif settings.has_contract and settings.on_schema_change in (none, 'ignore') %}
        {# Ignoring a change would leave a table that breaks its contract. #}
        {% do return('fail') %}
    {% endif %}
    {% do return(settings.on_schema_change or 'unset') %}
{% endmacro %}


{# A renamed column is empty in the stored rows. No batch could find them by it, and kept ones never get it back. #}
{% macro _refuse_renames(settings, table, added, lost, drops_kept_values) %}
    {% set names = added | map(attribute='name') | list %}
    {% set finding = names | select('in', [settings.event_time] + settings.key) | list %}
    {% if (finding or (names and lost and drops_kept_values)) and twice._has_rows(table.relation) %}
        {% do twice._fail(settings.name,
            'its stored rows have no ' ~ (finding or names) | join(', ') ~ ', so they would be doubled or lose values.',
            'If the column was renamed, rename it in ' ~ table.relation ~ ' too. Otherwise run with --full-refresh, '
                ~ 'and with the var twice_allow_loss if kept or frozen windows may go.') %}
    {% endif %}
{% endmacro %}
