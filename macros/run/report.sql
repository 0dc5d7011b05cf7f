{% macro _describe_counts(outcomes) %}
    {% set counts = [] %}
    {% for name in ['inserted', 'updated', 'deleted'] %}
        {% do counts.append('{:,} {}'.format(outcomes | sum(attribute=name), name)) %}
    {% endfor %}
    {% do return(counts | join(', ')) %}
{% endmacro %}


{# Logs the batch that has just been committed. #}
{% macro _log_batch(job, outcome, done, total) %}
    {% set seconds = (twice._now() - job.started_at).total_seconds() / done * (total - done) %}
    {% do twice._say(job.settings.name, 'batch ' ~ done ~ '/' ~ total ~ ', ' ~ twice._describe_span(outcome.window)
        ~ ': ' ~ twice._describe_counts([outcome]) ~ '; ' ~ modules.datetime.timedelta(seconds=seconds | round)
        ~ ' left') %}
{% endmacro %}


{# dbt prints the message on the model's line, and saves it with the count in run_results.json. #}
{% macro _report(job, run, outcomes) %}
    {% set request = job.request %}
    {% do twice._note_for_summary(job, run, outcomes) if request.resume and not run.replaces %}
    {% if outcomes and outcomes[0].is_new_table and not run.replaces and request.dates and job.settings.event_time
        and job.settings.begin is none %}
        {# Only a line in the log: under --warn-error, every first build of a project would fail. #}
        {% do twice._say(job.node.name, 'warning: this first build holds only ' ~ twice._describe_span(request.span)
            ~ '. If it should hold earlier history, set its config `begin`, or build earlier dates.') %}
    {% endif %}
    {% set rows = outcomes | sum(attribute='inserted') + outcomes | sum(attribute='updated')
        + outcomes | sum(attribute='deleted') %}
    {% do store_raw_result('main', code='OK',
        message=run.summary ~ (': ' ~ twice._describe_counts(outcomes) if outcomes or not request.catches_up else ''),
        rows_affected=rows) %}
{% endmacro %}


{# The command line of this invocation, with twice_resume added. #}
{% macro _resume_command() %}
    {% set arguments = invocation_args_dict %}
    {% set words = ['dbt', 'run' if flags.WHICH == 'run' else 'build'] %}
    {% for option in ['select', 'exclude', 'selector', 'target'] if arguments.get(option) %}
        {% do words.extend(['--' ~ option] + ([arguments[option]] if arguments[option] is string
            else arguments[option] | list)) %}
    {% endfor %}
    {% set variables = [] %}
    {% for name, value in dict(arguments.get('vars') or {}, twice_resume=true).items() %}
        {% do variables.append(name ~ ': ' ~ (value.isoformat() if value.isoformat is defined
            else tojson(value, tojson(value | string)))) %}
    {% endfor %}
    {% set quoted = [] %}
    {% for word in words + ['--vars', '{' ~ variables | join(', ') ~ '}'] %}
        {% do quoted.append(word if modules.re.fullmatch('[\\w@+:,./-]+', word)
            else "'" ~ word.replace("'", "'\\''") ~ "'") %}
    {% endfor %}
    {% do return(quoted | join(' ')) %}
{% endmacro %}
