"""Runs a work's contenders in turn, and checks what they built."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from benchmarks.engines import Engine
from benchmarks.equality import Expected
from benchmarks.figures import Figures, Ratio, Results, Target


@dataclass(frozen=True)
class Contender:
    label: str
    reset: Callable[[], object]  # not timed; it also loads what is missing, so a contender that is left out is free
    run: Callable[[], Figures]
    builds: Iterable[Expected]  # read after its last run, so a generator can say how far the runs got
    is_slow: bool = False


@dataclass(frozen=True)
class Race:
    description: str
    contenders: Sequence[Contender]
    ratios: Sequence[Ratio]

    def without_extras(self) -> "Race":
        """Only the contenders that a target names. A race that has no target is left whole."""
        targets = [ratio for ratio in self.ratios if isinstance(ratio, Target)]
        named = {label for target in targets for label, _ in (target.numerator, target.denominator)}
        return replace(self, contenders=[each for each in self.contenders if each.label in named or not targets])

    def run(self, engine: Engine, repeats: int, slow_repeats: int) -> Results:
        contenders = self.contenders
        results: Results = {each.label: [] for each in contenders}
        for lap in range(max(repeats, slow_repeats)):
            # Every other lap is backwards, so that a drift in the machine's speed favours nobody.
            for contender in reversed(contenders) if lap % 2 else contenders:
                laps = slow_repeats if contender.is_slow else repeats
                if lap < laps:
                    contender.reset()
                    results[contender.label].append(contender.run())
                # At once, because the next contender may write the same table.
                for expected in contender.builds if lap == laps - 1 else []:
                    expected.check(engine)
        return results
