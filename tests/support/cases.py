"""Cases that read as tables: source rows, runs, expected rows. Many cases share each dbt invocation."""

import json
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta

import pytest

from support.planted import plant

D0, D1, D2, D3, D4, D5 = (date(2026, 3, 9) + timedelta(days) for days in range(6))
WINDOWED = "select * from {source} where {{ twice.in_window('d') }}"


def day(run_date, **variables):
    return {"run_date": run_date, **variables}


def days(first, last, **variables):
    """The vars for a range, given with its last day included."""
    return {"start_date": first, "end_date": last + timedelta(1), **variables}


@dataclass
class Run:
    """One dbt command on one case. The fields up to `before` are applied first; the rest are expectations.

    In `sql`, `before` and the keys of `queries`, {source} and {table} stand for the case's two tables, {name} for its
    model's name and {schema} for the target schema.
    """

    vars: dict = field(default_factory=dict)
    command: tuple = ("run",)
    source: list | None = None  # the source's rows from now on
    columns: dict | None = None  # the source's columns from now on
    sql: str | None = None  # the model from now on
    config: dict | None = None  # changes to its config from now on
    properties: dict | None = None  # its entry in a YAML file from now on
    before: tuple = ()  # statements to run first
    selected: bool = True  # false if the command builds only the case's other models
    rows: list | None = None  # the table afterwards, in any order
    error: tuple = ()  # the model fails with all of these words, and its table and ledger rows stay as they were
    partial: bool | tuple = False  # with `error`: earlier batches are kept, everywhere or on these engines
    says: tuple = ()  # words in the model's result or in twice's log lines about it
    never_says: tuple = ()  # words that are in neither
    tests: dict | None = None  # the status of each of its generic tests
    queries: dict | None = None  # the rows that each of these queries returns
    windows: list | None = None  # the (start, end) of the ledger rows that this run adds


@dataclass
class Case:
    name: str
    config: dict
    columns: dict
    runs: list
    sql: str = WINDOWED
    properties: dict = field(default_factory=dict)
    models: dict = field(default_factory=dict)  # other models, by file name, that are selected along with it
    engines: tuple = ()  # all, if empty
    declared: dict | None = None  # the entry of its source table in a YAML file, which {declared} then stands for


@dataclass
class Seen:
    has_transactions: bool
    status: str
    message: str
    text: str
    failed_others: list
    rows: list | None
    rows_before: list | None
    windows: list
    tests: dict
    queries: dict


def as_parameters(cases):
    def marks(case):
        return [pytest.mark.engines(*case.engines)] if case.engines else []

    assert len({case.name for case in cases}) == len(cases)
    return [pytest.param(case, id=case.name, marks=marks(case)) for case in cases]


def cases_fixture(cases, planted=None, **project_options):
    """A module's `seen` fixture: what happened in each run of each case that pytest selected."""

    @pytest.fixture(scope="module")
    def seen(new_project, request, engine):
        items = [item for item in request.session.items if item.module is request.module and hasattr(item, "callspec")]
        chosen = [item.callspec.params.get("case") for item in items if item.callspec.params["engine"] == engine]
        project = new_project(**project_options)
        if planted:
            plant(project, *planted)
        return Player(project, [case for case in cases if case in chosen]).play()

    return seen


def check(case, seen):
    for number, (run, saw) in enumerate(zip(case.runs, seen[case.name], strict=True), start=1):
        where = f"{case.name}, run {number}: {saw.text}"
        if run.error:
            assert saw.status == "error", where
            assert not [word for word in run.error if word not in saw.message], where
            is_partial = run.partial is True or (run.partial and not saw.has_transactions)
            assert is_partial or (saw.rows, saw.windows) == (saw.rows_before, []), where
        elif run.selected and run.command[0] != "test":
            assert saw.status == "success", where
        if run.rows is not None:
            assert saw.rows is not None and Counter(map(hashable, saw.rows)) == Counter(map(hashable, run.rows)), (
                f"{where}\n{saw.rows}"
            )
        assert run.error or not saw.failed_others, where
        assert not [word for word in run.says if word not in saw.text], where
        assert not [word for word in run.never_says if word in saw.text], where
        assert run.tests is None or saw.tests == run.tests, f"{where}\n{saw.tests}"
        assert run.queries is None or saw.queries == run.queries, f"{where}\n{saw.queries}"
        assert run.windows is None or saw.windows == run.windows, f"{where}\n{saw.windows}"


def hashable(row):
    return tuple(json.dumps(value) if isinstance(value, list | dict) else value for value in row)


