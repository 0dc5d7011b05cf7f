{#
    The model's `sql` for some windows, and the `scope` that it replaces: those windows and, where the model uses
    twice.touched, the grains that their arrivals touched. The `run` says which spans are `touchable` and has the
    `own_rows` for twice.previous, and `old_days` are replaced whatever has arrived.
#}
{% macro _compile_batch(job, windows, run={}, old_days=[], variables={}, stand_ins={}) %}
    {% set grain, zone = job.settings.grain, job.request.zone %}
    {% set compiled = twice._compile(job.node, dict(twice._window(windows, grain, zone), own_rows=run.own_rows),
        variables, stand_ins) %}
    {% set is_touched, scope = 'touched' in compiled.calls | map(attribute='macro') | list, windows %}
    {% if is_touched %}
        {% set scope = twice._touched_scope(job, compiled, windows, run, old_days) %}
    {% elif old_days %}
        {% set scope = twice._join_spans(old_days + windows) %}
    {% endif %}
    {% if scope != windows %}
        {% set compiled = twice._compile(job.node, twice._window(scope, grain, zone), variables, stand_ins) %}
    {% endif %}
    {% do return(dict(compiled, scope=scope, is_touched=is_touched,
        is_filtered=compiled.calls and scope != [twice._all_time()])) %}
{% endmacro %}


{% macro _touched_scope(job, compiled, windows, run, old_days) %}
    {% set macros = compiled.calls | map(attribute='macro') | list %}
    {% do twice._refuse_bounds_beside_touched(job.settings.name, macros) %}
    {% if windows[-1][1] == twice._all_time()[1] %}
        {% do return(windows) %}
    {% endif %}
    {% set grain, spans = job.settings.grain, (old_days + windows) | list %}
    {% for call in compiled.calls if call.macro == 'touched' %}
        {% set starts = twice._times(compiled.ephemerals ~ 'select ' ~ twice._clamped_sql('grain_start') ~ ' from ('
            ~ twice._touched_sql(call, windows, grain, job.request.zone) ~ ') as touched') %}
        {% do spans.extend(twice._overlaps(twice._grains_of(starts, grain, call.before),
            run.get('touchable', [twice._all_time()]))) %}
    {% endfor %}
    {% do return(twice._join_spans(spans)) %}
{% endmacro %}


{% macro _refuse_bounds_beside_touched(subject, macros) %}
    {% if 'window_start' in macros or 'window_end' in macros %}
        {% do twice._fail(subject,
            'beside twice.touched, twice.window_start() and twice.window_end() could mean '
            ~ 'the arrivals or the days that they touched.',
            'Filter with twice.touched or twice.in_window, which select the touched days.') %}
    {% endif %}
{% endmacro %}
