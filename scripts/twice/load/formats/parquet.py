"""Parquet. Its values go through text like any others, so that one set of rules decides what fits a column."""

from pathlib import Path

import duckdb

from twice.load.formats.source import Source, field, only_file
from twice.load.rules import MAX_DECIMAL_DIGITS, BadFile, check_width, shown

NESTED = {"list", "array", "struct", "map", "union", "variant"}


class Parquet(Source):
    def __init__(self, path: Path, reader: duckdb.DuckDBPyConnection) -> None:
        self._scan = f"read_parquet({only_file(path)}, hive_partitioning = false)"
        try:
            relation = reader.sql(f"from {self._scan}")
            too_wide = reader.execute(
                f"select name from parquet_schema({only_file(path)}) where precision > {MAX_DECIMAL_DIGITS}"
            ).fetchone()
        except duckdb.Error as error:
            raise BadFile(self.explain(error)) from error
        if too_wide:
            # DuckDB would read it as a double.
            raise BadFile(f"Column {shown(too_wide[0])} has more than {MAX_DECIMAL_DIGITS} digits. Deliver it as text.")
        self.names = relation.columns
        self._is_nested = [column_type.id in NESTED for column_type in relation.types]
        check_width(len(self.names))

    @property
    def query(self) -> str:
        values = (f"to_json(#{at})" if is_nested else f"#{at}" for at, is_nested in enumerate(self._is_nested, 1))
        texts = (f"cast({value} as varchar) as {field(position)}" for position, value in enumerate(values))
        return f"select {', '.join(texts)} from {self._scan}"

    def locate(self, row: int) -> str:
        return f"Row {row}"
