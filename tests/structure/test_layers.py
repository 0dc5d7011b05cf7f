"""Calls run one way, and only its own folder knows an engine or a strategy by name."""

import re
from dataclasses import replace

import pytest

from structure.call_graph import calls_between_folders, operations_called, read_macros
from support.project import ROOT

# A folder may call only those before it, so there can be no ring.
LAYERS = [
    *("host", "sql", "engines", "settings", "window", "compile", "lineage", "schema", "strategies", "format"),
    *("migration", "digests", "ledger", "judge", "audit", "planning", "run", "materializations"),
    *("generic_tests", "status"),
]
DIALECT = {"traits", "comparable", "as_text"}
FILES = read_macros()


def upward_calls(files):
    return [
        example
        for folder, called in calls_between_folders(files).items()
        for other, example in called.items()
        if LAYERS.index(other) > LAYERS.index(folder)
    ]


def engine_names(files):
    pattern = r"(?i)duckdb|ducklake|postgres|trino|iceberg|target\.type"
    return [file.path for file in files if file.folder != "engines" and re.search(pattern, file.text)]


def strategy_names(files):
    pattern = r"""delete\+insert|delete_insert|['"](merge|history)['"]|\._\w*(merge|_history_strategy)"""
    return [file.path for file in files if file.folder != "strategies" and re.search(pattern, file.code)]


def slices_from_the_end(files):
    """On dbt 2, `items[-7:]` is empty and `items[:-7]` is everything if there are fewer than seven."""
    return [file.path for file in files if re.search(r"\[-(?!1:)\w+:|:-(?!1\])\w+\]", file.code)]


@pytest.mark.parametrize(
    ("faults", "planted"),
    [
        (upward_calls, "{% do twice._job(model) %}"),
        (engine_names, "{% if adapter.type() == 'trino' %}{% endif %}"),
        (strategy_names, "{% if settings.strategy.name == 'merge' %}{% endif %}"),
        (slices_from_the_end, "{% do return(windows[-7:]) %}"),
    ],
)
def test_the_rule_holds_and_a_breach_is_found(faults, planted):
    assert faults(FILES) == []
    assert len(faults([replace(f, text=f.text + planted) if f.path == "sql/text.sql" else f for f in FILES])) == 1


def test_the_lowest_layers_call_nothing_but_the_dialect():
    assert {name for file in FILES if file.folder in ("host", "sql") for name in operations_called(file)} <= DIALECT


def test_no_engine_or_strategy_sees_the_job():
    assert not [f.path for f in FILES if f.folder in ("engines", "strategies") and re.search(r"\bjob\b", f.code)]


def test_the_documented_operations_are_the_real_ones():
    real = {pair for file in FILES for pair in re.findall(r"macro \w+?__twice_(\w+)\((\w*)", file.code)}
    documented = set(re.findall(r"^\| `(\w+)\((\w*)", (ROOT / "docs/engines.md").read_text(), re.MULTILINE))
    assert documented == real
