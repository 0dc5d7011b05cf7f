{#
    Cuts SQL into triples: some text, and after it either a match of `pattern`, or a string, a comment or a match of
    `others`. The patterns have no groups. No SQL holds the character that marks the cuts.
#}
{% macro _find_in_sql(sql, pattern, others='') %}
    {% set either = '(?is)(' ~ pattern ~ ')|(' ~ twice._inert_sql_pattern() ~ others ~ ')' %}
    {% set pieces = (modules.re.sub(either, '\u0000\\1\u0000\\2\u0000', sql) ~ '\u0000\u0000').split('\u0000') %}
    {% do return(zip(pieces[::3], pieces[1::3], pieces[2::3]) | list) %}
{% endmacro %}


{# Rewrites SQL outside its strings and comments. `rewrite` maps patterns to texts, in which {} is what was found. #}
{% macro _rewritten_sql(sql, rewrite) %}
    {% set text = namespace(sql=sql) %}
    {% for pattern, replacement in rewrite.items() %}
        {% set rewritten %}
            {%- for before, found, inert in twice._find_in_sql(text.sql, pattern) %}
                {{- before }}{% if found %}{{ replacement.replace('{}', found) }}{% endif %}{{ inert }}
            {%- endfor %}
        {%- endset %}
        {% set text.sql = rewritten %}
    {% endfor %}
    {% do return(text.sql) %}
{% endmacro %}
