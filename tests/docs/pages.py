"""The code blocks of a page. One with a path on the line above it is a file."""

import re
import shlex
from glob import glob
from typing import NamedTuple

import pytest
from click.testing import CliRunner

from support.project import ROOT, reset_dbt
from twice.cli import main

BLOCK = re.compile(r"^(?:`([^`\n]+)`\n)?```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    path: str
    language: str
    text: str


def blocks(page, heading=None):
    text = (ROOT / "docs" / page).read_text()
    if heading:
        text = text.split(f"\n## {heading}\n")[1].partition("\n## ")[0]
    return [Block(*found) for found in BLOCK.findall(text)]


def run_twice(words):
    """The `twice` command, in this process and its folder."""
    expanded = [path for word in words for path in (sorted(glob(word)) if "*" in word else [word])]  # noqa: PTH207
    try:
        return CliRunner().invoke(main, expanded, catch_exceptions=False)
    finally:
        reset_dbt()


def run_commands(project, text, exit_code=0):
    """Returns what they printed. dbt must succeed, and `twice` must end with `exit_code`."""
    printed = ""
    for line in text.splitlines():
        words = shlex.split(line, comments=True)
        with pytest.MonkeyPatch.context() as patch:
            while "=" in words[0]:
                patch.setenv(*words.pop(0).split("="))
            program, *arguments = words
            if program == "twice":
                result = run_twice(project.arguments(*arguments))
                assert result.exit_code == exit_code, result.output
                printed += result.output
            else:
                printed += project.succeed(*arguments).log
    return printed


def as_text(rows):
    """Rows in a form that is short to write out."""
    return sorted(" | ".join(str(value).removesuffix(":00").removesuffix(" 00:00") for value in row) for row in rows)
