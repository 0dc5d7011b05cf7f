"""The plan as `--json` prints it; see docs/reference.md. Adding a field does not raise the version."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from twice.periods import Span
from twice.plan.report import Batch, ModelPlan, Plan

FORMAT_VERSION = 1


def as_json(plan: Plan) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "project": plan.project,
        "target": plan.target,
        "timezone": plan.timezone,
        "until": plan.until and plan.until.isoformat(),
        "has_work": plan.has_work,
        "models": [_model(model) for model in plan.models],
    }


def _model(model: ModelPlan) -> dict[str, Any]:
    return {
        "name": model.name,
        "unique_id": model.id,
        "relation": model.relation,
        "grain": model.grain and model.grain.name,
        "batches": [_batch(batch) for batch in model.batches],
    }


def _batch(batch: Batch) -> dict[str, Any]:
    return {
        **_bounds(batch.span),
        "is_certain": batch.is_certain,
        "reasons": [{**_bounds(each.span), "cause": each.cause, "reason": each.text} for each in batch.reasons],
        "rows": batch.rows and asdict(batch.rows),
    }


def _bounds(span: Span) -> dict[str, str | None]:
    return {
        name: None if time in (datetime.min, datetime.max) else time.isoformat()
        for name, time in span._asdict().items()
    }
