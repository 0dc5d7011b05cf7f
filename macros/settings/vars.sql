{#
    The vars that twice reads, from the command line, the environment and dbt_project.yml, in that order. Each of the
    three has the values `given`, and says `where` that was. The environment is read only at run time, so that dbt's
    parse cache does not depend on it.
#}
{% macro _var_sources(package) %}
    {% set given, known, environment = twice._command_line_vars(), twice._var_names(), {} %}
    {% for name in given if (name | string).startswith('twice_') and name not in known %}
        {% do twice._fail(none, 'there is no var ' ~ name ~ '.', 'Choose from: ' ~ known | join(', ') ~ '.') %}
    {% endfor %}
    {% for name in known if env_var('DBT_' ~ name | upper, '') %}
        {% do environment.update({name: env_var('DBT_' ~ name | upper)}) %}
    {% endfor %}
    {# A hook or an operation of this package works for the project, and must not see the example's vars. #}
    {% if package in ('twice', none) %}
        {% set package = project_name %}
    {% endif %}
    {% set names = known + ['run_date', 'start_date', 'end_date'] %}
    {% do return([
        {'where': 'on the command line', 'given': twice._rendered_vars(given, names)},
        {'where': 'in the environment', 'given': environment},
        {'where': 'project', 'given': dict(twice._rendered_vars(twice._project_vars(package, names), names).items()
            | rejectattr(1, 'eq', '') | list)},
    ]) %}
{% endmacro %}


{% macro _rendered_vars(values, names) %}
    {% set found = {} %}
    {% for name in names if values.get(name) is not none %}
        {% if values[name] is string and '{' in values[name] %}
            {% do found.update({name: render(values[name])}) %}
        {% else %}
            {% do found.update({name: values[name]}) %}
        {% endif %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}


{% macro _var_names() %}
    {% do return(['twice_timezone', 'twice_batch_days', 'twice_resume', 'twice_lock_timeout', 'twice_allow_loss',
        'twice_until', 'twice_run_date', 'twice_start_date', 'twice_end_date']) %}
{% endmacro %}


{% macro _date_var_names(prefix='') %}
    {% do return([prefix ~ 'run_date', prefix ~ 'start_date', prefix ~ 'end_date']) %}
{% endmacro %}
