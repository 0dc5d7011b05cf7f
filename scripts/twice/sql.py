"""The only ways in which a name or a value enters SQL. Every engine reads them alike."""


def quoted(*names: str) -> str:
    """A name, or the parts of a qualified name."""
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)


def literal(value: object) -> str:
    return "null" if value is None else "'" + str(value).replace("'", "''") + "'"
