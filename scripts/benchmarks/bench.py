"""What the works on one engine share."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from benchmarks.engines import Engine


class Source(Protocol):
    def load_sql(self, engine: Engine) -> list[str]: ...


@dataclass(frozen=True)
class Sizes:
    scale: float
    backfill_days: int
    models: int
    laps: int  # the most runs of any contender


@dataclass(eq=False)
class Bench:
    engine: Engine
    folder: Path
    sizes: Sizes
    loaded: set[Source] = field(default_factory=set)

    def rows(self, share: float) -> int:
        """This share of the engine's full size, to scale."""
        return self.scaled(self.engine.full_size * share)

    def scaled(self, rows: float) -> int:
        """In whole tens."""
        return max(10, int(round(rows * self.sizes.scale, -1)))

    def bound(self, **by_engine: float) -> float:
        return by_engine[self.engine.name]

    def load(self, *sources: Source) -> None:
        for source in sources:
            if source not in self.loaded:
                self.engine.run(*source.load_sql(self.engine))
                self.loaded.add(source)
