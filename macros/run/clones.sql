{#
    A pull request's schema has production's models as views from `dbt clone`. One that this run builds becomes a copy
    of production's table first, with its side tables and its record. That comes before all hooks, which could
    otherwise write production's table through the view.
#}
{% macro _copy_if_clone(node) %}
    {% set origin = twice._cloned_from(node) %}
    {% if not origin %}
        {% do return(none) %}
    {% endif %}
    {% set production, relation = twice._production_ledger(origin), this.incorporate(type='table') %}
    {% set request = twice._request(node.package_name) %}
    {% do twice._end_reading() %}
    {% do twice._engine('begin')({'model': node.name, 'table': relation, 'lock': twice._ledger_name(node),
        'timeout': request.lock_timeout, 'zone': request.zone}) %}
    {% set here, there = twice._inspect_with_sides(relation), twice._inspect_with_sides(origin) %}
    {% if here[0].kind == 'view' and there[0].kind == 'table' and there[0].mark != 'trial' %}
        {% do twice._copy_tables(node, here, there, there[0].mark and production) %}
    {% endif %}
    {% do twice._engine('commit')() %}
{% endmacro %}


{#
    The record comes first: if production is written meanwhile, the copied rows differ from it, and are stale. The
    model's table comes last, so that without transactions a crash leaves a clone to copy again.
#}
{% macro _copy_tables(node, here, there, production) %}
    {% set steps = [] %}
    {% if production %}
        {% do steps.extend(twice._copy_record(node, production)) %}
    {% endif %}
    {% for ours, theirs in zip(here, there) | list | reverse %}
        {% if theirs.kind %}
            {% do steps.append(twice._create_side_table(ours, theirs.relation, theirs.columns, [])) %}
        {% elif ours.kind %}
            {% do steps.append({'kind': 'drop', 'tables': [ours.relation]}) %}
        {% endif %}
    {% endfor %}
    {% if production %}
        {% do twice._engine('write')(steps + [{'kind': 'mark', 'table': here[0].relation, 'mark': 'built'}]) %}
        {% do twice._say(node.name, 'copied ' ~ there[0].relation ~ ', with its built windows') %}
    {% else %}
        {% do twice._engine('write')(steps) %}
        {% do twice._say(node.name, 'copied ' ~ there[0].relation
            ~ '. No ledger that this role may read records it, so it is taken over') %}
    {% endif %}
{% endmacro %}
