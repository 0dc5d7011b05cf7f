"""What a release stored, kept as SQL. scripts/dump_release.py writes the files."""

from upgrade import shop

SEPARATOR = ";\n\n"


def dump_file(release, engine):
    return shop.HERE / "releases" / release / f"{engine}.sql"


def own_names(database):
    """The names that differ from one test database to the next, by what a dump has in their place."""
    if database.engine == "trino":
        return {"__analytics__": database.schema, "__raw__": database.raw}
    return {"__database__": database.name} if database.engine == "postgres" else {}


def restore(project, release):
    """Give an empty project and its database the state in which `release` left them. No code of twice runs."""
    database = project.database
    text = dump_file(release, database.engine).read_text()
    for placeholder, name in own_names(database).items():
        text = text.replace(placeholder, name)
    database.run_all(text.removesuffix(";\n").split(SEPARATOR))
    shop.copy_files(project, release)
    return project


def columns_of(database, schema):
    """The columns of each table in a schema, in order, without views."""
    columns = {}
    for table, column in database.sql(
        "select table_name, column_name from information_schema.columns"
        f" where table_schema = '{schema}' and table_name in (select table_name from information_schema.tables"
        f" where table_schema = '{schema}' and table_type = 'BASE TABLE') order by table_name, ordinal_position"
    ):
        columns.setdefault(table, []).append(column)
    return columns
