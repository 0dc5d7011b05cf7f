{#
    Before 436, Trino can acknowledge a write and leave its new files out of the snapshot, while its deletes hold. That
    takes a commit that Iceberg had to try again, because anything else was committed to the table meanwhile.
#}

{# The snapshot of the statement just sent, if it lacks the files that it claims to add. #}
{% macro _trino_hollow_snapshot(table) %}
    {% set query_id = twice._literal(twice._kept('session').last_query_id) %}
    {# The name of a manifest list has the number of the attempt. That spares most writes the listing of all files. #}
    {% set listing -%}
select snapshot_id, parent_id from {{ twice._trino_metadata(table, 'snapshots') }}
where element_at(summary, 'trino_query_id') = {{ query_id }} and element_at(summary, 'added-data-files') is not null
    and strpos(manifest_list, format('/snap-%s-1-', snapshot_id)) = 0
    {%- endset %}
    {% set files -%}
select 1 from {{ twice._trino_metadata(table, 'files') }} where strpos(file_path, {{ query_id }}) > 0 limit 1
    {%- endset %}
    {% set retried = twice._trino_is_before(436) and twice._query(listing) %}
    {% do return(retried and not twice._query(files) and retried[0]) %}
{% endmacro %}


{# True if it undid the write. The source may no longer have what that deleted, so building again is not enough. #}
{% macro _trino_undo_if_hollow(relation) %}
    {% set snapshot = twice._trino_hollow_snapshot(relation) %}
    {% if not snapshot %}
        {% do return(false) %}
    {% endif %}
    {% set rollback = 'call ' ~ twice._quote(relation.database) ~ '.system.rollback_to_snapshot('
        ~ twice._literals([relation.schema | lower, relation.identifier | lower]) ~ ', ' ~ snapshot.parent_id ~ ')' %}
    {% set current = twice._query('select snapshot_id from ' ~ twice._trino_metadata(relation, 'refs')
        ~ " where name = 'main'")[0][0] %}
    {% if current != snapshot.snapshot_id or twice._trino_attempt(model.name, rollback) %}
        {% do twice._fail(model.name, 'Trino left the new rows out of a write to ' ~ relation
            ~ ', and another writer kept that from being undone.',
            'Stop the other writer, run `' ~ rollback ~ '`, and repeat both runs. Trino 436 mends this fault.') %}
    {% endif %}
    {% do return(true) %}
{% endmacro %}
