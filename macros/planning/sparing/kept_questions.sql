{# Questions about the windows that need both rows that have aged out and rows that are new. #}
{% macro _stuck_windows(job, pieces, window, takes_all_rows) %}
    {% set stuck, until = [], (job.request.span or window)[1] %}
    {% for piece in pieces if piece.start < window[1] and window[0] < piece.end %}
        {# Of a table that twice did not build, only the calendar says that a month is still filling. #}
        {% set is_filling = piece.is_filling
            or (not piece.is_run and piece.has_rows and job.settings.grain not in ('hour', 'day')
            and until < piece.end) %}
        {% if piece.starved_by or (piece.state == 'kept' and is_filling and not takes_all_rows) %}
            {% do stuck.append(piece) %}
        {% endif %}
    {% endfor %}
    {% if not stuck %}
        {% do return([]) %}
    {% endif %}
    {% set spans = twice._overlaps(twice._whole_windows(stuck, job.settings.grain), [window]) %}
    {% set slice = stuck[0].starved_by or stuck[0].kept_by %}
    {% set name, cure = 'its input', 'To keep such days from now on, let it read a daily idempotent model.' %}
    {% if slice %}
        {% set name = twice._input_name(slice.read.node) %}
    {% endif %}
    {% if job.settings.grain == 'day' and slice and slice.before == 0 %}
        {% set cure = 'To keep such hours from now on, let it read an hourly idempotent model.' %}
    {% endif %}
    {% do return([{
        'spans': spans,
        'cause': twice._describe_spans(spans) ~ ' can be neither kept nor built: it needs new rows of ' ~ name
            ~ ', and also earlier ones that ' ~ name ~ ' no longer has.',
        'cure': cure ~ '\nTo build it from the rows that are left: '
            ~ twice._command_for('dbt build', job, spans, allows_loss=true),
    }]) %}
{% endmacro %}


{% macro _refuse_kept_dates(job, pieces, window) %}
    {% set piece = twice._pieces_within(pieces, [window]) | selectattr('state', 'eq', 'kept') | first | default({}) %}
    {% set cause = twice._describe_span(window) ~ ' is kept, because ' ~ piece.reason ~ '. Nothing was written.' %}
    {% set cure = 'To rebuild it from the rows that are left, add the var twice_allow_loss: true' %}
    {% if job.is_writer %}
        {% do twice._fail(job.settings.name, cause, cure) %}
    {% endif %}
    {% do return({'spans': [window], 'cause': cause, 'cure': cure}) %}
{% endmacro %}
