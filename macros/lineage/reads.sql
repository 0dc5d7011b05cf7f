{#
    What the windows of a model read:
    - reads: those of trace.sql, each once. Each also has its `ageing`, and says whether its column is the time of
      `arrival` for twice.touched, or it `is_looked_up`. The `direct` ones give the model its rows
    - unfollowed: the table functions, work tables and the like in its SQL, and in the views that it reads through
    - unwatched: those, and the inputs that are not watched, by name
    - is_blind: whether its rows may change although no digest does
#}
{% macro _inputs_of(job) %}
    {% set kept, node, grain = twice._kept('inputs'), job.node, job.settings.grain %}
    {% if node.unique_id in kept %}
        {% do return(kept[node.unique_id]) %}
    {% endif %}
    {% set own, found, time = [], {}, job.settings.event_time %}
    {% set unwatched, fed, work = [], [], {'names': {}, 'feeders': []} %}
    {% if job.hooks.late %}
        {% set work = twice._work_tables(job) %}
    {% endif %}
    {% for id in work.feeders %}
        {% do fed.extend(twice._follow(twice._node(id), grain, [], [])) %}
    {% endfor %}
    {% if time %}
        {% do own.append({'column': twice._word(time.strip().strip('"')), 'before': 0, 'after': 0, 'is_cast': false}) %}
    {% endif %}
    {% for read in twice._trace(node, grain, own, left_out=work.names) + twice._declared_reads(node, grain) + fed
        if read.node.unique_id not in work.names %}
        {% set key = (read.node.unique_id, read.via, read.arrival, read.is_looked_up, read.column, read.before,
            read.after, read.is_cast, read.is_latest_dump, read.is_only_counted) | string %}
        {% do found.update({key: dict(read, ageing=twice._ageing(read), arrival=read.arrival is true)}) %}
        {% if read.kind == 'unwatched' and not (read.is_ignored or read.is_only_counted) %}
            {% do unwatched.append(twice._input_name(read.node)) %}
        {% endif %}
    {% endfor %}
    {% set reads = found.values() | list %}
    {% set unfollowed = twice._with_named_tables(node, grain).unfollowed + work.names.values() | list %}
    {% for view in twice._lineage(node).views if view.config.materialized == 'view'
        and view.unique_id not in reads | map(attribute='node.unique_id') | list %}
        {% do unfollowed.extend(twice._with_named_tables(view, grain).unfollowed) %}
    {% endfor %}
    {% do return(kept.setdefault(node.unique_id, {
        'reads': reads,
        'direct': reads | rejectattr('via') | rejectattr('arrival') | list,
        'unfollowed': unfollowed | unique(case_sensitive=true) | list,
        'unwatched': (unwatched + unfollowed) | unique(case_sensitive=true) | list,
        'is_blind': not reads | rejectattr('is_only_counted') | list or unwatched + unfollowed != [],
    })) %}
{% endmacro %}


{# Whether each row comes from one row of one input, so that it is right whatever other rows have aged out. #}
{% macro _is_row_wise(job) %}
    {% do return(twice._inputs_of(job).direct | length == 1 and twice._passes_rows_on(job.node, job.settings.grain)) %}
{% endmacro %}


{# What twice.touched and twice.lookup read. An event in an old window touches days that no filter names. #}
{% macro _declared_reads(node, grain) %}
    {% set reads, calls, ignored = [], twice._reference_sql(node, grain).calls, twice._lineage(node).ignored %}
    {% for call in calls if call.macro == 'touched' %}
        {% set blocks, filters = twice._blocks(twice._plain_sql(call.arrived)), [] %}
        {% for column in [twice._plain_column(blocks[-1], blocks, grain)] if column %}
            {% do filters.append(dict(column, before=0, after=0)) %}
        {% endfor %}
        {% for parent in twice._ancestors_named(node, call.by) if parent.unique_id not in ignored %}
            {% for read in twice._follow(parent, grain, filters, ignored) %}
                {% do reads.append(dict(read, arrival=true)) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {% for call in twice._lookups(calls) %}
        {% for parent in twice._ancestors_named(node, call.relation) %}
            {% set is_looked_up = not twice._shows_ignored_rows(parent, ignored) %}
            {% for read in twice._follow(parent, grain, [], ignored) %}
                {% do reads.append(dict(read, is_looked_up=is_looked_up,
                    shows_in_counts=is_looked_up and twice._input_kind(parent) != 'unwatched'
                        and (not twice._is_built_by_dbt(parent) or twice._passes_rows_on(parent, grain)))) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {% do return(reads) %}
{% endmacro %}


{# To look such a node up is to read it as a plain ref() does: a digest of its rows would show those changes. #}
{% macro _shows_ignored_rows(node, ignored) %}
    {% set shown = [node] %}
    {% if ignored and twice._is_looked_through(node) %}
        {% do shown.extend(twice._walk([node], twice._is_looked_through)) %}
    {% endif %}
    {% do return(shown | selectattr('unique_id', 'in', ignored) | list | length > 0) %}
{% endmacro %}


{# Those for which ref() or source() gives this text. #}
{% macro _ancestors_named(node, relation) %}
    {% set found = [] %}
    {% for parent in twice._ancestors(node) %}
        {% if parent.config.materialized == 'ephemeral' and relation == '__dbt__cte__' ~ parent.alias %}
            {% do found.append(parent) %}
        {% elif parent.config.materialized != 'ephemeral' and relation == twice._relation_of(parent) | string %}
            {% do found.append(parent) %}
        {% endif %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}
