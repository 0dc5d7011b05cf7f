{#
    With no event_time, no row says which window it is from. So when one has changed, a key's best row may now lie in
    any other, and all are built again. If today has only gained rows, that waits until its window has ended. Where
    the last write wins, the later windows are always built again.
#}
{% macro _with_windows_of_the_same_keys(job, table, run, wanted) %}
    {% set built = run.pieces | selectattr('is_run') | list %}
    {% if twice._has_changed(twice._pieces_within(built, wanted)) and not twice._keeps_keys(job, table, run) %}
        {% do return(twice._join_spans(wanted + twice._spans_of(built))) %}
    {% elif job.last_write_wins %}
        {% do return(twice._with_later_pieces(wanted, built)) %}
    {% endif %}
    {% do return(wanted) %}
{% endmacro %}


{% macro _has_changed(pieces) %}
    {% for piece in pieces if piece.state == 'stale' and piece.cause != 'waiting'
        and (piece.has_ended or not (piece.changed_node and piece.has_only_filled)) %}
        {% do return(true) %}
    {% endfor %}
    {% do return(false) %}
{% endmacro %}


{# Some `spans`, and those of the `pieces` that come after the start of the first. #}
{% macro _with_later_pieces(spans, pieces) %}
    {% set later = spans and twice._overlaps(twice._spans_of(pieces), [(spans[0][0], twice._all_time()[1])]) %}
    {% do return(twice._join_spans(spans + later)) %}
{% endmacro %}


{#
    What a stored row means that a batch lacks. It `may_be_withdrawn` if counts vouch that no input has aged. Only after
    a change, and only if they always have, does it count that a whole key is missing.
#}
{% macro _options_of_plain_upsert(job, table, run, scope) %}
    {% set built = run.pieces | selectattr('is_run') | list %}
    {% if not twice._pieces_within(built, scope) or built | selectattr('is_uncounted') | list or table.is_taken_over
        or twice._inputs_of(job).is_blind %}
        {% do return({}) %}
    {% endif %}
    {% set has_aged = table.heads.has_kept or run.pieces | selectattr('is_kept') | list %}
    {% set may_lack_keys = twice._has_changed(twice._pieces_within(built, scope))
        and not (has_aged or job.hooks_write_table) and twice._was_always_counted(job, table, run.survey) %}
    {% do return({'may_be_withdrawn': true, 'may_lack_keys': may_lack_keys,
        'is_in_doubt': may_lack_keys and not job.request.allows_loss and built | selectattr('may_lack_rows') | list}) %}
{% endmacro %}
