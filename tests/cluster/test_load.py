"""`twice load` does not work on Trino, and says so."""

import pytest

pytestmark = pytest.mark.engines("trino")


def test_load_is_refused_by_name(project):
    file = project.write("sales_2026_10_01.csv", "id\n1\n")
    process = project.start("twice", "load", str(file), "--into", f"{project.database.raw}.sales")
    output, _ = process.communicate()
    assert process.returncode == 2
    assert "not supported on trino" in output
