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
    {% elif settings.event_time and not settings.vanished
        and (settings.subject_key or (settings.keep == 'first' and not options.allows_loss)) %}
        {# A change that the source has overwritten is the very past that a history, or keep: first, is for. #}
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
    {% elif (options.allows_loss or options.is_refresh) and not settings.is_kept %}
        {% do return('delete') %}
    {% endif %}
    {% do return('ask') %}
{% endmacro %}


{# The `vanished` rows of a model with no event_time are in doubt if no window at all has one that ranks as high. #}
{% macro _question_of_versions(settings, batch, table, vanished, options) %}
    {% set returned = twice._in_stored_types(settings, table, options.rows_sql(options.subject, [twice._all_time()])) %}
    {% set select -%}
select * from {{ vanished.rows }} as stored
where not exists (
    select 1 from {{ returned }} as batch
    where {{ twice._key_match(settings.key, vanished.null_keys).on.format('stored') }}
        and {{ twice._at_least_sql(settings, 'batch', 'stored') }}
)
    {%- endset %}
    {% set gone = twice._fill(table.beside, 'unexplained', select) %}
    {% do return({'question': gone.size and {'windows': {batch.scope[0]: gone.size},
        'what': 'the highest version of the key ' ~ twice._describe_keys(settings.key, gone.rows)}}) %}
{% endmacro %}


{% macro _question_of_keys(settings, unexplained) %}
    {% set windows = unexplained.size and twice._rows_by_window(settings, unexplained.gone) %}
    {% set answer = {'pending': unexplained.size and twice._rows_by_window(settings, unexplained.pending) | list} %}
    {% if windows %}
        {% do answer.update(question={'windows': windows,
            'what': 'the key ' ~ twice._describe_keys(settings.subject_key or settings.key, unexplained.gone)}) %}
    {% endif %}
    {% do return(answer) %}
{% endmacro %}


{#
    Those `vanished` rows that are `gone`, since the model returns no newer row of their key anywhere, and those that
    are `pending`. A remembered delete counts only while it hides an older row. Where older rows last, a newer one
    says that the source overwrote them, but not in a window of which only the code has ever changed.
#}
{% macro _unexplained(settings, zone, table, vanished, options) %}
    {% set group = twice._key_match(settings.subject_key or settings.key, vanished.null_keys) %}
    {% set names = twice._quote_all((settings.key + settings.rank) | unique(case_sensitive=true), 'stored.') %}
    {% set returned = twice._in_stored_types(settings, table, options.rows_sql(options.subject, [twice._all_time()]))
        or '(select * from ' ~ vanished.rows ~ ' where 1 = 0)' %}
    {% set time, edited = twice._quote(settings.event_time), [] %}
    {% if settings.subject_key or settings.keep == 'first' %}
        {% set edited = options.only_edited(*options.edited_arguments) %}
    {% endif %}
    {% set explains -%}
batch._twice_found is not null and ({{ twice._at_least_sql(settings, 'batch', 'stored') }}
    {%- if settings.keep == 'first' %} or batch.{{ time }} > stored.{{ time }}{% endif %})
    {%- if edited %} and not {{ twice._in_spans_sql('stored.' ~ time, edited, zone) }}{% endif %}
    {%- endset %}
    {% set select -%}
select {{ names }}, bool_or({{ explains }}) as _twice_is_pending
from {{ vanished.rows }} as stored
left join (select *, true as _twice_found from {{ returned }} as model) as batch on {{ group.on.format('stored') }}
group by {{ names }}, stored._twice_is_row
having not bool_or({{ explains }} and {{ twice._in_spans_sql('batch.' ~ time, options.settled, zone) }})
    {%- if not settings.is_kept %}
    and (stored._twice_is_row or count(batch._twice_found) > 0)
    {%- endif %}
    {%- endset %}
    {% set found = twice._fill(table.beside, 'unexplained', select, group=group) %}
    {% do return({'size': found.size, 'gone': '(select * from ' ~ found.rows ~ ' where not _twice_is_pending)',
        'pending': '(select * from ' ~ found.rows ~ ' where _twice_is_pending)'}) %}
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
