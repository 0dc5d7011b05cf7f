{# A merge remembers the key and rank of each deleted row, and nothing else of it, in a table beside the model's. #}

{% macro _deletes_relation(relation) %}
    {% do return(twice._sibling(relation, '__twice_deleted')) %}
{% endmacro %}


{# Names have at most 63 bytes on every engine, so that one rule gives the stored name everywhere. #}
{% macro _sibling(relation, suffix) %}
    {% set name = relation.identifier %}
    {% if (name ~ suffix).encode() | length > 63 %}
        {% set name = name.encode()[:54 - suffix | length].decode('utf-8', 'ignore') ~ '_' ~ local_md5(name)[:8] %}
    {% endif %}
    {% do return(relation.incorporate(path={'identifier': name ~ suffix}, type='table')) %}
{% endmacro %}


{% macro _remembered_names(settings) %}
    {% do return(settings.key + settings.rank | reject('in', settings.key) | list) %}
{% endmacro %}


{# The deletes of a batch, or with `none_of_them` only their columns. #}
{% macro _deletes_sql(settings, batch, none_of_them=false) -%}
select {{ twice._quote_all(twice._remembered_names(settings)) }}
from {{ batch.rows }} as batch
where {{ '1 = 0' if none_of_them else twice._quote(settings.deleted) }}
{%- endmacro %}


{# With no `select`, the old deletes are only dropped. #}
{% macro _replace_deletes_sql(settings, table, select) %}
    {% do return((['drop table if exists ' ~ table.deletes] if table.deletes_columns else [])
        + (twice._engine('create_deletes_sql')(settings, table.deletes, select) if select else [])) %}
{% endmacro %}


{# Creates the table of remembered deletes, or brings its columns in line with the batch's. #}
{% macro _prepare_deletes(job, batch, table) %}
    {% set settings = job.settings %}
    {% set stored_key = table.last_batch.unique_key if table.last_batch else settings.key %}
    {% set key_changed = stored_key | map('lower') | sort != settings.key | map('lower') | sort %}
    {% if table.deletes_columns and key_changed and twice._has_rows(table.deletes) %}
        {% do twice._fail(settings.name,
            'its unique_key changed, and the deletes in ' ~ table.deletes ~ ' are remembered by the old one ('
                ~ stored_key | join(', ') ~ ').',
            'Run it with --full-refresh.') %}
    {% elif key_changed or not table.deletes_columns %}
        {% do twice._run(job, twice._replace_deletes_sql(settings, table,
            twice._deletes_sql(settings, batch, none_of_them=true))) %}
    {% else %}
        {% set wanted = batch.columns | selectattr('name', 'in', twice._remembered_names(settings)) | list %}
        {% set changes = {'add': [], 'drop': [], 'retype': []} %}
        {% for column, stored in twice._counterparts(wanted, table.deletes_columns)
            if not stored or stored.type != column.type %}
            {% do changes.retype.append((stored, column)) if stored else changes.add.append(column) %}
        {% endfor %}
        {% if settings.rank[:1] | select('in', changes.add | map(attribute='name') | list) | list
            and twice._has_rows(table.deletes) %}
            {% do twice._fail(settings.name,
                'it now ranks rows by ' ~ settings.rank[0] ~ ', which the deletes in ' ~ table.deletes
                    ~ ' were remembered without.',
                'Run it with --full-refresh.') %}
        {% endif %}
        {% do twice._alter_columns(job, table.deletes, table.deletes_columns, changes) %}
    {% endif %}
{% endmacro %}


{% macro _has_rows(relation) %}
    {% do return(twice._query('select 1 from ' ~ relation ~ ' limit 1') | length > 0) %}
{% endmacro %}
