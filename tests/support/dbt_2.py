"""A project that dbt 2 runs. It has no Python to call, so its results are read from its files."""

import json
import os
import subprocess
from types import SimpleNamespace

from support.project import BIN, Outcome, Project


class ProjectOnDbt2(Project):
    """`program` is dbt 2's executable."""

    program = None
    has_transactions = False

    @classmethod
    def environment(cls):
        """With dbt 2 as `dbt`, and the folder of DuckDB's library, which must not reach this Python."""
        return {
            **os.environ,
            "PATH": os.pathsep.join([str(cls.program.parent), str(BIN), os.environ["PATH"]]),
            "LD_LIBRARY_PATH": os.environ.get("TWICE_LIBDUCKDB", ""),
            "DBT_VERSION_CHECK": "false",
            "NO_COLOR": "1",
        }

    def dbt(self, *arguments, **variables):
        results = self.folder / "target/run_results.json"
        results.unlink(missing_ok=True)
        command = [self.program, *self.arguments(*arguments, **variables)]
        run = subprocess.run(command, cwd=self.folder, env=self.environment(), capture_output=True, text=True)
        return Outcome(run.returncode == 0, run.stdout + run.stderr, self.results() if results.exists() else {})

    def results(self):
        results, manifest = (
            json.loads((self.folder / f"target/{name}.json").read_text()) for name in ("run_results", "manifest")
        )
        found = [
            SimpleNamespace(node=as_node(node), status=result["status"], message=result.get("message"))
            for result in results["results"]
            if (node := manifest["nodes"].get(result["unique_id"]))
        ]
        return {result.node.name: result for result in found}


def as_node(node):
    return SimpleNamespace(**{**node, "test_metadata": SimpleNamespace(**node.get("test_metadata") or {})})