class Player:
    """Takes the cases through their runs, always choosing the invocation that most of them want next."""

    def __init__(self, project, cases):
        self.project, self.database, self.cases = project, project.database, cases
        self.seen = {case.name: [] for case in cases}
        self.state = {
            case.name: {"sql": case.sql, "config": case.config, "columns": case.columns, "properties": case.properties}
            for case in cases
        }

    def play(self):
        while waiting := [(case, case.runs[done]) for case in self.cases if (done := self.done(case)) < len(case.runs)]:
            votes = Counter()
            for case, run in waiting:
                votes[self.invocation(run)] += len(case.runs) - self.done(case)
            chosen = max(votes, key=votes.get)
            self.invoke([(case, run) for case, run in waiting if self.invocation(run) == chosen])
        return self.seen

    def done(self, case):
        return len(self.seen[case.name])

    @staticmethod
    def invocation(run):
        return repr((run.command, run.vars))

    def expand(self, case, text, quote='"'):
        names = {
            "{declared}": f"source('{case.name}', '{case.name}')",
            "{source}": f'{self.database.raw}."{case.name}"',
            "{table}": f'{self.database.schema}."{case.name}"',
            "{schema}": self.database.schema,
            "{name}": case.name,
        }
        for placeholder, name in names.items():
            text = text.replace(placeholder, name.replace('"', quote))
        return text

    def prepare(self, case, run):
        """Writes the case's files, and returns the statements that set up its tables."""
        state = self.state[case.name]
        is_new_source = run.columns is not None or not self.done(case)
        state.update({key: getattr(run, key) for key in ("sql", "columns", "properties") if getattr(run, key)})
        state["config"] = {**state["config"], **(run.config or {})}
        config = json.dumps({"materialized": "idempotent", **state["config"]})
        header = "{{ config(**fromjson(" + repr(self.expand(case, config, quote='\\"')) + ")) }}\n"
        self.project.write(f"models/{case.name}.sql", header + self.expand(case, state["sql"]))
        for name, sql in case.models.items():
            self.project.write(f"models/{self.expand(case, name)}.sql", self.expand(case, sql))
        if state["properties"]:
            self.project.write_yaml(f"models/{case.name}.yml", {"models": [{"name": case.name, **state["properties"]}]})

        if case.declared is not None:
            source = {"name": case.name, "schema": self.database.raw, "tables": [{"name": case.name, **case.declared}]}
            self.project.write_yaml(f"models/{case.name}_source.yml", {"sources": [source]})

        statements = []
        if is_new_source or run.source is not None:
            statements = self.database.fill_statements(case.name, state["columns"], run.source, create=is_new_source)
        return [*statements, *(self.expand(case, statement) for statement in run.before)]

    def files(self, case):
        stems = [case.name, f"{case.name}_source", *(self.expand(case, name) for name in case.models)]
        return [self.project.folder / "models" / f"{stem}{suffix}" for stem in stems for suffix in (".sql", ".yml")]

    def invoke(self, due):
        with self.database.session():
            self.database.run_all([statement for case, run in due for statement in self.prepare(case, run)])
            tables = self.database.tables()
            rows_before = {case.name: self.rows(case, tables) for case, run in due if run.error}
            ledger_before = self.ledger(tables)

        # Only the cases that are due have files, so dbt needs no selector and parses no others.
        outcome = self.project.dbt(*due[0][1].command, **due[0][1].vars)
        for case, _ in due:
            for file in self.files(case):
                file.unlink(missing_ok=True)

        with self.database.session():
            tables = self.database.tables()
            added = self.ledger(tables) - ledger_before
            for case, run in due:
                relation = f"{self.database.schema}.{case.name}"
                self.seen[case.name].append(
                    Seen(
                        has_transactions=self.project.has_transactions,
                        **self.report(case, outcome),
                        rows=self.rows(case, tables) if run.error or run.rows is not None else None,
                        rows_before=rows_before.get(case.name),
                        windows=[
                            (start, end)
                            for name, _, start, end in sorted(added, key=lambda row: row[:2])
                            if name == relation
                        ],
                        queries={query: self.query(case, query) for query in run.queries or {}},
                    )
                )

    def report(self, case, outcome):
        result = outcome.results.get(case.name)
        tests = {
            each.node.test_metadata.name: each
            for each in outcome.results.values()
            if (getattr(each.node, "attached_node", None) or "").endswith(f".{case.name}")
        }
        message = result.message or "" if result else "" if tests else outcome.log
        lines = [line for line in outcome.log.splitlines() if f"twice: {case.name}: " in line]
        names = [self.expand(case, name) for name in case.models]
        failed = [name for name in names if name in outcome.results and outcome.status(name) == "error"]
        others = [outcome.message(name) for name in failed]
        return {
            "status": str(result.status) if result else "error",
            "message": "\n".join([message, *others]),
            "text": "\n".join([message, *lines, *others, *(test.message or "" for test in tests.values())]),
            "failed_others": failed,
            "tests": {name: str(test.status) for name, test in tests.items()},
        }

    def rows(self, case, tables):
        return self.database.rows(case.name) if case.name in tables else None

    def query(self, case, query):
        try:
            return sorted(self.database.sql(self.expand(case, query)), key=repr)
        except Exception as error:  # one case's bad query must not hide the results of the others
            return repr(error)

    def ledger(self, tables):
        columns = "relation, batch_number, window_start, window_end"
        return set(self.database.rows("twice_ledger", columns)) if "twice_ledger" in tables else set()
