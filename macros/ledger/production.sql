{# Finds production's table and ledger for a node that this target has only as a clone, or defers. #}

{# The table that a clone stands for, or none. On these engines, `dbt clone` makes a view of all its rows. #}
{% macro _cloned_from(node) %}
    {% set definition = twice._engine('view_definition')(api.Relation.create(node.database, node.schema, node.alias)) %}
    {% set name = '(?:"(?:[^"]|"")+"|[\\w$]+)' %}
    {% set found = twice._matched(('(?is:[\\s(]*select\\s+(?:\\*|{0}(?:(?:\\.|,\\s*){0})*)\\s+from\\s+'
        ~ '(?:({0})\\.)?({0})\\.({0})[\\s);]*)').format(name), definition or '') %}
    {% if not found %}
        {% do return(none) %}
    {% endif %}
    {% set parts = [] %}
    {% for part in found.groups() %}
        {% do parts.append(modules.re.sub('^"|"$', '', part or node.database).replace('""', '"')) %}
    {% endfor %}
    {% set origin, deferred = api.Relation.create(*parts, type='table'), twice._deferred_to(node) %}
    {% if deferred and deferred | lower == origin | lower %}
        {% do return(deferred) %}
    {% endif %}

    {# A model that used to be a view may have selected just so from its input. #}
    {% set texts = [twice._node_code(node)] %}
    {% for parent in twice._ancestors(node) if parent.config.get('materialized') != 'ephemeral' %}
        {% do texts.append(twice._relation_of(parent) | string) %}
    {% endfor %}
    {% if origin.identifier | lower in [node.alias | lower, node.name | lower]
        and not modules.re.search('(?i)' ~ twice._relation_pattern(origin), texts | join('\n')) %}
        {% do return(origin) %}
    {% endif %}
    {% do return(none) %}
{% endmacro %}


{# A target that writes outside its own schema leaves an empty table there, whose name says where its ledger is. #}
{% macro _leave_ledger_address(database, schema) %}
    {% set relation = api.Relation.create(database, schema, ('twice_ledger_in_' ~ target.schema)[:63], type='table') %}
    {% if schema != target.schema and not adapter.get_relation(database, schema, relation.identifier) %}
        {% do twice._create_ledger_tables({relation: {'relation': twice._traits().text}}, {}) %}
    {% endif %}
{% endmacro %}


{#
    The ledger that last recorded `origin`: its tables, and the table's `name` in it. None if this role can read no
    such ledger. It must be called outside a transaction.
#}
{% macro _production_ledger(origin) %}
    {% set name, found = origin.schema ~ '.' ~ origin.identifier, [] %}
    {% for table in dbt.list_relations_without_caching(origin.without_identifier()) | map(attribute=1)
        if twice._matched('twice_ledger(_in_.+)?', table) %}
        {% set schema = table[16:] or origin.schema %}
        {% set ledger = twice._ledger_tables(origin.database, schema) %}
        {% set last_recorded %}
            select max(finished_at) from {{ ledger.batches }}
            where relation = {{ twice._literal(name) }}
                and exists (select 1 from {{ ledger.digests }} as d where d.relation = {{ twice._literal(name) }})
        {% endset %}
        {% for rows in twice._attempt_reading(twice._query, last_recorded) if rows[0][0] %}
            {% do found.append((rows[0][0] | string, schema)) %}
        {% endfor %}
    {% endfor %}
    {% if not found %}
        {% do return(none) %}
    {% endif %}
    {% do return(dict(twice._ledger_tables(origin.database, (found | max)[1]), name=name)) %}
{% endmacro %}


{#
    The steps that copy production's record of a table, numbered on from this target's. Digests go by content, so they
    hold for the copy wherever its rows and its inputs are the same.
#}
{% macro _copy_record(node, production) %}
    {% set ledger, name = twice._ledger(node.database), twice._literal(twice._ledger_name(node)) %}
    {% set copy_id, steps = twice._literal(' ' ~ local_md5(invocation_id)[:8]), [] %}
    {% for ours, theirs, columns, number in [
        (ledger.digests, production.digests, twice._digest_columns(), 'entry'),
        (ledger.batches, production.batches, twice._ledger_columns(), 'batch_number'),
    ] %}
        {% set values = dict(zip(columns, columns), relation=name, table_id='table_id || ' ~ copy_id) %}
        {% do values.update({number: number ~ ' + (select coalesce(max(' ~ number ~ '), 0) from ' ~ ours
            ~ ' where relation = ' ~ name ~ ')'}) %}
        {% do steps.append({'kind': 'append', 'table': ours, 'sql': 'insert into ' ~ ours ~ ' (' ~ values | join(', ')
            ~ ')\nselect ' ~ values.values() | join(', ') ~ '\nfrom ' ~ theirs ~ ' where relation = '
            ~ twice._literal(production.name)}) %}
    {% endfor %}
    {% do return(steps) %}
{% endmacro %}
