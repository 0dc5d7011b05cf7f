{# What callers do with the pieces that the judge returns. #}

{% macro _spans_of(pieces) %}
    {% set pieces = pieces | list %}
    {% do return(twice._join_spans(zip(pieces | map(attribute='start'), pieces | map(attribute='end')) | list)) %}
{% endmacro %}


{% macro _whole_windows(pieces, grain) %}
    {% do return(twice._widen_all(twice._spans_of(pieces), grain)) %}
{% endmacro %}


{% macro _pieces_within(pieces, spans) %}
    {% set within = [] %}
    {% for start, end in spans %}
        {% do within.extend(pieces | selectattr('start', 'lt', end) | selectattr('end', 'gt', start)) %}
    {% endfor %}
    {% do return(within) %}
{% endmacro %}


{# The pieces, with `changes` to their parts in `spans` if they have one of the `states`. #}
{% macro _relabelled(pieces, states, spans, changes) %}
    {% set result = pieces | rejectattr('state', 'in', states) | list %}
    {% for piece in pieces if piece.state in states %}
        {% for start, end in twice._overlaps([(piece.start, piece.end)], spans) %}
            {% do result.append(dict(piece, start=start, end=end, **changes)) %}
        {% endfor %}
        {% for start, end in twice._without_spans([(piece.start, piece.end)], spans) %}
            {% do result.append(dict(piece, start=start, end=end)) %}
        {% endfor %}
    {% endfor %}
    {% do return(result | sort(attribute='start')) %}
{% endmacro %}
