{# The commands that messages tell people to run. #}

{# A command for each of the first spans. One range over all would take in the windows between them. #}
{% macro _command_for(program, job, spans, allows_loss=false) %}
    {% set commands = [] %}
    {% for span in spans[:3] %}
        {% do commands.append(program ~ ' ' ~ twice._select_option(job.node) ~ ' '
            ~ twice._dates_option(job.request, span, allows_loss)) %}
    {% endfor %}
    {% if spans[3:] %}
        {% do return(commands | join(' && ') ~ '  # the next build names the other dates') %}
    {% endif %}
    {% do return(commands | join(' && ')) %}
{% endmacro %}


{# A bare name would also select the model's other versions, and a folder that is called so. #}
{% macro _select_option(node) %}
    {% for other in graph.nodes.values()
        if other.resource_type == 'model' and other.unique_id != node.unique_id and node.name in other.fqn %}
        {% do return('--select ' ~ twice._shell_word(node.fqn | join('.'))) %}
    {% endfor %}
    {% do return('--select ' ~ node.name) %}
{% endmacro %}


{# The zone and the project's own vars go along, since they shape the rows. #}
{% macro _dates_option(request, span, allows_loss=false) %}
    {% set first, last = twice._typed_dates(span) %}
    {% set prefix, dropped, given = '', twice._var_names() + twice._date_var_names(), {} %}
    {% if twice._has_own_dates(request) %}
        {% set prefix, dropped = 'twice_', twice._var_names() %}
    {% endif %}
    {% for name, value in twice._command_line_vars().items() if name not in dropped or name == 'twice_timezone' %}
        {% do given.update({name: value}) %}
    {% endfor %}
    {% if allows_loss %}
        {% do given.update(twice_allow_loss=true) %}
    {% endif %}
    {% if span[0] < '1001' %}
        {% do return(twice._vars_option(given, ['twice_until: ' ~ {true: last, false: 'today'}[last < '9998']])) %}
    {% endif %}
    {% do return(twice._vars_option(given, [prefix ~ 'start_date: ' ~ first, prefix ~ 'end_date: ' ~ last])) %}
{% endmacro %}


{# The command line of this invocation, with twice_resume added. #}
{% macro _resume_command() %}
    {% set arguments, words = invocation_args_dict, ['dbt', {'run': 'run'}.get(flags.WHICH, 'build')] %}
    {% for option in ['select', 'exclude', 'selector', 'target', 'state', 'defer_state', 'defer', 'favor_state']
        if arguments.get(option) %}
        {% do words.append('--' ~ option | replace('_', '-')) %}
        {% for value in twice._as_list(arguments[option]) if value is not true %}
            {% do words.append(twice._shell_word(value | string)) %}
        {% endfor %}
    {% endfor %}
    {% do return(words | join(' ') ~ ' ' ~ twice._vars_option(dict(arguments.get('vars') or {}, twice_resume=true))) %}
{% endmacro %}


{% macro _vars_option(values, typed=[]) %}
    {% set items = typed | list %}
    {% for name, value in values.items() %}
        {% if value.isoformat is defined %}
            {% do items.append(name ~ ': ' ~ value.isoformat()) %}
        {% else %}
            {% do items.append(name ~ ': ' ~ tojson(value, tojson(value | string))) %}
        {% endif %}
    {% endfor %}
    {% do return('--vars ' ~ twice._shell_word('{' ~ items | join(', ') ~ '}')) %}
{% endmacro %}


{% macro _shell_word(word) %}
    {% if twice._matched('[\\w@+:,./-]+', word) %}
        {% do return(word) %}
    {% endif %}
    {% do return("'" ~ word.replace("'", "'\\''") ~ "'") %}
{% endmacro %}
