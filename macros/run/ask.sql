{# Fails the model with its questions, once it has built all its other windows. #}
{% macro _ask(job, run, outcomes) %}
    {% set questions, vanished = run.questions | list, outcomes | map(attribute='vanished') | select | list %}
    {% if vanished %}
        {% set windows = {} %}
        {% for each in vanished %}
            {% do windows.update(each.windows) %}
        {% endfor %}
        {% do questions.append({
            'cause': 'it no longer returns ' ~ vanished[0].what ~ ', which it stored. That leaves '
                ~ twice._describe_lost(windows) ~ ' in doubt.',
            'cure': 'Set meta.twice.vanished to delete if such rows should go, or to keep if they should stay.\n'
                ~ 'To let them go this once: '
                ~ twice._command_for('dbt build', job, twice._join_spans(windows | list), allows_loss=true),
        }) %}
    {% endif %}
    {% if questions %}
        {% do twice._note_for_summary(job, run, outcomes) %}
        {% set cause = questions | map(attribute='cause') | join('\n') %}
        {% if not questions | selectattr('is_hold') | list %}
            {% set cause = cause ~ ' All its other windows are built.' %}
        {% endif %}
        {% do twice._fail(job.node.name, cause, questions | map(attribute='cure') | join('\n')) %}
    {% endif %}
{% endmacro %}
