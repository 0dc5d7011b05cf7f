"""Runs each test that asks for `engine`, or for a fixture built on it, once per engine."""

import os
import signal
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from servers.pgbouncer import pgbouncer_server
from servers.postgres import postgres_server
from servers.trino import TrinoServer, trino_server
from support.databases import DuckDB, Postgres, Trino
from support.dbt_2 import ProjectOnDbt2
from support.profile_target import ProfileTarget, read_target
from support.project import BIN, ROOT, Project, reset_dbt
from support.selection import applies, is_in_sample, place_in_queue, runs_on_dbt_2
from support.shortcuts import take_shortcuts


def pytest_addoption(parser):
    parser.addoption("--engines", default="duckdb,postgres", help="the engines to test, separated by commas")
    parser.addoption("--trino-port", type=int, help="use the Trino that already listens on this loopback port")
    parser.addoption("--dbt-2", type=full_path, metavar="PROGRAM", help="run the projects with this dbt 2")
    parser.addoption("--sample", action="store_true", help="on Postgres, run only a sample of what is engine-neutral")
    parser.addoption("--plain-dbt", action="store_true", help="do without tests/support/shortcuts.py")
    group = parser.getgroup("conformance", "testing another engine, in place of --engines (docs/engines.md)")
    group.addoption("--profile-target", metavar="PROFILE.TARGET", help="the target in which to create schemas")
    group.addoption("--profile-file", type=full_path, default="~/.dbt/profiles.yml", help="the file that has it")
    group.addoption("--engine-package", type=full_path, help="the folder of the dbt package that adds its engine")


def full_path(text):
    return Path(text).expanduser().resolve()


def pytest_configure(config):
    # A shell's background job ignores Ctrl-C, and the processes that tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # dbt would take pytest's -m for its own deprecated flag, and warn.
    del sys.argv[1:]
    options = config.option
    config.addinivalue_line("markers", "engine_neutral: about logic that all engines share, so --sample thins it out")
    config.addinivalue_line("markers", "dbt_2: runs only with --dbt-2")
    ProjectOnDbt2.program = options.dbt_2
    if options.dbt_2:
        DuckDB.storage_version = "v1.5.0"
    programs = [BIN]
    if not options.plain_dbt:
        take_shortcuts()
        programs = [ROOT / "tests/support/bin", BIN]
    os.environ["PATH"] = os.pathsep.join([*map(str, programs), os.environ["PATH"]])
    if options.engine_package and not options.profile_target:
        raise pytest.UsageError("--engine-package needs a target to test. Add --profile-target PROFILE.TARGET.")
    if options.engine_package and not (options.engine_package / "dbt_project.yml").is_file():
        raise pytest.UsageError(f"{options.engine_package} has no dbt_project.yml. Give the package's own folder.")
    if options.profile_target:
        read_target(options.profile_file, options.profile_target)
        options.engines = "profile"


def pytest_generate_tests(metafunc):
    if "engine" in metafunc.fixturenames:
        # A group runs on one worker, so a module's shared dbt invocations happen once per engine.
        module = metafunc.module.__name__
        engines = metafunc.config.getoption("engines").split(",")
        params = [pytest.param(name, marks=pytest.mark.xdist_group(f"{module}-{name}")) for name in engines]
        metafunc.parametrize("engine", params, scope="module")


def pytest_collection_modifyitems(config, items):
    items[:] = filter(applies, items)
    if config.option.dbt_2:
        items[:] = filter(runs_on_dbt_2, items)
    else:
        items[:] = [item for item in items if not item.get_closest_marker("dbt_2")]
    if config.option.sample:
        items[:] = filter(is_in_sample, items)
    items.sort(key=place_in_queue)


def pytest_runtest_teardown():
    reset_dbt()


@pytest.fixture(scope="session")
def postgres():
    with postgres_server({"fsync": "off"}) as server:
        yield server


@pytest.fixture(scope="session")
def pgbouncer(postgres):
    with pgbouncer_server(postgres) as server:
        yield server


@pytest.fixture(scope="session")
def trino(request):
    if port := request.config.getoption("trino_port"):
        yield TrinoServer(home=None, port=port)
        return
    with trino_server() as server:
        yield server


@pytest.fixture(scope="module")
def new_database(engine, request, tmp_path_factory):
    def make():
        if engine == "profile":
            options = request.config.option
            target = read_target(options.profile_file, options.profile_target)
            database = ProfileTarget(target, options.engine_package, tmp_path_factory.mktemp("database"))
            return opened.enter_context(closing(database))
        if engine == "duckdb":
            return DuckDB(tmp_path_factory.mktemp("database"))
        return {"postgres": Postgres, "trino": Trino}[engine](request.getfixturevalue(engine))

    with ExitStack() as opened:
        yield make


@pytest.fixture(scope="module")
def new_project(new_database, tmp_path_factory):
    kind = ProjectOnDbt2 if ProjectOnDbt2.program else Project
    return lambda **options: kind(tmp_path_factory.mktemp("project"), new_database(), **options)


@pytest.fixture
def database(new_database):
    return new_database()


@pytest.fixture
def project(new_project):
    return new_project()
