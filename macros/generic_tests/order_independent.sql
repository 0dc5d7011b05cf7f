{% test order_independent(model, pieces=7, tolerance=1e-9) %}
    {{ twice._test_sql('order_independent', {'pieces': pieces, 'tolerance': tolerance}) }}
{% endtest %}


{% macro _check_order_independent(job, table, compiled, options) %}
    {% set settings = job.settings %}
    {% do twice._require_window(job, 'order_independent') %}
    {% if options.pieces is not integer or options.pieces < 2 or options.pieces > 1000 %}
        {% do twice._fail(settings.name, "twice.order_independent got pieces='" ~ options.pieces ~ "'.",
            'Pass a whole number from 2 to 1000.') %}
    {% endif %}

    {% set window, last, tied = job.window, table.last_batch, twice._tied_to_dates(job, compiled) %}
    {% if window[0] == twice._all_time()[0] %}
        {% set window = (last.window_start, last.window_end) %}
    {% endif %}
    {% if tied or none in window %}
        {% do return(tied or [('could not run', none,
            'The model has no rows and there are no dates, so there is no window to split.')]) %}
    {% endif %}
    {% set pieces = twice._pieces(window, settings.grain, options.pieces) %}
    {% set whole, kept = [(pieces[0][0], pieces[-1][1])], 'false' %}
    {% if twice._reads_own_table(job, compiled) %}
        {% set kept = twice._outside_sql(job, twice._compile_for_test(job, whole).scope) %}
    {% endif %}
    {% if not job.is_ordered %}
        {% set pieces = pieces | reverse %}
    {% endif %}

    {% set at_once = twice._scratch_copy(job, table, 'whole', kept) %}
    {% set in_pieces = twice._scratch_copy(job, table, 'pieces', kept) %}
    {% do twice._replay(job, at_once, whole) %}
    {% for piece in pieces %}
        {% do twice._replay(job, in_pieces, [piece]) %}
    {% endfor %}
    {% do return(twice._compare(job, table.columns,
        {'built whole': at_once.relation, 'built in pieces': in_pieces.relation}, options.tolerance)) %}
{% endmacro %}


{# At most `count` pieces of whole grains. One grain cannot be split, so the grains before it join in. #}
{% macro _pieces(window, grain, count) %}
    {% set first, last = twice._grain_number(window[0], grain), twice._grain_number(window[1], grain) %}
    {% if last - first == 1 %}
        {% set first = last - count %}
    {% endif %}
    {% set count = [count, last - first] | min %}
    {% set bounds = [] %}
    {% for place in range(count + 1) %}
        {% do bounds.append(twice._grain_start(first + (last - first) * place // count, grain)) %}
    {% endfor %}
    {% do return(zip(bounds, bounds[1:]) | list) %}
{% endmacro %}
