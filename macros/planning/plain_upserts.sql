{#
    With no event_time, no row says which window it is from. So when a finished window has changed, a key's best row may
    now lie in any other, and all are built again. Where the last write wins, the later ones always are.
#}
{% macro _with_windows_of_the_same_keys(job, table, run, wanted) %}
    {% set built = run.pieces | selectattr('is_run') | list %}
    {% for piece in twice._pieces_within(built, wanted) if piece.state == 'stale' and piece.cause != 'waiting'
        and (piece.has_fewer or not piece.is_unfinished) and not twice._keeps_keys(job, table, run) %}
        {% do return(twice._join_spans(wanted + twice._spans_of(built))) %}
    {% endfor %}
    {% if job.last_write_wins %}
        {% do return(twice._with_later_pieces(wanted, built)) %}
    {% endif %}
    {% do return(wanted) %}
{% endmacro %}


{# Some `spans`, and those of the `pieces` that come after the start of the first. #}
{% macro _with_later_pieces(spans, pieces) %}
    {% set later = spans and twice._overlaps(twice._spans_of(pieces), [(spans[0][0], twice._all_time()[1])]) %}
    {% do return(twice._join_spans(spans + later)) %}
{% endmacro %}


{# Whether a batch of this `scope` is all that the table was built from, and counts would have shown a purge. #}
{% macro _reads_all_again(job, run, scope) %}
    {% set built = run.pieces | selectattr('is_run') | list %}
    {% do return(built and not twice._without_spans(twice._spans_of(built), scope)
        and not built | selectattr('is_uncounted') | list and not twice._inputs_of(job).is_blind) %}
{% endmacro %}
