"""`inbox` is a folder of delivered files, and the real `twice load` to put them in raw.sales."""

import pytest
from click.testing import CliRunner

from twice.cli import main


class Inbox:
    def __init__(self, project, folder):
        self.project = project
        self.database = project.database
        self.folder = folder

    def put(self, content, name="sales_2026_10_01.csv"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def load(self, *arguments, into="raw.sales", exit_code=0):
        """Run the command in this process, and return what it printed."""
        command = self.project.arguments("load", *map(str, arguments), "--into", into)
        result = CliRunner().invoke(main, command, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result.output

    def start(self, *arguments):
        return self.project.start("twice", "load", *map(str, arguments), "--into", "raw.sales")

    def create(self, columns):
        self.database.sql(f"create table raw.sales ({columns}, _file text, _batch_date date)")

    def rows(self, columns):
        return sorted(self.database.sql(f"select {columns} from raw.sales"), key=repr)

    def ledger(self, columns):
        return self.database.sql(f"select {columns} from analytics.twice_files order by attempt")

    def has_table(self):
        return self.database.sql("select 1 from information_schema.tables where table_name = 'sales'") != []


@pytest.fixture(scope="module")
def shared_project(new_project):
    return new_project(install_twice=False)


@pytest.fixture
def inbox(shared_project, tmp_path):
    shared_project.write_profile()
    shared_project.database.sql("drop table if exists raw.sales; drop table if exists analytics.twice_files")
    return Inbox(shared_project, tmp_path)
