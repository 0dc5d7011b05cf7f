"""The exact check that a contender built the right rows. It runs in the database."""

from dataclasses import dataclass

from benchmarks.engines import Engine


class WrongRows(Exception):
    pass


@dataclass(frozen=True)
class Expected:
    """`table` must hold the rows of `query`, which `key` tells apart. Only its rows that meet `where` count."""

    table: str
    query: str
    key: tuple[str, ...]
    columns: tuple[str, ...]
    where: str = "true"

    def rewrite_sql(self) -> list[str]:
        return [f"delete from {self.table} where {self.where}", f"insert into {self.table} {self.query}"]

    def check(self, engine: Engine) -> None:
        # One join is much cheaper than `except all` both ways. If it has as many equal pairs as it has rows, and as
        # each side has, then every row has exactly one partner.
        same_key = " and ".join(f"built.{name} = expected.{name}" for name in self.key)
        same_row = " and ".join(f"built.{name} is not distinct from expected.{name}" for name in self.columns)
        stored = f"(select * from {self.table} where {self.where}) as built"
        joined, equal, built, expected = engine.row(f"""
            select
                count(*),
                count(case when {same_key} and {same_row} then 1 end),
                (select count(*) from {stored}),
                (select count(*) from ({self.query}) as expected)
            from {stored}
            full join ({self.query}) as expected on {same_key}
        """)
        if not joined == equal == built == expected > 0:
            raise WrongRows(
                f"{self.table} has {built:,} rows for {expected:,} expected, and {joined - equal:,} differ."
            )
