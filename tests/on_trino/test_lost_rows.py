"""Trino before 436 can acknowledge a write and leave out its rows. Here it does so once for every table."""

import json
import re
import signal

import pytest

from on_trino.interference import CONFIGS, FIRST, SECOND, add_model, expected
from on_trino.proxy import Proxy, through
from status.commands import Status
from support.cases import D1, D2, day
from support.ledger import LEDGER_TABLES
from support.shapes import EVENTS, WATCHED

pytestmark = pytest.mark.engines("trino")


class Rival(Proxy):
    """Commits to each table while the first write to it is under way, and notes where that write's rows were `lost`.

    `then` has rows, by table, to insert before the writer hears that it has finished.
    """

    def __init__(self, database, then=()):
        super().__init__(database.server)
        self.database, self.worker = database, database.server.processes["worker"]
        self.tables, self.held, self.lost, self.then = {}, None, set(), dict(then)

    def loses(self, statement, answer):
        schema, query = self.database.schema, answer.get("id")
        write = re.search(r'(?:insert|merge) into \S+\."?(\w+)', statement)
        if write and write[1] not in self.tables.values():
            self.tables[query], self.held = write[1], query
            self.merge_manifests_always(write[1])
            self.worker.send_signal(signal.SIGSTOP)
        elif query and query == self.held and answer["stats"]["state"] == "RUNNING":
            # A comment needs no worker, and adds no snapshot by which the run could tell that it met a writer.
            column = "relation" if self.tables[query] in LEDGER_TABLES else "id"
            self.held = None
            try:
                self.database.sql(f"comment on column {schema}.{self.tables[query]}.{column} is 'by a rival'")
            finally:
                self.worker.send_signal(signal.SIGCONT)
        elif query in self.tables and "nextUri" not in answer:
            table = self.tables[query]
            if not self.database.sql(f"""select 1 from {schema}."{table}$files" where file_path like '%{query}%'"""):
                self.lost.add(table)
            if table in self.then:
                self.database.sql(f"insert into {schema}.{table} {self.then[table]}")
        return False

    def merge_manifests_always(self, table):
        """The fault needs a commit that merges manifests, which is one in a hundred. No SQL sets this property."""
        for path in (self.trino.home / "warehouse" / self.database.schema).glob(f"{table}-*/metadata/*.metadata.json"):
            metadata = json.loads(path.read_text())
            metadata["properties"]["commit.manifest.min-count-to-merge"] = "2"
            path.write_text(json.dumps(metadata))
            path.with_name(f".{path.name}.crc").unlink(missing_ok=True)


def test_no_write_goes_missing(project):
    database = project.database
    source = {"name": "raw", "schema": database.raw, "tables": [{"name": "events", **WATCHED}]}
    project.write_yaml("models/sources.yml", {"sources": [source]})
    project.write("models/staged.sql", "{{ config(materialized='table') }} select * from {{ source('raw', 'events') }}")
    add_model(project, "daily", "daily", "{{ source('raw', 'events') }}")
    add_model(project, "history", "history")
    # Only the table knows `first_v`, so a row that is deleted cannot be had again from the source.
    merge = {"materialized": "idempotent", "merge_exclude_columns": ["first_v"], **CONFIGS["merge"]}
    select = "select *, v as first_v from {{ ref('staged') }}"
    project.write("models/merge.sql", f"{{{{ config(**{merge}) }}}} {select}")
    database.fill("events", EVENTS, FIRST)
    project.succeed("run", **day(D1))

    database.fill("events", EVENTS, SECOND)
    with through(project, Rival(database)) as rival:
        project.succeed("run", **day(D1))

    assert rival.lost == LEDGER_TABLES | {"daily", "merge", "merge__twice_deleted", "history", "history__twice_log"}
    assert database.rows("daily") == expected("daily", SECOND)
    assert database.rows("merge", "id, v, first_v") == [(2, 2, 2), (3, 2, 1), (4, 1, 1)]
    assert database.rows("merge__twice_deleted", "id, v") == [(1, 2)]
    versions = [(1, 1, 1, 2), (2, 2, 2, None), (3, 1, 1, None), (4, 1, 1, None)]
    assert database.rows("history", "id, v, valid_from, valid_to") == versions
    assert database.rows("history__twice_log", "id, v") == sorted({row[1:3] for row in FIRST + SECOND})
    assert database.rows("twice_ledger", "batch_number") == [(1,)] * 3 + [(2,)] * 3
    assert Status(project, "--json").exit_code == 0


def test_a_later_write_is_not_undone_with_ours(project):
    database = project.database
    add_model(project, "daily", "daily")
    database.fill("events", EVENTS, FIRST)
    project.succeed("run", **day(D1))

    database.fill("events", EVENTS, SECOND)
    with through(project, Rival(database, then={"daily": f"values (date '{D2}', 9, 1, false)"})):
        message = project.dbt("run", **day(D1)).message("daily")

    assert database.rows("daily") == [(D2, 9, 1, False)]
    assert database.rows("twice_ledger", "batch_number") == [(1,)]
    database.sql(re.search("`(call .*?)`", message)[1])
    assert database.rows("daily") == expected("daily", FIRST)
