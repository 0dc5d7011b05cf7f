"""The walk-through in docs/loading-files.md, followed as it is written."""

import re
import shlex
from glob import glob

import pytest
from click.testing import CliRunner

from support.project import ROOT
from twice.cli import main

pytestmark = pytest.mark.engines("duckdb")

PAGE = (ROOT / "docs" / "loading-files.md").read_text()
WALK_THROUGH = PAGE.partition("## Daily files")[2].partition("\n## ")[0]
# A block is a file if its path stands above it, and otherwise commands with their output.
BLOCK = re.compile(r"^(?:`([^`\n]+)`\n)?```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run(project, command):
    """Returns what the page should show below the command."""
    program, *words = shlex.split(command)
    if program == "dbt":
        project.succeed(*words)
        return ""
    expanded = [path for word in words for path in (sorted(glob(word)) if "*" in word else [word])]  # noqa: PTH207
    result = CliRunner().invoke(main, project.arguments(*expanded), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_the_page_is_true(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    for path, text in BLOCK.findall(WALK_THROUGH):
        if path:
            project.write(path, text)
            continue
        for step in text.split("$ ")[1:]:
            command, _, output = step.partition("\n")
            assert run(project, command) == output

    table = re.findall(r"^\| (\d\S+) \| (\S+) \| (\S+) \|$", WALK_THROUGH, re.MULTILINE)
    assert table
    assert [tuple(map(str, row)) for row in project.database.rows("sales_by_day")] == table
