{#
    A stored row or remembered delete of the window has vanished if the batch has nothing of its key that ranks as high.
    To `delete` those, this returns a `batch` in which their keys are decided again from all that the model still
    returns. `_twice_redo` is 'again' for such a key, or 'gone' if nothing is left of it. With no setting it may return
    a `question`, and the windows that are `pending`: only a row that is not stored yet explains what they lack.
#}
{% macro _vanished(settings, batch, table, options) %}
    {% set policy = twice._vanished_policy(settings, options) %}
    {% if policy == 'keep' and (settings.is_kept or not settings.vanished) %}
        {% do return({}) %}
    {% endif %}
    {% set holders = [('true', table.relation)] %}
    {% if policy != 'keep' and settings.deleted %}
        {% do holders.append(('false', table.sides.deleted.relation)) %}
    {% endif %}
    {% set group = twice._key_match(settings.key, batch.null_keys) %}
    {% set select %}
        {%- for is_row, relation in holders -%}
select {{ twice._quote_all((settings.key + settings.rank) | unique(case_sensitive=true), 'stored.') }},
    {{ is_row }} as _twice_is_row
from {{ relation }} as stored
left join (select *, true as _twice_found from {{ batch.rows }} as staged) as batch on {{ group.on.format('stored') }}
where (batch._twice_found is null or not {{ twice._at_least_sql(settings, 'batch', 'stored') }})
    {%- if settings.event_time %} and {{ batch.in_scope }}
    {%- elif not options.is_whole %} and batch._twice_found
    {%- endif %}
{% if not loop.last %}union all
{% endif %}
        {%- endfor %}
    {%- endset %}
    {% set vanished = twice._fill(table.beside, 'vanished', select, settings.key, group) %}

    {% if not vanished.size %}
        {% do return({}) %}
    {% elif policy == 'keep' %}
        {% do twice._say(settings.name, 'keeping ' ~ twice._thousands(vanished.size) ~ ' stored '
            ~ {1: 'row'}.get(vanished.size | int, 'rows') ~ ' that the model no longer returns. '
            ~ 'To remove such rows, set meta.twice.vanished to delete.') %}
        {% do return({}) %}
    {% elif policy == 'ask' and not settings.event_time %}
        {% do return(twice._question_of_versions(settings, batch, table, vanished, options)) %}
    {% elif policy == 'ask' %}
        {% do return(twice._question_of_keys(settings,
            twice._unexplained(settings, batch.zone, table, vanished, options))) %}
    {% elif settings.event_time and settings.subject_key and not settings.vanished %}
        {# A change that the source has overwritten is the very past that a history is for. #}
        {% do vanished.update(rows=twice._unexplained(settings, batch.zone, table, vanished, options).gone) %}
    {% endif %}
    {% do return({'batch': twice._decide_again(settings, batch, table, vanished, options)}) %}
{% endmacro %}


{# keep, delete or ask. With no event_time, all that can be missed is a key's highest version. #}
{% macro _vanished_policy(settings, options) %}
    {% set can_tell = settings.event_time
        or (options.may_be_withdrawn and settings.version and settings.keep == 'last') %}
    {% if options.keeps_keys %}
        {% do return('keep') %}
    {% elif settings.vanished %}
        {% do return(settings.vanished) %}
    {% elif not (can_tell and options.rows_sql) %}
        {% do return('keep') %}
    {% elif settings.is_kept %}
        {% do return('ask') %}
    {% elif options.allows_loss or (options.is_refresh and not twice._keeps_older_rows(settings)) %}
        {% do return('delete') %}
    {% endif %}
    {% do return('ask') %}
{% endmacro %}


{% macro _decide_again(settings, batch, table, vanished, options) %}
    {% set group = twice._key_match(settings.key, vanished.null_keys + batch.null_keys) %}
    {% set keys -%}
(select distinct {{ twice._quote_all(settings.key) }}, true as _twice_found from {{ vanished.rows }} as stored)
    {%- endset %}
    {% set history = twice._conform(settings, {'rows': options.history_sql(*options.history_arguments)},
        batch.columns) %}
    {% set settings = dict(settings, columns=history.columns) %}
    {% set returned -%}
select batch.*
from {{ history.rows }} as batch
inner join {{ keys }} as vanished on {{ group.on.format('vanished') }}
    {%- endset %}
    {% set found = twice._fill(table.beside, 'survivors', twice._winners_sql(settings, returned), group=group).rows %}
    {% do twice._refuse_ties(settings, found) %}
    {% set survivors = twice._with_lost_columns(
        dict(history, rows='(select * from ' ~ found ~ ' where _twice_copy = 1)'), batch.columns).rows %}

    {% set names = batch.columns | map(attribute='name') | list %}
    {% set select -%}
select {{ twice._quote_all(names, 'batch.') }}, cast(null as {{ twice._traits().text }}) as _twice_redo
from {{ batch.rows }} as batch
left join {{ keys }} as vanished on {{ group.on.format('vanished') }}
where vanished._twice_found is null
union all
select {{ twice._quote_all(names) }}, 'again' from {{ survivors }} as batch
union all
select
    {%- for column in batch.columns %}
    {%- if column.name in settings.key %} vanished.{{ twice._quote(column.name) }},
    {%- else %} null,
    {%- endif %}
    {%- endfor %} 'gone'
from {{ keys }} as vanished
left join (select *, true as _twice_found from {{ survivors }} as survivors) as batch
    on {{ group.on.format('vanished') }}
where batch._twice_found is null
    {%- endset %}
    {% do return(dict(batch, has_redo=true, **twice._fill(table.beside, 'again', select, settings.key, group))) %}
{% endmacro %}
