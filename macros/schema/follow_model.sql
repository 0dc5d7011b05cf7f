{#
    Applies on_schema_change to the stored table, and returns it with `all_columns` as they are afterwards. Its
    `columns` leave out those that fill themselves and that the model does not return: they are somebody else's.
#}
{% macro _follow_model(settings, wanted, table, is_refresh=false, has_kept_rows=false) %}
    {% set policy = twice._schema_policy(settings, is_refresh) %}
    {% for each in [table] + table.sides.values() | list if policy not in ('ignore', 'fail') %}
        {% do twice._follow_spelling(settings, wanted, each) %}
    {% endfor %}
    {% set changes, columns, retyped = {'add': [], 'drop': [], 'retype': []}, [], [] %}
    {% for stored, column in twice._counterparts(table.columns, wanted) %}
        {% if column and not twice._type_holds(stored, column) %}
            {# As in dbt, text grows under every policy. #}
            {% set grows = column.kind == 'text' and stored.kind == 'text' %}
            {% if not grows %}
                {% do retyped.append(column.name ~ ' was ' ~ stored.type ~ ' and is now ' ~ column.type) %}
            {% endif %}
            {% if grows or policy in ('sync_all_columns', 'refresh') %}
                {% do changes.retype.append((stored, column)) %}
                {% set stored = dict(column, name=stored.name) %}
            {% endif %}
        {% endif %}
        {% do columns.append(stored) %}
    {% endfor %}
    {% set added, unreturned = twice._lacking(wanted, table.columns), twice._lacking(table.columns, wanted) %}
    {% set others = unreturned | selectattr('name', 'in', table.defaulted or []) | list %}
    {% set lost = unreturned | reject('in', others) | list %}

    {% do twice._refuse_renames(settings, table, added, lost, policy == 'sync_all_columns' and has_kept_rows) %}
    {% do twice._check_schema_policy(settings, policy, added, lost, retyped, has_kept_rows) %}
    {% if policy != 'ignore' %}
        {% do changes.update(add=added) %}
    {% endif %}
    {% if policy == 'sync_all_columns' %}
        {% do changes.update(drop=lost) %}
    {% endif %}
    {% do twice._engine('write')(twice._alter_steps(settings, table.relation, changes)) %}
    {% set columns = columns | reject('in', changes.drop) | list + changes.add %}
    {% do return(dict(table, all_columns=columns, columns=columns | reject('in', others) | list)) %}
{% endmacro %}


{#
    Where names are case-sensitive, a column whose name changes only in case would pass for one lost and one new, and
    lose its values. It is renamed instead, in the database and in what `table` says of it.
#}
{% macro _follow_spelling(settings, wanted, table) %}
    {% set added = twice._lacking(wanted, table.columns) | map(attribute='name') | list %}
    {% set lost = twice._lacking(table.columns, wanted) %}
    {% set spellings = (added + lost | map(attribute='name') | list) | map('lower') | list %}
    {% for name in added %}
        {% for column in lost if column.name | lower == name | lower %}
            {% if spellings | select('eq', name | lower) | list | length > 2 %}
                {% do twice._fail(settings.name,
                    'several columns differ from ' ~ name ~ ' only in case, so it is not clear which was renamed.',
                    'Rename the column in ' ~ table.relation ~ ' by hand, or run with --full-refresh.') %}
            {% endif %}
            {% do twice._engine('write')([{'kind': 'alter', 'table': table.relation, 'rename': [(column.name, name)],
                'add': [], 'drop': [], 'retype': []}]) %}
            {% do column.update(name=name) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro _check_schema_policy(settings, policy, added, lost, retyped, has_kept_rows) %}
    {% set added, lost = added | map(attribute='name') | list, lost | map(attribute='name') | list %}
    {% set needed = added | select('in', settings.deciding) | list %}
    {% if {'fail': added or lost or retyped, 'ignore': lost or needed, 'unset': lost}.get(policy) %}
        {% set differences = [] %}
        {% for label, names in [('new', added), ('lost', lost)] if names %}
            {% do differences.append(label ~ ' columns: ' ~ names | join(', ')) %}
        {% endfor %}
        {% set setting -%}
            {% if settings.on_schema_change %}'{{ settings.on_schema_change }}'{% else %}not set{% endif %}
        {%- endset %}
        {# Beside kept rows, a full refresh drops no column. #}
        {% set or_refresh %}{% if not has_kept_rows %}, or run with --full-refresh{% endif %}{% endset %}
        {% do twice._fail(settings.name,
            'the model and its table are out of sync (' ~ (differences + retyped) | join('; ')
                ~ '), and on_schema_change is ' ~ setting ~ '.',
            "Set on_schema_change to 'append_new_columns' or 'sync_all_columns'" ~ or_refresh ~ '.') %}
    {% elif policy == 'ignore' and added %}
        {% do twice._say(settings.name, 'not storing ' ~ added | join(', ')
            ~ ", because on_schema_change is 'ignore'") %}
    {% endif %}
{% endmacro %}


{# `changes` has the lists add, drop and retype. The last holds pairs (stored, wanted). #}
{% macro _alter_steps(settings, relation, changes) %}
    {% for stored, wanted in changes.retype %}
        {% for row in twice._altered(relation, stored, wanted) %}
            {% do twice._fail(settings.name,
                'the column ' ~ stored.name ~ ' cannot change from ' ~ stored.type ~ ' to ' ~ wanted.type
                ~ ' without altering the stored value ' ~ row[0] ~ '.',
                'Cast it in the model to a type that holds both. Or run with --full-refresh, and with the var '
                    ~ 'twice_allow_loss if kept or frozen windows may go.') %}
        {% endfor %}
    {% endfor %}
    {% if changes.add or changes.drop or changes.retype %}
        {% do return([dict(changes, kind='alter', table=relation)]) %}
    {% endif %}
    {% do return([]) %}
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
