"""Changes a macro in a project's copy of twice."""

import re


def plant(project, macro, line):
    """Puts a line at the top of the macro."""
    header = re.compile(rf"{{% macro {macro}\(.*%}}")
    (file,) = (file for file in project.folder.glob("dbt_packages/**/*.sql") if header.search(file.read_text()))
    file.write_text(header.sub(lambda found: found[0] + line, file.read_text()))
