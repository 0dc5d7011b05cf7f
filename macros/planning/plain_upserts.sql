{#
    With no event_time, no row says which window it is from. So when one has changed, a key's best row may now lie in
    any other, and all are built again. If today has only gained rows, that waits until its window has ended. Where
    the last write wins, the later windows are always built again.
#}
{% macro _with_windows_of_the_same_keys(job, table, run, wanted) %}
    {% set built = run.pieces | selectattr('is_run') | list %}
    {% for piece in twice._pieces_within(built, wanted) if piece.state == 'stale' and piece.cause != 'waiting'
        and (piece.has_ended or not (piece.changed_node and piece.has_only_filled))
        and not twice._keeps_keys(job, table, run) %}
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


{# Whether a batch rebuilds windows, and counts vouch that all the table's rows came from inputs that have not aged. #}
{% macro _may_find_withdrawn_rows(job, table, run, scope) %}
    {% do return(twice._pieces_within(run.pieces, scope) | selectattr('is_run') | list
        and not run.pieces | selectattr('is_run') | selectattr('is_uncounted') | list
        and not (table.is_taken_over or twice._inputs_of(job).is_blind)) %}
{% endmacro %}
