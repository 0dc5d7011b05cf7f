"""Real dbt in this process, with one parse for all the invocations until the files change."""

import json
import multiprocessing
import os
import pickle
from unittest.mock import patch

from dbt.cli.main import dbtRunner

from support.project import reset_dbt

QUIET = ["--log-level", "none", "--log-level-file", "none"]


class Dbt:
    def __init__(self, project):
        self.project, self.manifest, self.parsed_nodes = project, None, None

    def parse(self):
        self.manifest = None
        self.manifest = self.invoke(["parse"])
        self.parsed_nodes = pickle.dumps(self.manifest.nodes)

    def invoke(self, arguments, environment=(), listeners=()):
        if self.manifest:
            # dbt compiles nodes in place, and would not give one its ephemeral models a second time.
            self.manifest.nodes = pickle.loads(self.parsed_nodes)
        artifacts = [] if "--write-json" in arguments else ["--no-write-json"]
        try:
            with patch.dict(os.environ, environment):
                outcome = dbtRunner(self.manifest, list(listeners)).invoke(
                    [*self.project.arguments(*arguments), *QUIET, *artifacts]
                )
        finally:
            reset_dbt()
        assert not outcome.exception, outcome.exception
        return outcome.result

    def run(self, arguments, environment):
        """The result of each model, by name."""
        results = self.invoke(arguments, environment).results
        hooks = [each for each in results if each.node.resource_type == "operation"]
        assert all(each.status == "success" for each in hooks), [each.message for each in hooks]
        return {each.node.name: each for each in results}

    def run_and_die(self, arguments, names, environment):
        """The process ends as the last model does, with no chance to tidy up."""
        unfinished = set(names)

        def die(event):
            if event.info.name == "NodeFinished":
                unfinished.discard(event.data.node_info.node_name)
                if not unfinished:
                    os._exit(9)

        process = multiprocessing.get_context("fork").Process(target=self.invoke, args=(arguments, environment, [die]))
        process.start()
        process.join()
        assert process.exitcode == 9

    def status(self, names):
        return self.ask("status", "_status", {}, models=ids(names), counted=[])

    def plan(self, names, selected, environment):
        return self.ask("plan", "_plan_report", environment, models=ids(names), selected=ids(selected), rows=False)

    def ask(self, command, macro, environment, **arguments):
        """The answer for each model of the macro behind a command. The command itself would parse the project again."""
        lines, prefix = [], f"twice {command}: "

        def listen(event):
            if event.info.level != "debug":
                lines.append(event.info.msg)

        self.invoke(["run-operation", f"twice.{macro}", "--args", json.dumps(arguments)], environment, [listen])
        answers = [json.loads(line.removeprefix(prefix)) for line in lines if line.startswith(prefix + "{")]
        assert answers, "\n".join(lines)
        return {model["unique_id"].rpartition(".")[2]: model for model in answers[0]["models"]}


def ids(names):
    return [f"model.user.{name}" for name in names]
