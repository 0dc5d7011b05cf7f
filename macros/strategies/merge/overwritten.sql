{# A source that is updated in place has only each key's last change, and `log` is the only copy of the others. #}
{% macro _refuse_to_forget(settings, batch, log) %}
    {% set identity = settings.key + settings.rank[:1] %}
    {% for column, stored in twice._counterparts(batch.columns, log.columns)
        if column.name in identity and not (stored and stored.kind == column.kind) %}
        {% do return(none) %}
    {% endfor %}
    {% set effective = twice._quote(settings.rank[0]) %}
    {% set overwritten -%}
(
    select 1 as one
    from {{ log.relation }} as stored
    inner join {{ batch.rows }} as batch
        on {{ twice._key_groups(settings.key, batch.null_keys, in_one=true)[0].on.format('stored') }}
    group by {{ twice._quote_all(identity, 'stored.') }}
    having min(batch.{{ effective }}) > stored.{{ effective }}
)
    {%- endset %}
    {% set count = twice._measure(overwritten).size %}
    {% if count %}
        {% do twice._fail(settings.name, 'a full refresh would lose ' ~ twice._thousands(count)
            ~ ' earlier changes of its keys, which the model no longer returns.',
            'To keep them, run without --full-refresh. To let them go, add the var twice_allow_loss: true') %}
    {% endif %}
{% endmacro %}
