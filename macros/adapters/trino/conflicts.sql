{#
    Trino has no locks. So a batch is built again, from a fresh read of the source, if one of its commits conflicted,
    or if another run wrote the table meanwhile: its rows may be newer than ours, and its deletes may outrank them.
#}
{% macro trino__twice_build_until_settled(job, run, window, table) %}
    {% set attempts, outcomes = 6, [] %}
    {% for attempt in range(1, attempts + 1) %}
        {% set table = table if loop.first else twice._inspect(job) %}
        {% set snapshots = twice._trino_snapshots([
            table.relation if table.kind == 'table', table.deletes if table.deletes_columns,
        ] | select | list) %}
        {% do job.update(has_conflicted=false, commits=[]) %}
        {% do outcomes.append(twice._build_batch(job, run, window, table)) %}

        {% if job.has_conflicted %}
            {% do outcomes.pop() %}
        {% elif run.replaces or not job.commits or twice._trino_snapshots(
            [table.relation, table.deletes if job.settings.deleted or (table.deletes_columns and table.kind == 'table')]
                | select | list
        ) == snapshots + job.commits | length %}
            {% do return(dict(outcomes[0], inserted=outcomes | sum(attribute='inserted'),
                updated=outcomes | sum(attribute='updated'), deleted=outcomes | sum(attribute='deleted'))) %}
        {% endif %}
        {% do twice._say(job.settings.name, 'met another writer on attempt ' ~ attempt ~ ' of ' ~ attempts) %}
    {% endfor %}
    {% do twice._fail(job.settings.name, 'another run kept writing ' ~ job.name ~ ' through ' ~ attempts ~ ' attempts.',
        'Run this again when that one has finished.') %}
{% endmacro %}


{% macro _trino_snapshots(relations) %}
    {% set counts = [] %}
    {% for relation in relations %}
        {% do counts.append('(select count(*) from ' ~ relation.without_identifier() ~ '.'
            ~ twice._quote(relation.identifier ~ '$snapshots') ~ ')') %}
    {% endfor %}
    {% do return(twice._query('select ' ~ counts | join(' + '))[0][0] if counts else 0) %}
{% endmacro %}


{# After a conflict the rest of the batch is skipped, its ledger row above all. #}
{% macro trino__twice_write(job, statements) %}
    {% set ours = [job.relation, twice._deletes_relation(job.relation)] | map('string') | list %}
    {% for statement in statements %}
        {% set target = modules.re.match('\\s*(?:merge into|insert into|create table) ((?:"[^"]*"|[^"\\s])+)',
            statement) %}
        {% if job.get('has_conflicted') %}
            {% do twice._query(statement) if statement.startswith('drop table if exists') and '"_twice_' in statement %}
        {% elif not target or 'commits' not in job %}
            {% do twice._query(statement) %}
        {% elif twice._trino_commits(statement) %}
            {% do job.commits.append(statement) if target.group(1) in ours %}
        {% else %}
            {% do job.update(has_conflicted=true) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# False if the statement lost to another writer. Any other error is raised by sending the statement once more. #}
{% macro _trino_commits(statement) %}
    {% set label = local_md5(invocation_id ~ twice._now() ~ statement) %}
    {% if twice._trino_succeeds('/* commit ' ~ label ~ ' */ ' ~ statement | trim) %}
        {% do return(true) %}
    {% endif %}
    {% set codes = twice._query("select error_code from system.runtime.queries where strpos(query, 'commit ' || '"
        ~ label ~ "') > 0") %}
    {% if codes and codes[0][0] in ('ICEBERG_COMMIT_ERROR', 'TRANSACTION_CONFLICT', 'ALREADY_EXISTS',
        'TABLE_ALREADY_EXISTS') %}
        {% do return(false) %}
    {% endif %}
    {% do twice._query(statement) %}
    {% do return(true) %}
{% endmacro %}


{#
    Jinja has no `try`. But its `sequence` test asks for a length and swallows any error, and the length of a loop is
    found by running the loop's filter on the items that are left.
#}
{% macro _trino_succeeds(statement) %}
    {% set done = [] %}
    {% for is_attempt in [false, true] if not is_attempt or done.append(twice._query(statement)) %}
        {% do loop is sequence %}
    {% endfor %}
    {% do return(done | length > 0) %}
{% endmacro %}
