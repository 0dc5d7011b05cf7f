{#
    A stored row or remembered delete of the window has vanished if the batch has nothing of its key that ranks as high.
    To `delete` those, this returns a `batch` in which their keys are decided again from all that the model still
    returns. `_twice_redo` is 'again' for such a key, or 'gone' if nothing is left of it. With no setting it may return
    a `question`.
#}
{% macro _vanished(settings, batch, table, options) %}
    {% set policy = twice._vanished_policy(settings, options) %}
    {% if policy == 'keep' and (settings.is_kept or not settings.vanished) %}
        {% do return({}) %}
    {% endif %}
    {% set columns = twice._remembered_columns(settings, batch.columns) %}
    {% set keys, selects = twice._scratch(table.beside, 'vanished'), [] %}
    {% set group = twice._key_groups(settings.key, batch.null_keys, in_one=true)[0] %}
    {% for relation in [table.relation] + ([table.sides.deleted.relation] if policy != 'keep' and settings.deleted
        else []) %}
        {% do selects.append('select ' ~ twice._quote_all(columns | map(attribute='name'), 'stored.') ~ ', '
            ~ twice._literal(loop.first) ~ ' as _twice_is_row from ' ~ relation
            ~ ' as stored\nleft join (select *, true as _twice_found from ' ~ batch.rows ~ ' as staged) as batch on '
            ~ group.on.format('stored') ~ '\nwhere ' ~ (batch.in_scope if settings.event_time
                else 'true' if options.is_whole else 'batch._twice_found')
            ~ ' and (batch._twice_found is null or not ' ~ twice._at_least_sql(settings, 'batch', 'stored') ~ ')') %}
    {% endfor %}
    {% set counts = twice._run(group.before + [twice._create_scratch_sql(keys, selects | join('\nunion all\n'))]
        + group.after + [twice._batch_facts_sql(dict(settings, event_time=none), keys, false)], fetch=true)[0] %}
    {% if not counts.size %}
        {% do return({}) %}
    {% elif policy == 'ask' %}
        {% do return({'question': twice._vanished_question(settings,
            twice._unexplained(settings, table, keys, counts, options))}) %}
    {% elif policy == 'delete' %}
        {# A change that the source has overwritten is the very past that a history is for. #}
        {% if settings.subject_key and not settings.vanished %}
            {% set keys = twice._unexplained(settings, table, keys, counts, options) %}
        {% endif %}
        {% do return({'batch': twice._decide_again(settings, batch, table, keys, counts, options)}) %}
    {% endif %}
    {% do twice._say(settings.name, 'keeping {:,} stored {} that the model no longer returns. '.format(counts.size,
        'row' if counts.size == 1 else 'rows') ~ 'To remove such rows, set meta.twice.vanished to delete.') %}
    {% do return({}) %}
{% endmacro %}


{# keep, delete or ask. A model with no event_time is a plain upsert. #}
{% macro _vanished_policy(settings, options) %}
    {% if options.keeps_keys %}
        {% do return('keep') %}
    {% elif options.is_refresh and not settings.is_kept and settings.vanished %}
        {% do return('delete') %}
    {% elif settings.vanished %}
        {% do return(settings.vanished) %}
    {% elif not settings.event_time or not options.rows_sql %}
        {% do return('keep') %}
    {% elif (options.allows_loss or options.is_refresh) and not settings.is_kept %}
        {% do return('delete') %}
    {% endif %}
    {% do return('ask') %}
{% endmacro %}


{#
    A scratch table of those vanished `keys` that the model returns no newer row of, anywhere. A remembered delete
    counts only while it hides an older row.
#}
{% macro _unexplained(settings, table, keys, counts, options) %}
    {% set key, time = settings.subject_key or settings.key, twice._quote(settings.event_time) %}
    {% set group = twice._key_groups(key, twice._null_keys(settings.key, counts), in_one=true)[0] %}
    {% set names = twice._quote_all((settings.key + settings.rank) | unique(true), 'stored.') %}
    {% set unexplained = twice._scratch(table.beside, 'unexplained') %}
    {% set select -%}
select {{ names }}
from {{ keys }} as stored
left join (
    select *, true as _twice_found
    from {{ options.rows_sql(options.subject, [twice._all_time()]) or '(select * from ' ~ keys ~ ' where 1 = 0)' }}
        as model
) as batch on {{ group.on.format('stored') }}
group by {{ names }}, stored._twice_is_row
having (stored._twice_is_row or {{ twice._literal(settings.is_kept is true) }} or count(batch._twice_found) > 0)
    and not bool_or(batch._twice_found is not null and ({{ twice._at_least_sql(settings, 'batch', 'stored') }}
        {%- if settings.keep == 'first' %} or batch.{{ time }} > stored.{{ time }}{% endif %}))
    {%- endset %}
    {% do twice._run(group.before + [twice._create_scratch_sql(unexplained, select)] + group.after) %}
    {% do return(unexplained) %}
{% endmacro %}


{# How many such rows each window has, and a few of their keys in words. None if there are none. #}
{% macro _vanished_question(settings, unexplained) %}
    {% set key, windows = settings.subject_key or settings.key, twice._rows_by_window(settings, unexplained) %}
    {% if not windows %}
        {% do return(none) %}
    {% endif %}
    {% do return({'windows': windows, 'what': 'the key ' ~ twice._describe_keys(key,
        'select distinct ' ~ twice._quote_all(key) ~ ' from ' ~ unexplained)}) %}
{% endmacro %}


{% macro _decide_again(settings, batch, table, keys, counts, options) %}
    {% set null_keys = twice._null_keys(settings.key, counts, batch.null_keys) %}
    {% set group = twice._key_groups(settings.key, null_keys, in_one=true)[0] %}
    {% set distinct = '(select distinct ' ~ twice._quote_all(settings.key) ~ ', true as _twice_found from ' ~ keys
        ~ ')' %}
    {% set found, again = twice._scratch(table.beside, 'survivors'), twice._scratch(table.beside, 'again') %}
    {% do twice._run(group.before + [twice._create_scratch_sql(found, twice._winners_sql(settings,
        'select batch.* from ' ~ options.history_sql(*options.history_arguments) ~ ' as batch\ninner join ' ~ distinct
        ~ ' as vanished on ' ~ group.on.format('vanished')))] + group.after) %}
    {% do twice._refuse_ties(settings, found) %}
    {% set survivors = twice._with_lost_columns(twice._conform(settings,
        {'rows': '(select * from ' ~ found ~ ' where _twice_copy = 1)'}, batch.columns), batch.columns).rows %}

    {% set names, nulls = batch.columns | map(attribute='name') | list, [] %}
    {% for column in batch.columns %}
        {% do nulls.append('vanished.' ~ twice._quote(column.name) if column.name in settings.key
            else 'cast(null as ' ~ column.type ~ ')') %}
    {% endfor %}
    {% set select -%}
select {{ twice._quote_all(names, 'batch.') }}, cast(null as {{ twice._traits().text }}) as _twice_redo
from {{ batch.rows }} as batch
left join {{ distinct }} as vanished on {{ group.on.format('vanished') }}
where vanished._twice_found is null
union all
select {{ twice._quote_all(names) }}, 'again' from {{ survivors }} as batch
union all
select {{ nulls | join(', ') }}, 'gone'
from {{ distinct }} as vanished
left join (select *, true as _twice_found from {{ survivors }} as survivors) as batch
    on {{ group.on.format('vanished') }}
where batch._twice_found is null
    {%- endset %}
    {% do twice._run(group.before + [twice._create_scratch_sql(again, select)] + group.after) %}
    {% do return(dict(batch, rows=again, size=batch.size + counts.size, null_keys=null_keys, has_redo=true)) %}
{% endmacro %}


{# Plans to put exactly the batch in place of the `stored` rows, which are some or all of the table's. #}
{% macro _plan_exactly(settings, batch, table, stored, options) %}
    {% set group = twice._key_groups(settings.key, settings.key if batch.null_keys else [], in_one=true)[0] %}
    {% set names, rows = batch.columns | map(attribute='name') | list, twice._scratch(table.beside, 'exactly') %}
    {% set facts = twice._run(group.before + [twice._create_scratch_sql(rows,
        'select ' ~ twice._quote_all(names) ~ ', cast(' ~ "'again' as " ~ twice._traits().text
        ~ ') as _twice_redo from '
        ~ batch.rows ~ ' as batch\nunion all\nselect ' ~ twice._quote_all(names, 'stored.') ~ ", 'gone' from " ~ stored
        ~ ' as stored\nleft join (select *, true as _twice_found from ' ~ batch.rows ~ ' as staged) as batch on '
        ~ group.on.format('stored') ~ '\nwhere batch._twice_found is null')] + group.after
        + [twice._batch_facts_sql(dict(settings, event_time=none), rows, false)], fetch=true)[0] %}
    {% do return(twice._plan_upsert(dict(settings, rank=[], deleted=none), dict(batch, rows=rows, size=facts.size,
        null_keys=twice._null_keys(settings.key, facts), has_redo=true), table, options.force, 'exact')) %}
{% endmacro %}
