{# A merge remembers the key and rank of each deleted row, and nothing else of it, in the side table `deleted`. #}

{% macro _remembered_columns(settings, columns) %}
    {% set by_name, remembered = dict(zip(columns | map(attribute='name'), columns)), [] %}
    {% for name in (settings.key + settings.rank) | unique(case_sensitive=true) %}
        {% do remembered.append(by_name[name]) %}
    {% endfor %}
    {% do return(remembered) %}
{% endmacro %}


{% macro _create_deletes(settings, batch, table, chosen) %}
    {% do return(twice._create_side_table(table.sides.deleted,
        '(select * from ' ~ batch.rows ~ ' as batch where ' ~ chosen ~ ')',
        twice._remembered_columns(settings, batch.columns), [settings.key])) %}
{% endmacro %}


{# The steps that create the table of remembered deletes, or bring its columns in line with the batch's. #}
{% macro _prepare_deletes(settings, batch, table) %}
    {% set deletes, last = table.sides.deleted, table.last_batch %}
    {% set key_changed = last and last.unique_key | map('lower') | sort != settings.key | map('lower') | sort %}
    {% if deletes.kind and key_changed and twice._has_rows(deletes.relation) %}
        {% do twice._fail(settings.name,
            'its unique_key changed, and the deletes in ' ~ deletes.relation ~ ' are remembered by the old one ('
                ~ last.unique_key | join(', ') ~ ').',
            twice._how_to_start_anew()) %}
    {% elif key_changed or not deletes.kind %}
        {% do return([twice._create_deletes(settings, batch, table, '1 = 0')]) %}
    {% elif settings.rank and twice._lacking([{'name': settings.rank[0]}], deletes.columns)
        and twice._has_rows(deletes.relation) %}
        {% do twice._fail(settings.name,
            'it now ranks rows by ' ~ settings.rank[0] ~ ', which the deletes in ' ~ deletes.relation
                ~ ' were remembered without.',
            twice._how_to_start_anew()) %}
    {% endif %}
    {% do return(twice._alter_side_table(settings, deletes, twice._remembered_columns(settings, batch.columns))) %}
{% endmacro %}
