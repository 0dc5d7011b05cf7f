{#
    A foreign key's `on delete` action is meant for a row that is gone. One that only leaves this batch comes back with
    another, but the rows that referred to it would not.
#}
{% macro _refuse_needless_cascades(job, table, plan) %}
    {% set settings, leaving = job.settings, plan.leaving %}
    {% set names, in_place = plan.batch.columns | map(attribute='name') | list, fromjson(table.referred_key) %}
    {% if not in_place | reject('in', names) | list %}
        {% set leaving = twice._rows_if_sql(leaving, 'not exists', plan.batch.rows, in_place) %}
    {% endif %}
    {% set returned = twice._has_rows(leaving ~ ' as leaving') and twice._rows_sql(job, [twice._all_time()]) %}
    {% for child, columns in table.cascades %}
        {# A key that the table makes up itself is not the same when the row returns. #}
        {% set key, returning = columns | select('in', names) | list or settings.key, leaving %}
        {% if key and returned %}
            {% set returning = twice._rows_if_sql(leaving, 'exists',
                twice._in_stored_types(dict(settings, deciding=key), table, returned), key) %}
        {% endif %}
        {% set referred -%}
(select {% for ours, theirs in columns.items() %}{{ twice._quote(theirs) }} as {{ twice._quote(ours) }}, {% endfor %}
    true as _twice_found from {{ child }})
        {%- endset %}
        {% set keys = twice._has_rows(returning ~ ' as moved')
            and twice._describe_keys(columns | list, twice._rows_if_sql(returning, 'exists', referred, columns)) %}
        {% if keys %}
            {% do twice._fail(settings.name,
                'this batch would delete the row with ' ~ keys ~ ', although the model may still return it. A foreign '
                    ~ 'key would then delete or change the rows of ' ~ child ~ ' that refer to it.',
                'Build its old and its new day in one batch, without twice_batch_days. Or use merge, with no '
                    ~ 'meta.twice.vanished, which updates it where it stands.\n'
                    ~ 'To let the foreign key act, add the var twice_allow_loss: true') %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Those of `rows` for which a row of `others` with the same key `exists`, or does not. #}
{% macro _rows_if_sql(rows, exists, others, key) -%}
(
    select * from {{ rows }} as stored
    where {{ exists }} (select 1 from {{ others }} as batch where {{ twice._key_match(key, []).on.format('stored') }})
)
{%- endmacro %}
