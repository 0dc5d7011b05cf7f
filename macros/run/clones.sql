{#
    A pull request's schema has production's models as views from `dbt clone`, or defers to them. One that this run
    builds becomes a copy of production's table first, with its side tables and its record. For one that is only read,
    the record is enough. Production is never written.
#}

{# At the start of a run, before threads could race to copy one record. Notes on each node whether it is a clone. #}
{% macro _find_clones(selected) %}
    {% set ours = graph.nodes.values() | selectattr('config.materialized', 'eq', 'idempotent') | list %}
    {% set borrowed = {} %}
    {% for database, some in ours | groupby('database', case_sensitive=true) %}
        {% for schema, nodes in some | groupby('schema', case_sensitive=true) %}
            {% set rows = dbt.list_relations_without_caching(api.Relation.create(database, schema)) %}
            {% set kinds = dict(zip(rows | map(attribute=1) | map('lower'), rows | map(attribute=3))) %}
            {% for node in nodes if kinds.get(node.alias | lower, 'view' if node.defer_relation) == 'view' %}
                {% do borrowed.update({node.unique_id: node.alias | lower in kinds}) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {% do context.update(_twice_has_read=true) %}
    {% do twice._prepare_borrowed(selected, borrowed) if borrowed %}
{% endmacro %}


{# `borrowed` says by id whether a model without a table here is a view, or else deferred. #}
{% macro _prepare_borrowed(selected, borrowed) %}
    {% for node in selected %}
        {% for parent in twice._ancestors(node) if parent.unique_id in borrowed
            and parent.unique_id not in selected_resources %}
            {% do twice._borrow_record(parent, twice._cloned_from(parent) if borrowed.pop(parent.unique_id)
                else twice._deferred_to(parent)) %}
        {% endfor %}
        {% set origin = twice._cloned_from(node) if borrowed.get(node.unique_id) %}
        {% do twice._prepare_clone(node, origin) if origin %}
    {% endfor %}
{% endmacro %}


{% macro _borrow_record(node, origin) %}
    {% set production = origin and twice._production_ledger(node, origin) %}
    {% if production %}
        {% do twice._prepare_ledger(node.database) %}
        {% do twice._lock_for_copy(node) %}
        {% do twice._follow_production(node, production) %}
        {% do twice._engine('commit')() %}
    {% endif %}
{% endmacro %}


{% macro _lock_for_copy(node, table=none) %}
    {% set request = twice._request(node.package_name) %}
    {% do twice._engine('begin')({'model': node.name, 'table': table, 'lock': twice._ledger_name(node),
        'timeout': request.lock_timeout, 'zone': request.zone}) %}
{% endmacro %}


{# Its fingerprints and its inputs' are copied now, before anything in this run looks at those. #}
{% macro _prepare_clone(node, origin) %}
    {% set production, inputs = twice._production_ledger(node, origin), {} %}
    {% do twice._lock_for_copy(node) %}
    {% for parent in twice._ancestors(node) if production and 'sql_checksum' in production.columns
        and twice._input_kind(parent) == 'watched' %}
        {% set here = api.Relation.create(parent.database, parent.schema, parent.alias)
            if parent.resource_type != 'source' and parent.unique_id in selected_resources
            else twice._relation_of(parent) %}
        {% set there = here if parent.resource_type == 'source'
            else twice._deferred_to(parent) or twice._cloned_from(parent) %}
        {% do inputs.update(twice._copy_fingerprints(node.database, production, there, here)) if there %}
    {% endfor %}
    {% do twice._copy_fingerprints(node.database, production, origin, api.Relation.create(node.database, node.schema,
        node.alias)) if production and 'sql_checksum' in production.columns %}
    {% do twice._engine('commit')() %}
    {% do twice._shared('clones').update({node.unique_id: (origin, production, inputs)}) %}
    {% do node.update(twice_is_clone_in=invocation_id) %}
{% endmacro %}


{# It comes before all hooks, which could otherwise write production's table through the view. #}
{% macro _copy_clone(node) %}
    {% set origin, production, inputs = twice._shared('clones')[node.unique_id] %}
    {% set relation = this.incorporate(type='table') %}
    {% do twice._lock_for_copy(node, relation) %}
    {% set head = production and twice._last_number(production.batches, production.name) %}
    {% set here, there = twice._inspect_with_sides(relation), twice._inspect_with_sides(origin) %}
    {% if here[0].kind == 'view' and there[0].kind == 'table' and there[0].mark != 'trial' %}
        {% set is_recorded = production and there[0].mark %}
        {% set steps = twice._copy_record(node, production, head, inputs) if is_recorded else [] %}
        {# The model's table comes last, so that without transactions a crash leaves a clone to copy again. #}
        {% for ours, theirs in zip(here, there) | list | reverse if ours.kind or theirs.kind %}
            {% do steps.append(twice._create_side_table(ours, theirs.relation, theirs.columns, []) if theirs.kind
                else {'kind': 'drop', 'tables': [ours.relation]}) %}
        {% endfor %}
        {% do steps.append({'kind': 'mark', 'table': relation, 'mark': 'built'}) if is_recorded %}
        {% do twice._engine('write')(steps, none) %}
        {% if production and head != twice._last_number(production.batches, production.name) %}
            {% do twice._fail(node.name, 'a run wrote ' ~ origin ~ ' while it was being copied.',
                'Run `dbt clone --full-refresh --select ' ~ node.name ~ '`, and then this again.') %}
        {% endif %}
        {% do twice._say(node.name, 'copied ' ~ origin ~ (', with its built windows' if is_recorded
            else '. No ledger that this role may read records it, so it is taken over')) %}
    {% endif %}
    {% do twice._engine('commit')() %}
{% endmacro %}


{% macro _inspect_with_sides(relation) %}
    {% set relations = [relation] %}
    {% for name in twice._strategies() | sum(attribute='side_tables', start=[]) | unique %}
        {% do relations.append(twice._sibling(relation, '__twice_' ~ name)) %}
    {% endfor %}
    {% do return(twice._engine('inspect')(relations)) %}
{% endmacro %}


{% macro _copy_record(node, production, head, fingerprints) %}
    {% set inputs = dict(fingerprints) %}
    {% for parent in twice._ancestors(node) if parent.config.get('materialized') == 'idempotent' %}
        {% set common = twice._last_common_batch(parent, production) %}
        {% do inputs.update({common.name: {'name': twice._ledger_name(parent), 'there': common.there,
            'shift': (common.here - common.there) | int}}) if common %}
    {% endfor %}
    {% do return(twice._copy_batches(node, production, 0, head,
        twice._last_number(twice._ledger_tables(node.database).batches, twice._ledger_name(node)),
        twice._seen_here(production, inputs))) %}
{% endmacro %}
