{#
    A foreign key's `on delete` action is meant for a row that is gone for good. One that leaves a batch may come back
    with another, or with an upstream model's, but the rows that referred to it would not.
#}
{% macro _refuse_cascades(job, table, plan) %}
    {% set key, names = fromjson(table.referred_key), plan.batch.columns | map(attribute='name') | list %}
    {% set is_in_place = plan.steps[0].kind == 'replace' and not key | reject('in', names) | list %}
    {% for child, columns in table.cascades %}
        {% set referred -%}
(
    select * from {{ table.relation }} as stored
    where {{ plan.leaving }}
    {%- if is_in_place %}
        and not exists (
            select 1 from {{ plan.batch.rows }} as batch where {{ twice._key_match(key, []).on.format('stored') }}
        )
    {%- endif %}
        and ({{ twice._quote_all(columns | list) }}) in (
            select {{ twice._quote_all(columns.values() | list) }} from {{ child or table.relation }} as stored
            {%- if not child %} where not coalesce({{ plan.leaving }}, false){% endif %}
        )
)
        {%- endset %}
        {% set keys = twice._describe_keys(columns | list, referred) %}
        {% if keys %}
            {% do twice._fail(job.settings.name,
                'this batch would delete the row with ' ~ keys ~ ', and a foreign key would then delete or change the '
                    ~ 'rows of ' ~ (child or table.relation) ~ ' that refer to it.',
                'If the row has only moved, build its old and its new day in one batch, or use a plain merge.\n'
                    ~ 'To let the foreign key act: '
                    ~ twice._command_for('dbt build', job, plan.batch.scope, allows_loss=true)) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
