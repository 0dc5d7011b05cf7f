import pytest

from servers.postgres import postgres_server
from support.databases import Postgres
from support.project import Project


@pytest.fixture
def project_on_own_server(engine, tmp_path):
    """For a restart, and for more connections than the shared server allows."""
    with postgres_server({"fsync": "off", "max_connections": "200"}) as server:
        yield Project(tmp_path, Postgres(server))
