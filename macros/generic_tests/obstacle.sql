{# Why a test cannot run in this invocation, through no fault of the model; or none. #}
{% macro _obstacle(name, node, options) %}
    {% do twice._require_supported_engine(node.name) %}
    {% set sampled_by, relation = twice._request(node.package_name).sampled_by, twice._relation_of(node) %}
    {% if sampled_by %}
        {% do return(sampled_by ~ ' builds no window to test.') %}
    {% elif (relation.database, relation.schema, relation.identifier) != (node.database, node.schema, node.alias) %}
        {% do return('It is deferred to ' ~ relation ~ ', which is tested in the target that built it.') %}
    {% endif %}

    {% set read, replays = [relation], name != 'no_gaps' %}
    {% for table in ['twice_ledger', 'twice_digests'] %}
        {% do read.append(api.Relation.create(node.database, target.schema, table)) %}
    {% endfor %}
    {% for side in twice._side_names() if replays %}
        {% do read.append(twice._sibling(relation, '__twice_' ~ side)) %}
    {% endfor %}
    {% for parent in twice._named_parents(node) if replays or options.stale %}
        {% do read.append(twice._relation_of(parent)) %}
    {% endfor %}
    {% set lacking = twice._engine('lacking_right')(read, replays) %}
    {% do return(lacking and 'This role may not ' ~ lacking ~ '. Run the test as the role that builds the model.') %}
{% endmacro %}
