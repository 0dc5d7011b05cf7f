"""What the works on one engine share."""

from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.engines import Engine
from benchmarks.events import Events


@dataclass(frozen=True)
class Sizes:
    scale: float
    backfill_days: int
    models: int


@dataclass(eq=False)
class Bench:
    engine: Engine
    folder: Path
    sizes: Sizes
    loaded: set[Events] = field(default_factory=set)

    def rows(self, share: float) -> int:
        """This share of the engine's full size, to scale, in whole tens."""
        return max(10, int(round(self.engine.full_size * self.sizes.scale * share, -1)))

    def load(self, events: Events) -> None:
        if events not in self.loaded:
            self.engine.run(*events.load_sql(self.engine))
            self.loaded.add(events)
