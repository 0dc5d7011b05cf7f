"""Every kind of fault at every place, for `make soak`."""

import pytest

from faults import kinds
from faults.campaign import strike_everywhere, trace
from faults.stages import OTHER_STAGES, STAGES

pytestmark = pytest.mark.engines("duckdb", "postgres")


@pytest.fixture(scope="module", params=[STAGES, OTHER_STAGES], ids=["usual", "other"])
def plan(new_project, request):
    return request.param, trace(new_project(), request.param)


def test_kill_9_at_every_statement(project, plan):
    print(strike_everywhere(project, *plan, kinds.kill_9))


def test_failure_at_every_statement(project, plan):
    print(strike_everywhere(project, *plan, kinds.failing_statement))


@pytest.mark.engines("postgres")
def test_terminated_backend_at_every_statement(project, plan):
    print(strike_everywhere(project, *plan, kinds.terminated_backend))


@pytest.mark.engines("postgres")
def test_server_restart_at_every_statement(project_on_own_server, plan):
    print(strike_everywhere(project_on_own_server, *plan, kinds.server_restart))
