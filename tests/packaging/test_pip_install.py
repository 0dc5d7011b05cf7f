"""Plain pip into a new environment, outside the checkout. `make test-install` runs this file."""

import subprocess
import sys

import pytest

from example.expected import expected_tables
from example.shop import starter_tables

pytestmark = pytest.mark.install


def succeed(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def wheel(repository, tmp_path):
    # `build` makes the wheel from the source distribution, which checks that too.
    succeed(sys.executable, "-m", "build", "--outdir", "dist", repository, folder=tmp_path)
    (built,) = tmp_path.glob("dist/dbt_twice-*.whl")
    return built.as_uri()


@pytest.fixture
def git_url(repository):
    # An older pip takes no URL without a host.
    return f"git+file://localhost{repository}@tested"


@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_install_init_and_build(source, request, tmp_path):
    programs = tmp_path / "venv/bin"
    succeed(sys.executable, "-m", "venv", "venv", folder=tmp_path)
    succeed(programs / "pip", "install", f"dbt-twice[with-dbt] @ {request.getfixturevalue(source)}", folder=tmp_path)

    succeed(programs / "twice", "init", "shop", folder=tmp_path)
    succeed(programs / "dbt", "build", folder=tmp_path / "shop")

    assert starter_tables(tmp_path / "shop") == expected_tables()
