{#
    Two targets can write one table through a fixed schema, and each has a ledger of its own. So a target that writes
    outside its own schema leaves an empty table there, whose name says where its ledger is.
#}
{% macro _leave_ledger_address(database, schema) %}
    {% set relation = api.Relation.create(database, schema, ('twice_ledger_in_' ~ target.schema)[:63], type='table') %}
    {% if schema != target.schema and not adapter.get_relation(database, schema, relation.identifier) %}
        {% do twice._create_ledger_tables({relation: {'relation': twice._traits().text, 'batch_number': 'bigint'}},
            {}) %}
    {% endif %}
{% endmacro %}


{#
    How many batches of other targets have changed a model's table. A ledger that is gone, or that this role may not
    read, raises an error that would end a transaction, so the first call for a schema comes outside of one.
#}
{% macro _other_writes(node) %}
    {% set known, place = twice._shared('other writes'), (node.database, node.schema) %}
    {% if place not in known %}
        {% set counts = {} %}
        {% do context.update(_twice_has_read=true) %}
        {% for name in dbt.list_relations_without_caching(api.Relation.create(*place)) | map(attribute=1)
            if modules.re.fullmatch('twice_ledger(_in_.+)?', name) %}
            {% set schema = name[16:] or node.schema %}
            {% do twice._add_writes(counts, node.database, schema) if schema | lower != target.schema | lower %}
        {% endfor %}
        {% do known.update({place: counts}) %}
    {% endif %}
    {% do return(known[place].get(twice._ledger_name(node), 0)) %}
{% endmacro %}


{% macro _add_writes(counts, database, schema) %}
    {% for rows in twice._attempt_reading(twice._count_writes, database, schema) %}
        {% for name, count in rows %}
            {% do counts.update({name: counts.get(name, 0) + count | int}) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro _count_writes(database, schema) %}
    {% do return(adapter.execute('select relation, count(*) from ' ~ twice._ledger_tables(database, schema).batches
        ~ ' where changed group by relation', fetch=true)[1].rows) %}
{% endmacro %}
