{# This engine's macro for an operation. docs/engines.md lists the operations. #}
{% macro _engine(operation) %}
    {% if not dbt_version.startswith('1.') %}
        {% for prefix in [adapter.type() ~ '_on_dbt_2', adapter.type(), 'default']
            if twice[prefix ~ '__twice_' ~ operation] is defined %}
            {% do return(twice[prefix ~ '__twice_' ~ operation]) %}
        {% endfor %}
    {% endif %}
    {# Dispatch is slow, so nodes share its answers. They share names, since a macro is bound to one node's context. #}
    {% set names = {} %}
    {% if execute %}
        {% set names = graph.setdefault('_twice', {}).setdefault(invocation_id ~ ' operations', {}) %}
    {% endif %}
    {% if operation in names %}
        {% do return(twice[names[operation]]) %}
    {% endif %}
    {# Under another name, because dbt's parser accepts only a constant in a call of adapter.dispatch. #}
    {% set dispatch = adapter.dispatch %}
    {% set found = dispatch('twice_' ~ operation, 'twice') %}
    {% if found.macro.package_name == 'twice' %}
        {% do names.update({operation: found.macro.name}) %}
    {% endif %}
    {% do return(found) %}
{% endmacro %}


{# How this engine spells things, and what it can do. #}
{% macro _traits() %}
    {% if not dbt_version.startswith('1.') %}
        {% do return(twice._engine('traits')()) %}
    {% endif %}
    {% do return(context.get('_twice_traits') or context.setdefault('_twice_traits', twice._engine('traits')())) %}
{% endmacro %}
