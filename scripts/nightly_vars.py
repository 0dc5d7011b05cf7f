"""Prints the nightly workflow's dbt vars as JSON. It reads the environment, and never the clock.

CREATED_AT             when the run's first attempt was created
START_DATE, END_DATE   a range given by hand; without one, the UTC day before CREATED_AT
RESUME                 "true" to build only what is missing or stale
"""

import json
import os
import sys
from collections.abc import Mapping
from datetime import date, datetime, timedelta, timezone

BATCH_DAYS = 7


class BadInput(Exception):
    """The message names the cause and the cure."""


def nightly_vars(environment: Mapping[str, str]) -> dict[str, str | int]:
    start, end = environment.get("START_DATE", "").strip(), environment.get("END_DATE", "").strip()
    window = given_range(start, end) if start or end else day_before(environment.get("CREATED_AT", ""))
    return {**window, "twice_resume": True} if environment.get("RESUME") == "true" else window


def day_before(created_at: str) -> dict[str, str | int]:
    try:
        created = datetime.strptime(created_at, "%Y-%m-%dT%H:%M:%S%z")
    except ValueError:
        raise BadInput(
            f"CREATED_AT is {created_at!r}, not a time such as 2026-01-31T02:17:00Z. "
            "Start the workflow by hand with start_date and end_date."
        ) from None
    return {"run_date": str(created.astimezone(timezone.utc).date() - timedelta(days=1))}


def given_range(start_text: str, end_text: str) -> dict[str, str | int]:
    if not (start_text and end_text):
        raise BadInput("Only one of start_date and end_date is given. Give both, or neither for yesterday.")
    start, end = parse_date("start_date", start_text), parse_date("end_date", end_text)
    if end <= start:
        raise BadInput(f"The range from {start} to {end} has no days. Make end_date the day after the last day.")
    return {"start_date": str(start), "end_date": str(end), "twice_batch_days": BATCH_DAYS}


def parse_date(name: str, text: str) -> date:
    try:
        return datetime.strptime(text, "%Y-%m-%d").date()
    except ValueError:
        raise BadInput(f"{name} is {text!r}, which is not a date. Write it as YYYY-MM-DD.") from None


if __name__ == "__main__":
    try:
        print(json.dumps(nightly_vars(os.environ)))
    except BadInput as error:
        sys.exit(str(error))
