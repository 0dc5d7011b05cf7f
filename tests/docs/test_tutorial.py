"""docs/tutorial.md, followed as it is written. Each command must print what the page shows, `...` aside."""

import shlex
from pathlib import Path

import pytest
from dbt.cli.main import dbtRunner

from docs.pages import blocks, run_twice
from support.project import reset_dbt

pytestmark = pytest.mark.slow


def run_dbt(words, succeeds):
    lines = []
    try:
        result = dbtRunner(callbacks=[lambda event: lines.append(event.info.msg)]).invoke(words)
    finally:
        reset_dbt()
    assert result.success == succeeds, result.exception or "\n".join(lines)
    return "\n".join(lines) + "\n"


def test_the_tutorial_is_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path, _, text in blocks("tutorial.md"):
        if path:
            Path(path).parent.mkdir(exist_ok=True)
            Path(path).write_text(text)
            continue
        for step in text.split("$ ")[1:]:
            command, _, shown = step.partition("\n")
            program, *words = shlex.split(command)
            if program == "cd":
                monkeypatch.chdir(*words)
                continue
            if program == "dbt":
                printed = run_dbt(words, succeeds="is held" not in shown)
            else:
                result = run_twice(words)
                # `twice plan` exits with 1 when there is work.
                assert result.exit_code == (words[0] == "plan"), result.output
                printed = result.output
            for part in shown.split("...\n"):
                assert part in printed, command

    assert "| 2026-03-31 |    88 |" in printed
