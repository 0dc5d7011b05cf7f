{#
    An input that a window has not read before, or that has begun afresh, may be worked out from less than the window
    was, and no counts can show that. So the windows up to the first day of any source behind it are in doubt.
#}
{% macro _doubts_of_new_inputs(job, table, run, pieces) %}
    {% set doubts, first_days, first_stored = [], {}, twice._first_time_of(run.survey.own) %}
    {% for recorded, some in pieces | selectattr('stale_from') | groupby('stale_from') %}
        {% for source in twice._sources_behind(twice._new_inputs(job, table, run.survey, recorded)) %}
            {% if source.unique_id not in first_days %}
                {% do first_days.update({source.unique_id: twice._first_day_of(source)}) %}
            {% endif %}
            {% set first = first_days[source.unique_id] %}
            {% if first and first_stored < twice._shift(first, job.settings.grain, 0) %}
                {% do doubts.append({'cure': '', 'needs_leave': true, 'is_wide': true, 'is_beyond_counts': true,
                    'why': 'its inputs are not those that it was built from, and ' ~ twice._input_name(source)
                        ~ ' has no rows of its first days',
                    'spans': twice._overlaps(twice._whole_windows(some, job.settings.grain),
                        [twice._widen((twice._all_time()[0], twice._shift(first, 'day', 1)), job.settings.grain)])}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do return(doubts | selectattr('spans') | list) %}
{% endmacro %}


{# The nodes whose series or origin is not among those `recorded`. #}
{% macro _new_inputs(job, table, survey, recorded) %}
    {% set nodes, stems = [], twice._stems(recorded) %}
    {% for slice in survey.slices
        if twice._stems(twice._listed(twice._counted_names([slice]) + twice._uncounted_names([slice]))) not in stems %}
        {% do nodes.append(slice.read.node) %}
    {% endfor %}
    {% for node in job.upstream if twice._listed([table.origins[node.unique_id]]) not in recorded %}
        {% do nodes.append(node) %}
    {% endfor %}
    {% do return(nodes) %}
{% endmacro %}


{% macro _sources_behind(nodes) %}
    {% do return((nodes + twice._walk(nodes)) | selectattr('resource_type', 'eq', 'source')
        | unique(case_sensitive=true, attribute='unique_id') | list) %}
{% endmacro %}


{# None if it has no time that tells, or this role cannot look. The end of time if it has no rows. #}
{% macro _first_day_of(source) %}
    {% set relation = twice._relation_of(source) %}
    {% set column = adapter.get_relation(relation.database, relation.schema, relation.identifier)
        and not twice._engine('lacking_right')([relation], false) and twice._age_column(twice._input(source)) %}
    {% if not column %}
        {% do return(none) %}
    {% endif %}
    {% set first = twice._clamped_sql(twice._grain_sql('min(' ~ twice._quote(column.name) ~ ')', 'day')) %}
    {% do return(twice._times('select ' ~ first ~ ' from ' ~ relation) | first | default(twice._all_time()[1])) %}
{% endmacro %}


{#
    A joined input whose time is overwritten begins late whether it has lost rows or not. So if it is new to the model,
    and keeps windows that it would change, twice asks until they are built or accepted.
#}
{% macro _questions_of_new_dimension(job, run) %}
    {% set unsure = [] %}
    {% for piece in run.pieces if piece.state == 'kept' and piece.has_rows and piece.has_new_code
        and piece.is_uncounted and not piece.is_noted and piece.kept_by and piece.kept_by.is_whole
        and not twice._tells_age(piece.kept_by.series.column) %}
        {% do unsure.append(piece) %}
    {% endfor %}
    {% set spans = twice._whole_windows(unsure, job.settings.grain) %}
    {% if not (spans and job.may_run and twice._inputs_of(job).direct | selectattr('column') | list) %}
        {% do return([]) %}
    {% endif %}
    {% do return([{'spans': spans, 'is_of_keeping': true,
        'cause': 'it now joins ' ~ twice._input_name(unsure[0].kept_by.read.node) ~ ', which may lack older rows, '
            ~ 'so rebuilding could lose values of ' ~ twice._describe_spans(spans) ~ '.',
        'cure': 'To rebuild them: ' ~ twice._command_for('dbt build', job, spans, allows_loss=true)
            ~ '\nIf they should stay: ' ~ twice._command_for('twice accept', job, spans)}]) %}
{% endmacro %}
