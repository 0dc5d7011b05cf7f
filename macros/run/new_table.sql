{# A first build or a full refresh: the staged rows become the table, in place of whatever had its name. #}
{% macro _plan_new_table(job, run, staged, table) %}
    {% set settings, batch = job.settings, twice._conform(job.settings, staged, job.table_columns) %}
    {% set new, definition = {'batch': batch, 'steps': []}, '' %}
    {% if settings.strategy.new_table %}
        {% set new = settings.strategy.new_table(settings, batch, dict(table, wanted=job.table_columns,
            is_precious=not (table.is_missing or job.request.allows_loss))) %}
    {% endif %}
    {% if settings.has_contract %}
        {% set definition = modules.re.sub('\\s*\\n\\s*\\n\\s*', '\n    ',
            get_table_columns_and_constraints() | trim) %}
    {% endif %}
    {# Side tables that this one will not have are dropped first: they say nothing of it. #}
    {% set first_steps = new.first_steps or [] %}
    {% set unwanted = table.sides.values() | selectattr('kind') | map(attribute='relation')
        | reject('in', (first_steps + new.steps) | map(attribute='table') | list) | list %}
    {% set create = {'kind': 'create', 'table': table.relation, 'old': table, 'batch': new.batch,
        'definition': definition, 'config': job.node.config, 'indexes': twice._indexes(settings),
        'time': settings.event_time, 'grain': settings.grain} %}
    {% set steps = [{'kind': 'drop', 'tables': unwanted}] + first_steps + [create] + new.steps %}

    {% set deleted, changed = 0, true %}
    {% if table.kind == 'table' %}
        {% set deleted = twice._query('select count(*) from ' ~ table.relation)[0][0] %}
    {% endif %}
    {# The ledger says whether a refresh gave other rows. No write depends on it, so their digests will do. #}
    {% if run.recorded and table.last_batch and table.columns == job.table_columns %}
        {% set own = run.survey.own %}
        {% if twice._look([dict(own, rows=new.batch.rows)], job.request.zone)[0].cells == own.cells %}
            {% set changed = none %}
        {% endif %}
    {% endif %}
    {% do return(dict(twice._plan(steps, new.batch.size, 0, deleted, changed), batch=batch, columns=new.batch.columns,
        table_columns=job.table_columns)) %}
{% endmacro %}


{# The lists of columns by which the strategy looks rows up. #}
{% macro _indexes(settings) %}
    {% set columns = {'event_time': [settings.event_time] | select | list, 'key': settings.key} %}
    {% set indexes = [] %}
    {% for field in settings.strategy.indexes if columns[field] %}
        {% do indexes.append(columns[field]) %}
    {% endfor %}
    {% do return(indexes) %}
{% endmacro %}
