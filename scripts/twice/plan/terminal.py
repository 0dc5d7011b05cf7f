"""The plan in a terminal."""

from collections.abc import Iterator
from datetime import datetime

from rich.text import Text

from twice.console import counted, print_lines
from twice.periods import Period, Span
from twice.plan.report import Batch, ModelPlan, Plan, Rows


def show(plan: Plan) -> None:
    print_lines(_plan(plan))


def _plan(plan: Plan) -> Iterator[Text]:
    if plan.until:
        yield Text(f"Catching up to {plan.until:%Y-%m-%d %H:%M} {plan.timezone}.", "dim")
        yield Text()
    for model in plan.models:
        yield Text.assemble((model.name, "bold"), ("" if model.batches else "  nothing to do", "dim"))
        for batch in model.batches:
            yield from _batch(model, batch, plan.counts_rows)
    if plan.models:
        yield Text()
    yield Text(_verdict(plan), "bold" if plan.has_work else "green")


def _batch(model: ModelPlan, batch: Batch, counts_rows: bool) -> Iterator[Text]:
    verb = ("  build  ", "yellow") if batch.is_certain else ("  maybe  ", "dim")
    line = Text.assemble(verb, _describe(batch.span, model.grain))
    if len(batch.reasons) == 1:
        yield line.append(f": {batch.reasons[0].text}")
    else:
        yield line
        yield from (_detail(f"{_describe(each.span, model.grain)}: {each.text}") for each in batch.reasons)
    if counts_rows and batch.is_certain:
        yield from _rows(batch.rows)


def _rows(rows: Rows | None) -> Iterator[Text]:
    if rows is None:
        yield _detail("rows not counted: an input is not built yet, or the table must change first", "dim")
        return
    yield _detail(f"{rows.inserted:,} to insert, {rows.updated:,} to update, {rows.deleted:,} to delete")
    if rows.guard:
        yield _detail(f"The run would leave {rows.guard} as it is, and end with a question.", "bold red")


def _detail(text: str, style: str = "") -> Text:
    return Text(" " * len("  build    ") + text, style)


def _describe(span: Span, grain: Period | None) -> str:
    if grain is None:
        return "the whole table"
    windows = grain.numbers(span)
    if span.start == datetime.min:
        return "all history" + ("" if span.end == datetime.max else f" to {grain.label(windows[-1])}")
    return f"from {grain.label(windows[0])} on" if span.end == datetime.max else grain.describe(windows)


def _verdict(plan: Plan) -> str:
    batches = [(model.id, batch.is_certain) for model in plan.models for batch in model.batches]
    certain = [model for model, is_certain in batches if is_certain]
    if not batches:
        return "Nothing to do." if plan.models else "No idempotent model is selected."
    sentences = []
    if certain:
        sentences.append(
            f"{counted(len(certain), 'batch', 'batches')} to build in {counted(len(set(certain)), 'model')}."
        )
    if len(certain) < len(batches):
        sentences.append('What is marked "maybe" is built only if an upstream rebuild changes what it reads.')
    return " ".join(sentences)
