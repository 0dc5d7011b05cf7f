{# Why a run builds each of its windows, for its summary and for `twice plan`. #}

{# Splits batches into stretches, each with a `span`, and the `cause` and `reason` for which the run builds it. #}
{% macro _stretches(job, run, batches) %}
    {% set stretches, spans = [], twice._join_spans(batches) %}
    {% if not spans %}
        {% do return([]) %}
    {% elif not job.request.resume or run.replaces or not job.has_windows %}
        {% do return([dict(twice._why_all_is_built(job, run), span=spans[0])]) %}
    {% endif %}
    {% for piece in run.pieces if piece.start < spans[-1][1] and spans[0][0] < piece.end %}
        {% set why = twice._why_piece_is_built(job, piece) %}
        {% for start, end in twice._overlaps([(piece.start, piece.end)], spans) %}
            {% if stretches and stretches[-1].span[1] == start and stretches[-1].reason == why.reason %}
                {% do stretches[-1].update(span=(stretches[-1].span[0], end), cause=why.cause) %}
            {% else %}
                {% do stretches.append(dict(why, span=(start, end))) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do return(stretches) %}
{% endmacro %}


{% macro _why_all_is_built(job, run) %}
    {% set faults = run.pieces | selectattr('state', 'eq', 'stale') | rejectattr('cause', 'eq', 'waiting') | list %}
    {% if not job.request.resume or not run.pieces %}
        {% do return({'cause': 'asked for', 'reason': 'it was asked for'}) %}
    {% elif faults %}
        {% do return({'cause': faults[0].cause, 'reason': faults[0].reason}) %}
    {% elif run.pieces[0].state == 'missing' %}
        {% do return({'cause': 'missing', 'reason': 'it was never built'}) %}
    {% endif %}
    {% do return({'cause': 'for a new date', 'reason': 'it has no window, and is built for each new date'}) %}
{% endmacro %}


{% macro _why_piece_is_built(job, piece) %}
    {% if piece.state == 'missing' %}
        {% do return({'cause': 'missing', 'reason': 'it was never built'}) %}
    {% elif piece.cause and piece.cause != 'waiting' %}
        {% do return({'cause': piece.cause, 'reason': piece.reason}) %}
    {% elif piece.state == 'open' or piece.is_unfinished %}
        {% do return({'cause': 'unfinished', 'reason': 'it had not ended when it was built'}) %}
    {% elif job.is_plain_upsert %}
        {% do return({'cause': 'for their keys', 'reason': 'it may share keys with a window that is built'}) %}
    {% elif job.is_ordered and not job.settings.lookback %}
        {% do return({'cause': 'earlier', 'reason': 'an earlier window is built first'}) %}
    {% endif %}
    {% do return({'cause': 'for the lookback',
        'reason': 'it is within the lookback, or shares a grain with a stale time'}) %}
{% endmacro %}


{# The plan in words, for the model's line in the log. #}
{% macro _summary(job, run, window, wanted) %}
    {% set request, settings = job.request, job.settings %}
    {% set built = twice._join_spans(run.batches | reject('in', run.takes) | list) %}
    {% if request.catches_up %}
        {% do return(twice._describe_spans(built or run.takes) or 'nothing to do') %}
    {% elif not (settings.event_time or request.resume) %}
        {% do return('all rows returned') %}
    {% endif %}
    {% set words = [twice._describe_span(window), 'already built'] %}
    {% if not request.resume %}
        {% set words = [twice._describe_span(twice._widen(window, settings.grain, settings.lookback))] %}
    {% elif built %}
        {% set words = [words[0], 'only what was missing or stale'] %}
    {% endif %}
    {% set left_out = twice._without_spans(twice._join_spans(wanted), built) %}
    {% if left_out %}
        {% do words.append('but not ' ~ twice._describe_spans(left_out) ~ ', which is kept, frozen or before begin') %}
    {% endif %}
    {% do return(words | join(', ')) %}
{% endmacro %}
