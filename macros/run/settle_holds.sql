{# Ends an audited run: notes what is held now, and adds that to the run's questions. #}
{% macro _settle_holds(job, run, table, outcomes, held) %}
    {% set holds, queries = [], {} %}
    {% for outcome in held | reverse %}
        {% do holds.extend(outcome.holds) %}
        {% do queries.update(outcome.queries) %}
    {% endfor %}
    {% set holds = twice._joined_holds(holds) %}
    {% set settled = outcomes | map(attribute='window') | list + (outcomes and run.old_days)
        + twice._spans_of(run.pieces | selectattr('state', 'in', ['built', 'open', 'frozen'])) %}
    {% do twice._note_holds(job, table, run.holds, holds, settled) %}
    {% if held %}
        {% do run.questions.append({'is_hold': true, 'cause': twice._describe_holds(job, run, holds),
            'cure': 'To see the failing rows, run the query in ' ~ twice._save_queries(queries)
                ~ '\nMend them in the source or the model, and run this again.'}) %}
    {% endif %}
{% endmacro %}


{% macro _note_holds(job, table, earlier, new, settled) %}
    {% set step = twice._note_of_holds(table, earlier, new, settled) %}
    {% if step %}
        {% do twice._begin(dict(job, header='')) %}
        {% do twice._engine('write')([step]) %}
        {% do twice._engine('commit')() %}
    {% endif %}
{% endmacro %}


{% macro _describe_holds(job, run, holds) %}
    {% set lines = [] %}
    {% for tests, some in holds | groupby('tests') %}
        {% do lines.append(twice._describe_spans(some | map(attribute='span') | list) ~ ' is held, because it fails '
            ~ tests ~ '.') %}
    {% endfor %}
    {% if run.replaces or twice._is_full_refresh(job.node) %}
        {% do lines.append('A build of all history is not published in part.') %}
    {% elif twice._is_all_or_nothing(job, run) %}
        {% do lines.append('The other windows wait, since nothing ranks the rows of a key. Set event_time.') %}
    {% elif job.is_ordered %}
        {% do lines.append('The windows after it wait, since each starts from the one before.') %}
    {% else %}
        {% do lines.append('What is stored there stays as it was, and the windows that passed are published.') %}
    {% endif %}
    {% do return(lines | join('\n')) %}
{% endmacro %}
