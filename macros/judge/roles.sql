{#
    The slices of the inputs, and those of the model's own table, which twice.previous makes an input too. A purge of
    one that `keeps` makes the windows that read it kept. That of any other can at most put them in doubt. An
    upstream model can have been purged only if its `origin` is not the one that a window read.
#}
{% macro _judged_slices(job, table, survey, short) %}
    {% set own = {'series': survey.own.series, 'ageing': 'never', 'spare_days': 0, 'before': none, 'after': none} %}
    {% if own.series.column %}
        {% do own.update(before=0, after=0) %}
    {% endif %}
    {% set all = [] %}
    {% for slice in survey.slices if not (slice.needs_no_rows and survey.inputs[slice.series.name].cells) %}
        {% if not twice._may_erode(job, survey.slices, slice) %}
            {% do all.append(slice) %}
        {% elif twice._may_be_a_dimension(table, survey, slice) %}
            {% set slice = dict(slice, may_be_a_dimension=true) %}
            {% do all.extend([slice, dict(slice, role='eroding', before=none, after=none)]) %}
        {% else %}
            {% do all.extend([slice, dict(slice, role='eroding', before=none, after=0)]) %}
        {% endif %}
    {% endfor %}
    {% do all.extend([dict(own, role='own'), dict(own, role='stored')]) %}
    {% if job.is_ordered %}
        {% do all.append(dict(own, role='previous', before=none, after=-1)) %}
    {% endif %}
    {% set slices = [] %}
    {% for slice in all %}
        {% set origin, id = '', slice.ageing == 'when refilled' and slice.read.node.unique_id %}
        {% if id in short %}
            {% set origin = 'short of rows' %}
        {% elif id %}
            {% set origin = twice._listed([table.origins.get(id, id ~ ' 0')]) %}
        {% endif %}
        {% do slices.append(dict(slice, place=loop.index0, token=twice._listed([slice.series.name]), origin=origin,
            keeps=slice.role == 'behind' or (slice.role in ('read', 'arrival') and not slice.is_whole),
            may_forget=slice.role == 'read' and twice._may_forget(job, slice.read),
            casts_doubt=slice.ageing != 'never' and slice.before is none and twice._casts_doubt(job, all, slice))) %}
    {% endfor %}
    {% do return(slices) %}
{% endmacro %}
