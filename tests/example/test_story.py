"""The commands at the top of the README, as they stand there."""

import os
import re
import subprocess
from datetime import date
from decimal import Decimal

import pytest

from example.expected import expected_tables
from example.shop import starter_tables
from support.project import ROOT

pytestmark = pytest.mark.slow


def test_a_corrected_row_is_planned_and_healed(tmp_path):
    commands = re.search(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1].splitlines()
    # test_build.py runs the shop's dbt tests, which take most of a build's time.
    environment = {**os.environ, "DBT_EXCLUDE_RESOURCE_TYPES": "test"}
    # `twice plan` exits with 1 when there is work.
    script = "".join(f"{line}\ntest $? = {int(line.startswith('twice plan'))} || exit 9\n" for line in commands)

    done = subprocess.run(["bash", "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    assert "\norders\n  build  2026-01-02: raw_order_events changed\n" in done.stdout
    assert "\npayments  nothing to do\n" in done.stdout
    shop = tmp_path / "shop"
    tables = starter_tables(shop)
    assert tables == expected_tables(seeds=shop / "seeds")
    before, after = ({day: revenue for day, _, revenue in each["daily_sales"]} for each in (expected_tables(), tables))
    assert {day: after[day] - before[day] for day in before if after[day] != before[day]} == {
        date(2026, 1, 1): Decimal("-45.00")
    }
