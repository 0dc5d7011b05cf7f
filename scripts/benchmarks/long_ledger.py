"""Two models, one reading the other, whose ledger holds years of batches that are copies of a real one."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from benchmarks.bench import Bench
from benchmarks.command import CommandFailed
from benchmarks.dbt_project import DbtProject, Model, Vars, source_sql
from benchmarks.equality import Expected
from benchmarks.figures import Figures
from benchmarks.in_process import InProcess
from benchmarks.strategies import TWICE_WINDOW

END = datetime(2026, 4, 1)
MODELS = ("upstream", "downstream")
# The first batch makes the table, so the second is the first that is like a night's.
TEMPLATE_BATCH = 2


@dataclass(frozen=True)
class Shape:
    """Each of so many models has so many batches, which go round so many windows."""

    batches: int
    windows: int
    grain: str = "day"
    models: int = len(MODELS)


class LongLedger:
    def __init__(self, bench: Bench, schema: str, shape: Shape) -> None:
        self.engine, self.schema, self.shape = bench.engine, schema, shape
        self.ledger, self.digests, self.source = f"{schema}.twice_ledger", f"{schema}.twice_digests", f"raw.{schema}"
        config = {"materialized": "idempotent", "event_time": "event_date", "batch_size": shape.grain}
        parents = source_sql(schema), f"{{{{ ref('{MODELS[0]}') }}}}"
        selects = [f"select * from {parent} where {TWICE_WINDOW}" for parent in parents]
        models = {name: Model(sql, config) for name, sql in zip(MODELS, selects, strict=True)}
        self.dbt = InProcess(DbtProject(bench.folder / schema, self.engine, models, [schema]))
        rows = f"select * from {self.source}"
        self.expected = [Expected(f"{schema}.{name}", rows, ("event_date",), ("n",)) for name in MODELS]
        self.is_filled = False

    def fill(self) -> None:
        if self.is_filled:
            return
        windows = self.shape.windows
        rows = f"select {self._start_sql('n + 1')} as event_date, n from {self.engine.numbers(windows)} order by 1"
        self.engine.run(*self.engine.create_source_sql(self.source, rows))
        self.dbt.run(self._dates(windows, 2))
        self.dbt.run(self._dates(2, 1))
        self._copy_batches()
        self.dbt.run(self._dates(1, 0))
        self.engine.run(*self.engine.settle_sql(self.engine.tables(self.schema)))
        self.is_filled = True

    def rebuild_last_day(self) -> Figures:
        return self.dbt.run({"run_date": END.date() - timedelta(1)})

    def resume_last_day(self) -> Figures:
        before = self.engine.count(self.ledger)
        figures = self.dbt.run({"run_date": END.date() - timedelta(1), "twice_resume": True})
        if self.engine.count(self.ledger) != before:
            raise CommandFailed("The resumed run built a window again.")
        return figures

    def status(self) -> Figures:
        return self.dbt.status()

    def _copy_batches(self) -> None:
        """All but the last batch of each model. The real batches have logged the digests of every window."""
        shape = self.shape
        # Counted back from END, and leaving out the last window.
        place = f"({shape.batches - 1} - batch) % {shape.windows - 1} + 2"
        start, end = self._start_sql(place), self._start_sql(f"{place} - 1")
        self._multiply(
            self.ledger,
            f"batch_number = {TEMPLATE_BATCH}",
            batch_number="batch",
            window_start=start,
            window_end=end,
            requested_start=start,
            requested_end=end,
            invocation_id="md5(cast(batch as text))",
        )
        template = f"kind = 'built' and starts_at = {self._start_sql('2')}"
        self._multiply(self.digests, template, entry="entry + batch", starts_at=start, ends_at=end, reached=end)

    def _multiply(self, table: str, is_template: str, **values: str) -> None:
        """Adds copies of the template's rows, which differ in `values`."""
        models = self.shape.models
        columns = self.engine.rows(f"""
            select column_name from information_schema.columns
            where table_schema || '.' || table_name = '{table}' order by ordinal_position
        """)
        values["relation"] = f"case when owner < {len(MODELS)} then relation else relation || '_' || owner end"
        self.engine.run(
            f"""insert into {table}
                select {", ".join(values.get(name, name) for (name,) in columns)}
                from (
                    select n % {models} as owner, cast(floor(n / {models}) as bigint) + {TEMPLATE_BATCH + 1} as batch
                    from {self.engine.numbers((self.shape.batches - 1 - TEMPLATE_BATCH) * models)}
                ) as places
                inner join {table} on (owner % 2 = 0) = (relation = '{self.schema}.{MODELS[0]}')
                where {is_template}
                order by batch, owner""",
            *self.engine.settle_sql([table]),
        )

    def _dates(self, start: int, end: int) -> Vars:
        """From so many grains before END, to so many."""
        grain = timedelta(**{f"{self.shape.grain}s": 1})
        return {"start_date": END - start * grain, "end_date": END - end * grain}

    def _start_sql(self, grains_before_end: str) -> str:
        return f"timestamp '{END}' - cast({grains_before_end} as integer) * interval '1' {self.shape.grain}"
