"""The commands stand on one shared layer, and every library that is imported is declared."""

import ast
import re
import sys
from importlib.metadata import packages_distributions
from importlib.util import resolve_name

import pytest

from support.project import ROOT

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

PACKAGE = ROOT / "scripts" / "twice"
STANDARD = {*sys.stdlib_module_names, "tomllib"}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
WITH_DBT = PROJECT["project"]["dependencies"] + PROJECT["project"]["optional-dependencies"]["with-dbt"]
# These libraries share the namespace `dbt`. The first prefix that fits names the library.
DBT_LIBRARIES = {
    "dbt.adapters.duckdb": "dbt-duckdb",
    "dbt.adapters.postgres": "dbt-postgres",
    "dbt.adapters.trino": "dbt-trino",
    "dbt.adapters": "dbt-adapters",
    "dbt.": "dbt-core",
}


def imports_in(source, package):
    """Full names, wherever in the file the import stands. `from a import b` counts as a.b."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports_under(folder):
    """Pairs of a module and what it imports."""
    for path in folder.rglob("*.py"):
        parts = path.relative_to(folder.parent).with_suffix("").parts
        for name in imports_in(path.read_text(), ".".join(parts[:-1])):
            yield ".".join(parts), name


def part_of(module):
    return module.split(".")[1] if module.startswith("twice.") else None


def wrong_way(imports, commands):
    return [
        (module, name)
        for module, name in imports
        if part_of(name) in commands and part_of(module) not in (part_of(name), "cli")
    ]


def undeclared(imports, requirements):
    declared = {re.match(r"[\w.-]+", requirement).group().lower() for requirement in requirements}
    own = {path.stem for folder in ("scripts", "tests") for path in (ROOT / folder).iterdir()}
    installed = packages_distributions()

    def libraries(name):
        top = name.partition(".")[0]
        shared = [library for prefix, library in DBT_LIBRARIES.items() if name.startswith(prefix)]
        return {library.lower().replace("_", "-") for library in shared[:1] or installed.get(top, [top])}

    outside = [(module, name) for module, name in imports if name.partition(".")[0] not in own | STANDARD]
    return [(module, name) for module, name in outside if not libraries(name) & declared]


def test_no_command_is_imported_by_another_or_by_the_shared_layer():
    imports = list(imports_under(PACKAGE))
    commands = {part_of(name) for module, name in imports if module == "twice.cli"} - {None}

    assert commands >= {"init", "load", "status", "verify"}
    assert wrong_way(imports, commands) == []


@pytest.mark.parametrize(
    ("module", "source"),
    [
        ("twice.status.survey", "from twice.load.target import Target"),
        ("twice.status.survey", "from ..load import target"),
        ("twice.runner", "def late():\n    from twice import load"),
        ("twice.warehouse.tables", "import twice.load.names"),
    ],
)
def test_an_import_the_wrong_way_is_found(module, source):
    imports = [(module, name) for name in imports_in(source, module.rpartition(".")[0])]

    assert len(wrong_way(imports, {"load", "status"})) == 1


def test_only_the_list_of_engines_imports_an_engine():
    engines = "twice.warehouse.engines"
    folders = tuple(f"{engines}.{path.parent.name}." for path in PACKAGE.glob("warehouse/engines/*/__init__.py"))
    strays = [
        (module, name)
        for module, name in imports_under(PACKAGE)
        for folder in folders
        if f"{name}.".startswith(folder) and not module.startswith((folder, f"{engines}.__init__"))
    ]

    assert folders
    assert strays == []


def test_the_command_declares_every_library_that_it_imports():
    assert undeclared(imports_under(PACKAGE), WITH_DBT) == []


def test_installing_the_command_brings_no_dbt():
    assert [each for each in PROJECT["project"]["dependencies"] if each.startswith("dbt")] == []


def test_the_scripts_and_tests_declare_theirs():
    requirements = WITH_DBT + PROJECT["project"]["optional-dependencies"]["trino"]
    imports = [*imports_under(ROOT / "scripts"), *imports_under(ROOT / "tests")]

    assert undeclared(imports, requirements + PROJECT["dependency-groups"]["dev"]) == []


def test_an_undeclared_library_is_found():
    imports = [("twice.x", name) for name in ("yaml", "dbt.adapters.sql.SQLAdapter", "dbt.cli.main", "json")]

    assert undeclared(imports, ["dbt-core>=1.10"]) == imports[:2]
