{# An input's meta.twice. #}
{% macro _input_settings(node) %}
    {% set ours = {} %}
    {% for meta in [node.get('source_meta'), node.get('meta'), node.config.get('meta')]
        if meta and meta.get('twice') is mapping %}
        {% do ours.update(meta.twice) %}
    {% endfor %}
    {% do return(ours) %}
{% endmacro %}


{# What an input is watched `by`: rows, loaded_at with the SQL of its `field`, or none. #}
{% macro _watch(node) %}
    {% set ours = twice._input_settings(node) %}
    {% set watch = ours.get('watch') %}
    {% set field = node.get('loaded_at_field') or node.config.get('loaded_at_field') or ours.get('loaded_at_field') %}
    {% if watch is false %}
        {% do return({'by': none}) %}
    {% elif watch not in (none, true, 'rows', 'loaded_at') %}
        {% do twice._fail(twice._input_name(node), "meta.twice.watch is '" ~ watch ~ "'.",
            'Choose from: rows, loaded_at, false.') %}
    {% elif watch == 'loaded_at' and not field %}
        {% do twice._fail(twice._input_name(node), 'meta.twice.watch is loaded_at, but it has no loaded_at_field.',
            'Set loaded_at_field to the column that says when a row was last written, or use watch: rows.') %}
    {% elif watch and node.config.get('materialized') == 'ephemeral' %}
        {% do twice._fail(twice._input_name(node), 'an ephemeral model has no rows to watch.',
            'Make it a view, or watch what it reads.') %}
    {% elif watch == 'loaded_at' %}
        {% do return({'by': 'loaded_at', 'field': field}) %}
    {% endif %}
    {% do return({'by': 'rows'}) %}
{% endmacro %}


{% macro _volatile_names(node) %}
    {% do return(twice._as_list(twice._input_settings(node).get('volatile')) | map('trim', ' "') | map('lower')
        | list) %}
{% endmacro %}
