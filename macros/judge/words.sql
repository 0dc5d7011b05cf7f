{# The `cause` and the `reason` of a piece, from the judge's short form. #}
{% macro _in_words(job, table, piece, slices) %}
    {% set word, _, detail = (piece.cause or '').partition(' ') %}
    {% if piece.state == 'kept' %}
        {% do return(twice._why_kept(piece)) %}
    {% elif piece.is_run and piece.state != 'frozen' and table.heads.failed_before and not table.heads.has_passed %}
        {% do return({'state': 'stale', 'cause': 'code', 'reason': 'its rows depend on how its days are batched'}) %}
    {% elif not word or piece.state == 'frozen' %}
        {% do return({'cause': none, 'reason': none}) %}
    {% elif word == 'input' %}
        {% set read = slices[detail | int].read %}
        {% do return({'cause': 'input', 'reason': twice._why_changed(job, read), 'changed_node': read.node,
            'is_read_whole': not (read.column or read.is_looked_up)}) %}
    {% elif word == 'unwatched' %}
        {% do return({'cause': 'input',
            'reason': twice._input_name(slices[detail | int].read.node) ~ ' was not watched when this was built'}) %}
    {% endif %}
    {% set cause, reason = {
        'unrecorded': ('input', 'an earlier release built it, or nothing recorded what it read'),
        'raced': ('input', 'two runs recorded it at once'),
        'restored': ('input', 'it was kept, and its input has those rows again'),
        'pending': ('input', 'a row of it had moved on to a window that was not built'),
        'zone': ('zone', 'it was built in the time zone ' ~ detail),
        'code': ('code', 'its SQL, its settings or a view that it reads has changed'),
        'table': ('table', 'its stored rows are not those that twice left'),
        'earlier': ('earlier', 'an earlier window changed after this was built'),
        'early': ('early', 'it was built before it had ended'),
    }[word] %}
    {% do return({'cause': cause, 'reason': reason}) %}
{% endmacro %}


{% macro _why_changed(job, read) %}
    {% set name = twice._input_name(read.node) %}
    {% if read.is_looked_up %}
        {% do return('what it looks up in ' ~ name ~ ' changed') %}
    {% elif read.column %}
        {% do return(name ~ ' changed') %}
    {% endif %}
    {% do return(name ~ ' changed, and nothing shows which of its days a window reads. '
        ~ twice._cure_for_whole_read(job, read)) %}
{% endmacro %}


{% macro _cure_for_whole_read(job, read) %}
    {% set dated = [] %}
    {% for call in job.calls if call.macro == 'read' %}
        {% do dated.extend(twice._ancestors_named(job.node, call.relation)) %}
    {% endfor %}
    {% for node in dated if node.config.materialized in ('view', 'ephemeral')
        and read.node.unique_id in twice._lineage(node).inputs %}
        {% set step = {'view': 'give it', 'ephemeral': 'make it a view with'}[node.config.materialized] %}
        {% do return('To go by the rows of ' ~ node.name ~ ', ' ~ step ~ " meta={'twice': {'watch': 'rows'}}") %}
    {% endfor %}
    {% set others = dated | rejectattr('unique_id', 'eq', read.node.unique_id) | list %}
    {% if not others %}
        {% do return('Read it only with twice.read, or list it in meta.twice.ignore_changes') %}
    {% endif %}
    {% do return('Read it with twice.read or, if it is a dimension, with twice.lookup(' ~ twice._ref_of(read.node)
        ~ ', key=..., columns=[...], matching=' ~ twice._ref_of(others[0]) ~ ', by=...)') %}
{% endmacro %}


{% macro _ref_of(node) %}
    {% if node.resource_type == 'source' %}
        {% do return("source('" ~ node.source_name ~ "', '" ~ node.name ~ "')") %}
    {% endif %}
    {% do return("ref('" ~ node.name ~ "')") %}
{% endmacro %}


{% macro _why_kept(piece) %}
    {% set reason = 'its input no longer has the rows that it was built from' %}
    {% if piece.kept_by %}
        {% set reason = reason.replace('its input', twice._input_name(piece.kept_by.read.node)) %}
    {% endif %}
    {% if piece.has_new_code %}
        {% do return({'cause': 'code', 'reason': reason ~ ', and its code has changed since'}) %}
    {% endif %}
    {% do return({'cause': 'aged', 'reason': reason}) %}
{% endmacro %}
