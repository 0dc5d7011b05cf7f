"""Exit code 2, with the cause and the cure."""

import socket
import sys
from subprocess import PIPE, Popen

import pytest

pytestmark = pytest.mark.engines("duckdb")


@pytest.fixture
def project(project, write_model):
    write_model(project, "daily", "select date '2026-03-10' as d")
    return project


def assert_refused(seen, *words):
    assert (seen.exit_code, seen.stdout) == (2, "")
    assert not [word for word in words if word not in seen.stderr], seen.stderr
    assert "> in macro" not in seen.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--select", "nothing"], ["--select nothing matches no idempotent model", "dbt list"]),
        (["--vars", "{run_date: 01/02/2026}"], ["'01/02/2026'", "Write the year first"]),
        (["--vars", "[1]"], ["--vars"]),
        (["--target", "nowhere"], ["nowhere", "valid target names"]),
        (["--html", "no/such/folder/page.html"], ["Could not write the page", "a folder that exists"]),
    ],
    ids=["select", "date", "vars", "target", "html"],
)
def test_a_bad_option(project, status, arguments, words):
    assert_refused(status(project, *arguments), *words)


def test_the_package_is_not_installed(new_project, status):
    assert_refused(status(new_project(install_twice=False)), "not installed", "dbt deps")


def test_a_database_file_that_is_not_there_is_not_created(project, status):
    project.database.path.unlink()
    assert_refused(status(project), str(project.database.path), "dbt build")
    assert not project.database.path.exists()


def test_another_process_holds_the_database_file(project, status):
    hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with Popen([sys.executable, "-c", hold, project.database.path], stdin=PIPE, stdout=PIPE) as holder:
        holder.stdout.readline()
        assert_refused(status(project), "Another process holds the database file. Close it")


@pytest.mark.engines("postgres")
def test_the_server_is_down(project, status):
    # Bound but not listening, so the port is ours and refuses.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        project.write_profile(port=closed.getsockname()[1], retries=0)
        assert_refused(status(project), "Connection refused", "dbt debug")
