{# The `spans`, `grain` and `zone` that the window macros stand for now. A batch sets them: see compile/compile.sql. #}
{% macro _current_window(macro) %}
    {% if not execute %}
        {% do return(twice._window([twice._all_time()], 'day', 'UTC')) %}
    {% endif %}
    {% set window = twice._kept('window').current %}
    {% if window and window.is_unforeseen %}
        {% do twice._fail(model.name, 'a macro of its pre_hook calls twice.' ~ macro
            ~ ', which dbt 2 does not show in time.',
            'Write the statement in the hook itself.') %}
    {% elif window %}
        {% do return(window) %}
    {% elif flags.WHICH == 'clone' %}
        {# A clone builds no window. Its hooks run all the same, and would write production through the view. #}
        {% do return(twice._window([], 'day', 'UTC')) %}
    {% elif model.resource_type == 'unit_test' %}
        {% do return(twice._unit_test_window()) %}
    {% endif %}
    {% do return(twice._shown_window(macro)) %}
{% endmacro %}


{# The node whose SQL calls a window macro, which may be rendered by a test or an operation. #}
{% macro _caller() %}
    {% do return(twice._kept('window').node or model) %}
{% endmacro %}


{% macro _window(spans, grain, zone) %}
    {% do return({'spans': spans, 'grain': grain, 'zone': zone, 'calls': []}) %}
{% endmacro %}


{# Adds a call to the window's list, and returns its SQL. `unseen` lists the arguments that this SQL may not show. #}
{% macro _called(window, macro, sql) %}
    {% do window.calls.append(dict(kwargs, macro=macro, sql=sql)) %}
    {% do return(sql ~ twice._unless_executing()) %}
{% endmacro %}


{# While dbt parses there is no window. The SQL then says so, and a hook that kept it can be refused. #}
{% macro _unless_executing() -%}
{% if not execute %} /* twice has no window yet */{% endif %}
{%- endmacro %}


{# The window in the SQL that dbt itself compiles, which `dbt show` runs and target/compiled holds. #}
{% macro _shown_window(macro) %}
    {% set request = twice._request() %}
    {% set grain, span = 'day', request.span %}
    {% if request.catches_up and model.resource_type == 'model' %}
        {# Only the run can tell which windows it needs. The last day shows what they look like, and costs little. #}
        {% set span = (twice._shift(span[1], 'hour', -24), span[1]) %}
    {% endif %}
    {% if model.config.materialized == 'idempotent' %}
        {% set grain = twice._choice(model, 'batch_size', twice._common_settings().grain.takes) %}
        {% if should_full_refresh() %}
            {% set span = none %}
        {% endif %}
    {% elif model.resource_type in ('model', 'snapshot') %}
        {% do twice._refuse_frozen_window(macro, model) %}
    {% endif %}
    {% if flags.WHICH == 'show' %}
        {% do twice._engine('set_zone')(request.zone) %}
    {% endif %}
    {% set window = twice._window([twice._widen(span or twice._all_time(), grain)], grain, request.zone) %}
    {% do return(dict(window, calls=twice._kept('shown').setdefault('calls', []))) %}
{% endmacro %}


{# Only the test's own overrides count: its fixed rows must not fall outside the window of tonight's run. #}
{% macro _unit_test_window() %}
    {% set zone = twice._zone(var('twice_timezone', none)) %}
    {% set dates = twice._date_vars(model.get('overrides', {}).get('vars') or {}) %}
    {# dbt hides the tested model's config from a unit test, which leaves the model's text. #}
    {% set grain = modules.re.findall('batch_size\\W+(hour|day|week|month|year)\\b', model.raw_code or '')
        | first | default('day') %}
    {% do twice._engine('set_zone')(zone) %}
    {% do return(twice._window([twice._widen(twice._span_of_dates(dates, zone) or twice._all_time(), grain)], grain,
        zone)) %}
{% endmacro %}


{# dbt compiles an ephemeral model once for all its readers, so it answers for those that are selected. #}
{% macro _refuse_frozen_window(macro, node) %}
    {% set kind = node.config.materialized %}
    {% if kind == 'ephemeral' %}
        {% for reader in graph.nodes.values()
            if reader.resource_type in ('model', 'snapshot') and node.unique_id in reader.depends_on.nodes
            and (reader.config.materialized == 'ephemeral' or reader.unique_id in twice._possibly_selected()) %}
            {% do twice._refuse_frozen_window(macro, reader) %}
        {% endfor %}
    {% elif kind != 'idempotent' %}
        {% if node.name != model.name %}
            {% set macro = macro ~ ' in the ephemeral model ' ~ model.name %}
        {% endif %}
        {% do twice._fail(node.name,
            'twice.' ~ macro ~ " would freeze one run's window into a model that is materialized as " ~ kind ~ '.',
            "Make the model idempotent or ephemeral, or move the filter into the idempotent model that reads it.") %}
    {% endif %}
{% endmacro %}
