{#
    Which rows of each input a window reads. The trace starts from the window's own rows, and carries filters down
    through CTEs, subqueries and views for as long as the SQL shows that they hold. A filter says that only rows count
    whose `column` lies in the window, or up to `before` and `after` grains beside it.

    Returns one read for each place that names an input: the `node`, `kind`, `relation` and `columns` of _input, the
    `column` by which it is read (none if it is read whole), and the grains `before` and `after`. If the trace went on
    through inputs, `via` is the id of the last that is stored, or else of a view. A read `is_shielded` if one of them
    keeps rows from run to run. What is `left_out` is not looked at, and need not exist.
#}
{% macro _trace(node, grain, filters, ignored=none, is_in_production=false, left_out=[]) %}
    {% set reads, seen = [], {} %}
    {% if ignored is none %}
        {% set ignored = twice._lineage(node).ignored %}
    {% endif %}
    {% for id, passed in twice._trace_node(node, filters, grain) if id not in left_out %}
        {% if id ~ passed not in seen %}
            {% do seen.update({id ~ passed: true}) %}
            {% do reads.extend(twice._follow(twice._node(id), grain, passed, ignored, is_in_production)) %}
        {% endif %}
    {% endfor %}
    {% do return(reads) %}
{% endmacro %}


{# The reads of one node that the SQL names. A view that loses the filters, or makes a time, is an input itself. #}
{% macro _follow(node, grain, filters, ignored, is_in_production=false) %}
    {% set known, kind, form = twice._kept('followed'), twice._input_kind(node), twice._materialized(node) %}
    {% set key = (node.unique_id, grain, filters, ignored, is_in_production) | string %}
    {% if key in known %}
        {% do return(known[key]) %}
    {% endif %}
    {% if node.unique_id in ignored %}
        {% do return(twice._follow_ignored(node, grain, filters, ignored, is_in_production)) %}
    {% endif %}
    {% set behind = [] %}
    {% if kind in (none, 'watched') and node.resource_type in ('model', 'snapshot') %}
        {% set passed = [] %}
        {% for filter in filters if form in ('view', 'table', 'ephemeral') %}
            {# A cast of a table's rows runs in the reader's zone, whatever zone the table was built in. #}
            {% do passed.append(dict(filter,
                is_cast=filter.is_cast and not (form == 'table' and twice._traits().casts_in_zone))) %}
        {% endfor %}
        {% set behind = twice._trace(node, grain, passed, ignored, is_in_production or twice._is_deferred(node)) %}
        {% if behind and form in ('view', 'table', 'ephemeral') and not behind | selectattr('column') | list %}
            {% set behind = twice._with_latest_dump(node, grain, behind) %}
        {% endif %}
    {% endif %}
    {% set direct = behind | rejectattr('via') | list %}
    {% set is_lost = form == 'view' and not direct | selectattr('column') | list
        and 'unwatched' not in direct | map(attribute='kind') %}
    {% set is_input = kind or (is_lost and twice._makes_a_time(node, direct, grain, is_in_production)) %}
    {% set reads = behind %}
    {% if is_input or (is_lost and filters) %}
        {% set input = twice._input(node, is_in_production) %}
        {% set read = dict(input, via=none, **twice._narrowest(input, filters)) %}
        {% if is_input or read.column %}
            {% set reads = [read] + (behind and twice._reads_behind(read, behind, grain)) %}
        {% endif %}
    {% endif %}
    {% do known.update({key: reads}) %}
    {% do return(reads) %}
{% endmacro %}


{# An ignored input makes nothing stale, but it may still be purged. If it is joined, it `is_only_counted` for that. #}
{% macro _follow_ignored(node, grain, filters, ignored, is_in_production) %}
    {% if filters and node.config.materialized != 'ephemeral' %}
        {% set input = twice._input(node, is_in_production) %}
        {% set read = dict(input, via=none, kind='unwatched', is_ignored=true, **twice._narrowest(input, filters)) %}
        {% if read.column %}
            {% do return([read]) %}
        {% endif %}
    {% endif %}
    {% set reads, others = [], ignored | reject('eq', node.unique_id) | list %}
    {% for read in twice._follow(node, grain, filters, others, is_in_production) %}
        {% do reads.append(dict(read, via=read.via or node.unique_id, is_only_counted=true)) %}
    {% endfor %}
    {% do return(reads) %}
{% endmacro %}


{#
    The reads that lie `behind` an input. Each `is_behind_dates` if that is read by date, and `is_one_of_many` if it
    joins several whole. If no filter reaches them, it and they gain the `likely_times` that its days come from. Their
    loss `shows_in_counts` of its days if it only passes rows on. If something `looks_back` over them, the input's later
    days `may_be_undercut` by it too.
#}
{% macro _reads_behind(read, behind, grain) %}
    {% set node, reads, looks_back = read.node, [], none %}
    {% if read.column and not behind | selectattr('column') | list %}
        {% do read.update(likely_times=twice._likely_times(node, read.column, grain)) %}
        {% set looks_back = twice._looks_back(node, grain, read.likely_times, behind) %}
    {% endif %}
    {% set shows_in_counts = read.likely_times and twice._passes_rows_on(node, grain) %}
    {% set joined = {} %}
    {% for each in behind if not (each.via or each.column or each.node.resource_type == 'seed')
        and not twice._times_among(each.columns) | map(attribute='name') | map('lower')
            | select('in', read.likely_times or []) | list %}
        {% do joined.update({each.node.unique_id: true}) %}
    {% endfor %}
    {% for each in behind %}
        {% do reads.append(dict(each, shows_in_counts=shows_in_counts, is_behind_dates=read.column is not none,
            is_one_of_many=each.is_one_of_many or joined | length > 1,
            likely_times=each.likely_times or read.likely_times,
            is_shielded=each.is_shielded or twice._materialized(node) not in ('view', 'table'))) %}
        {% if not each.via or twice._node(each.via).config.materialized == 'view' %}
            {% do reads[-1].update(via=node.unique_id) %}
        {% endif %}
        {% if looks_back %}
            {% do reads[-1].update(looks_back=looks_back, looks_back_in=node.name) %}
        {% endif %}
    {% endfor %}
    {% do read.update(may_be_undercut=reads | selectattr('looks_back') | list != []) %}
    {% do return(reads) %}
{% endmacro %}
