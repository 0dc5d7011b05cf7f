"""What Trino's queries read, from the coordinator's own statistics."""

import json
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from typing import Any

from benchmarks.engines import Trino


def query_ids(engine: Trino) -> set[str]:
    return {query["queryId"] for query in _get(engine, "/v1/query")}


def rows_scanned(engine: Trino, query_id: str, table: str) -> Iterator[int]:
    """The rows that each stage that scans the table read from storage. Another table in that stage counts too."""
    first_stage = _get(engine, f"/v1/query/{query_id}").get("outputStage")
    stages = [first_stage] if first_stage else []
    while stages:
        stage = stages.pop()
        stages += stage["subStages"]
        names = {scanned["tableName"].replace('"', "") for scanned in stage["tables"].values()}
        if f"{engine.catalog}.{table}" in names:
            yield stage["stageStats"]["physicalInputPositions"]


def _get(engine: Trino, path: str) -> Any:
    with closing(HTTPConnection(engine.host, engine.port, timeout=60)) as connection:
        connection.request("GET", path, headers={"X-Trino-User": engine.user})
        return json.load(connection.getresponse())
