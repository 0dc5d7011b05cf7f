{#
    Copies production's records into this target's ledger, under this target's names. They are numbered on from those
    that are here already, so whatever read the old rows here has missed the copied ones.
#}

{#
    The steps that copy a model's batches after number `since`, up to `head`, with `shift` added to each number. `seen`
    maps their upstream_batches to the text for this target; the others count as having seen nothing.
#}
{% macro _copy_batches(node, production, since, head, shift, seen={}) %}
    {% set ledger, name = twice._ledger_tables(node.database), twice._literal(twice._ledger_name(node)) %}
    {% set where = '\nwhere relation = ' ~ twice._literal(production.name) ~ ' and batch_number > ' ~ since %}
    {% set values = dict(zip(production.columns, production.columns), relation=name,
        batch_number='batch_number + ' ~ shift, table_id="table_id || ' " ~ shift ~ "'",
        upstream_batches="coalesce(seen_here, '{}')",
        altered_before=('coalesce(altered_before, 0) + ' if 'altered_before' in production.columns else '') ~ shift,
        other_writes='-1' if production.is_one_of else '0') %}
    {% set columns = twice._ledger_columns().twice_ledger | select('in', values) | list %}
    {% set items, pairs = [], [] %}
    {% for column in columns %}
        {% do items.append(values[column]) %}
    {% endfor %}
    {% for pair in (seen or {'{}': '{}'}).items() %}
        {% do pairs.append('(' ~ twice._literals(pair) ~ ')') %}
    {% endfor %}
    {% set changes = 'insert into ' ~ ledger.changes ~ ' (format_version, relation, batch_number, column_name,'
        ~ ' first_hour, last_hour)\nselect format_version, ' ~ name ~ ', batch_number + ' ~ shift
        ~ ', column_name, first_hour, last_hour from ' ~ production.changes ~ where %}
    {% set batches = 'insert into ' ~ ledger.batches ~ ' (' ~ columns | join(', ') ~ ')\nselect ' ~ items | join(', ')
        ~ '\nfrom ' ~ production.batches ~ '\nleft join (values ' ~ pairs | join(',\n')
        ~ ') as seen (seen_there, seen_here) on seen_there = upstream_batches' ~ where
        ~ ' and batch_number <= ' ~ head %}
    {% do return([
        twice._append_row(ledger.changes, {'format_version': twice._format_version(),
            'relation': twice._ledger_name(node), 'batch_number': shift + 1}) if not since,
        {'kind': 'append', 'table': ledger.changes, 'sql': changes},
        {'kind': 'append', 'table': ledger.batches, 'sql': batches},
    ] | select | list) %}
{% endmacro %}


{# Brings the record of a model that is still read from production up to date, so that its readers here follow it. #}
{% macro _follow_production(node, production) %}
    {% set name, common = twice._ledger_name(node), twice._last_common_batch(node, production) %}
    {% set here = twice._last_number(twice._ledger_tables(node.database).batches, name) %}
    {% set since = common.there | int if common and common.here == here else 0 %}
    {% set head = twice._last_number(production.batches, production.name) %}
    {% for step in (twice._copy_batches(node, production, since, head, here - since) if head > since else []) %}
        {% do twice._engine('append')(step.table, step.sql) %}
    {% endfor %}
{% endmacro %}


{#
    Copies the fingerprints of an input, once in a run. Returns, by each series' name in production, its `name` here,
    the `shift` of its numbers, and the last of them `there`.
#}
{% macro _copy_fingerprints(database, production, there, here) %}
    {% set ledger, prefixes, copies = twice._ledger_tables(database).fingerprints, [], {} %}
    {% for relation, home in [(there, production.database), (here, database)] %}
        {% do prefixes.append(([relation.database if relation.database != home, relation.schema, relation.identifier]
            | select | join('.')) ~ ' ') %}
    {% endfor %}
    {% set known = twice._shared('copied fingerprints') %}
    {% for series, head in twice._query('select relation, max(batch_number) from ' ~ production.fingerprints
        ~ ' where substr(relation, 1, ' ~ prefixes[0] | length ~ ') = ' ~ twice._literal(prefixes[0])
        ~ ' group by relation') %}
        {% set name = prefixes[1] ~ series[prefixes[0] | length:] %}
        {% set key = (production.fingerprints, series, ledger) %}
        {% if key not in known %}
            {% set shift = twice._last_number(ledger, name) %}
            {% do twice._engine('append')(ledger,
                twice._copy_series_sql(production.fingerprints, series, head, ledger, name, shift)) %}
            {% do known.update({key: {'name': name, 'shift': shift, 'there': head}}) %}
        {% endif %}
        {% do copies.update({series: known[key]}) %}
    {% endfor %}
    {% do return(copies) %}
{% endmacro %}


{# A day that only this target has seen is recorded as empty, so that the next look finds it to be news. #}
{% macro _copy_series_sql(source, series, head, ledger, name, shift) -%}
{%- set copied = 'from ' ~ source ~ ' where relation = ' ~ twice._literal(series) ~ ' and batch_number <= ' ~ head -%}
insert into {{ ledger }} (format_version, relation, batch_number, day_start, fingerprint)
select format_version, {{ twice._literal(name) }}, batch_number + {{ shift }}, day_start, fingerprint {{ copied }}
union all
select {{ twice._literals([twice._format_version(), name, shift + 1]) }}, day_start, ''
from (
    select day_start from {{ ledger }} where relation = {{ twice._literal(name) }} and day_start is not null
    except
    select day_start {{ copied }}
) as only_here
{%- endmacro %}


{#
    What each batch of production's table had seen, in this target's names and numbers. `inputs` is as
    _copy_fingerprints returns it. A batch that saw more of an input than was copied has seen nothing that is here.
#}
{% macro _seen_here(production, inputs) %}
    {% set rows = 'from ' ~ production.batches ~ ' where relation = ' ~ twice._literal(production.name) %}
    {% set texts = {} %}
    {% for text in twice._query('select distinct upstream_batches ' ~ rows ~ ' and table_id = (select table_id ' ~ rows
        ~ ' order by batch_number desc limit 1)') | map('first') %}
        {% set seen = {} %}
        {% for name, number in fromjson(text).items() if name in inputs and number <= inputs[name].there %}
            {% do seen.update({inputs[name].name: number + inputs[name].shift}) %}
        {% endfor %}
        {% do texts.update({text: tojson(seen)}) %}
    {% endfor %}
    {% do return(texts) %}
{% endmacro %}
