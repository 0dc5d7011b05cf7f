{#
    With no event_time, no window owns a stored row, so none removes it when its key has left the source. Nor can twice
    tell that it should go. After a change it looks for such keys, and adds a question about them to the `plan`.
#}
{% macro _with_withdrawn_keys(job, table, run, plan, options) %}
    {% set settings, batch = dict(job.settings, rank=[], keep='last'), plan.batch %}
    {% if plan.vanished or settings.vanished == 'keep' or not twice._has_only_returned_keys(job, table, run) %}
        {% do return(plan) %}
    {% endif %}
    {% set lacking -%}
select {{ twice._quote_all(settings.key) }} from {{ table.relation }} as stored
where not exists (
    select 1 from {{ batch.rows }} as batch
    where {{ twice._key_match(settings.key, batch.null_keys).on.format('stored') }}
)
    {%- endset %}
    {% set lacking = twice._fill(table.beside, 'lacking', lacking, settings.key) %}
    {% set answer = lacking.size and twice._question_of_versions(settings, batch, table, lacking, options) or {} %}
    {% if answer.question %}
        {% set cure = 'If such rows should go, run with --full-refresh. A model with an event_time can remove them '
            ~ 'itself.\nIf they should stay, now and later: twice accept ' ~ twice._select_option(job.node) %}
        {% do return(dict(plan, vanished=dict(answer.question, cure=cure))) %}
    {% endif %}
    {% do return(dict(plan, pending=plan.pending or answer.get('pending'))) %}
{% endmacro %}


{# Whether the table should have no other keys than the model returns. #}
{% macro _has_only_returned_keys(job, table, run) %}
    {% set accepted %}
        {{ job.ledger.batches }} where relation = {{ twice._literal(job.name) }}
            and table_id = {{ twice._literal(table.log.table_id) }} and extent = 'accepted'
    {% endset %}
    {% set reads_itself = modules.re.search('\\bthis\\b', twice._node_code(job.node)) %}
    {% set is_cut = run.pieces | selectattr('is_run') | selectattr('start', 'lt', twice._begin_of(job)) | list %}
    {% set has_aged = table.heads.has_kept or run.pieces | selectattr('is_kept') | list %}
    {% do return(not (has_aged or is_cut or reads_itself or job.hooks_write_table or job.settings.ignore_changes)
        and twice._was_always_counted(job, table, run.survey) and not twice._has_rows(accepted)) %}
{% endmacro %}
