"""Parquet. Its values go through text like any others, so that one set of rules decides what fits a column."""

from pathlib import Path

import duckdb

from twice.load.formats.source import Source, field, only_file, unreadable
from twice.load.rules import MAX_DECIMAL_DIGITS, BadFile, check_width, shown

NESTED = {"list", "array", "struct", "map", "union", "variant"}


def read_parquet(path: Path, reader: duckdb.DuckDBPyConnection) -> Source:
    scan = f"read_parquet({only_file(path)}, hive_partitioning = false)"
    try:
        relation = reader.sql(f"from {scan}")
        too_wide = reader.execute(
            f"select name from parquet_schema({only_file(path)}) where precision > {MAX_DECIMAL_DIGITS}"
        ).fetchone()
    except duckdb.Error as error:
        raise unreadable(error) from error
    if too_wide:
        # DuckDB would read it as a double.
        raise BadFile(f"Column {shown(too_wide[0])} has more than {MAX_DECIMAL_DIGITS} digits. Deliver it as text.")
    check_width(len(relation.columns))

    values = (f"to_json(#{at})" if each.id in NESTED else f"#{at}" for at, each in enumerate(relation.types, 1))
    texts = ", ".join(f"cast({value} as varchar) as {field(position)}" for position, value in enumerate(values))
    return Source(relation.columns, f"select row_number() over () as place, {texts} from {scan}", "Row")
