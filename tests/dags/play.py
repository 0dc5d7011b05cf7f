"""Plays many histories side by side in one project, so that they share each invocation of dbt."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import datetime

import time_machine

from dags.dbt_calls import Dbt
from dags.files import CRASH, source_entry
from dags.history import Step
from dags.times import parse_span
from dags.trial import Trial

# A question lists three cures at most, and a model is not reached until those above it have their answers.
MOST_ANSWERS = 8


def play(project, timetable, histories):
    """Returns the trials, with their findings. A trial takes no further part after its first."""
    return Round(project, timetable, histories).play()


def report(timetable, trials):
    """What was found, in words. Empty if all is well."""
    found = [trial.describe() for trial in trials if trial.findings]
    return "\n\n".join([str(timetable), *found]) if found else ""


def tally(trials):
    return sum((trial.tally for trial in trials), Counter())


class Round:
    def __init__(self, project, timetable, histories):
        self.timetable, self.database, self.dbt = timetable, project.database, Dbt(project)
        self.trials = [Trial(history, timetable.zones, project) for history in histories]
        self.batches_seen = set()
        tables = [source_entry(node) for history in histories for node in history.nodes if node.kind == "source"]
        sources = [{"name": "raw", "schema": self.database.raw, "tables": tables}]
        project.write_yaml("models/sources.yml", {"sources": sources})
        project.write("macros/crash.sql", CRASH)
        if self.database.engine == "duckdb":
            # On tables this small, more threads only cost time.
            project.write_profile(threads=1, settings={"threads": 1})

    def play(self):
        for place, run in enumerate(self.timetable.runs):
            with time_machine.travel(run.now):
                trials = sound(self.trials)
                self.database.run_all([statement for trial in trials for statement in trial.apply(place)])
                if not place or any(t.history.steps[place].edits or t.history.steps[place].commented for t in trials):
                    self.dbt.parse()
                if run.is_inspected:
                    self.check_status(trials)
                self.run({trial: trial.history.steps[place] for trial in sound(trials)}, run)

        with time_machine.travel(run.now):
            run = replace(run, is_inspected=False)
            self.answer_questions(run)
            self.run({trial: Step() for trial in sound(self.trials)}, run)
        for trial in sound(self.trials):
            trial.check_idle()
        return self.trials

    def answer_questions(self, run):
        """Runs the commands that twice has printed, as a user would, and then the plain build again."""
        for _ in range(MOST_ANSWERS):
            asking, commands = [trial for trial in sound(self.trials) if trial.cures], defaultdict(dict)
            for trial in asking:
                for model, variables in trial.cures:
                    commands[model.zone, variables][model] = trial
                trial.start(is_whole=True)
            for (zone, variables), selected in sorted(commands.items()):
                self.invoke(selected, replace(run, variables=dict(variables)), self.timetable.zones[zone], [])
            # A cure may itself end in a question.
            self.run({trial: Step() for trial in sound(asking) if not trial.cures}, run)

    def check_status(self, trials):
        answers = self.dbt.status([model.name for trial in trials for model in trial.idempotent]) if trials else {}
        self.read_tables(trials)
        for trial in trials:
            trial.check_status(answers)

    def read_tables(self, trials):
        with self.database.session():
            existing = self.database.tables()
            for trial in trials:
                trial.read_tables(existing)

    def run(self, steps, run):
        crashing = [name for step in steps.values() for name in step.crashing]
        for trial, step in steps.items():
            trial.start(is_whole=not step.unselected and (run.is_refresh or "until" in run.variables))
        for place, zone in enumerate(self.timetable.zones):
            selected = {
                model: trial
                for trial, step in steps.items()
                for model in trial.models
                if model.zone == place and model.kind != "ephemeral" and model.name not in step.unselected
                if not trial.has_failed
            }
            if selected:
                self.invoke(selected, run, zone, crashing)
        for trial in sound(steps):
            if not (trial.has_failed or run.is_killed or steps[trial].unselected):
                trial.check_tables(run)

    def invoke(self, selected, run, zone, crashing):
        variables, names, plans = {**run.variables, "timezone": zone}, [model.name for model in selected], {}
        environment = {f"DBT_TWICE_{name.upper()}": str(value) for name, value in variables.items()}
        if run.is_inspected and not run.is_refresh:
            before = self.contents()
            plans = self.dbt.plan([model.name for model in selected if model.is_idempotent], names, environment)
            assert self.contents() == before, "the plan wrote to the database"

        arguments = ["build", "--select", *names, *["--full-refresh"] * run.is_refresh]
        if run.is_killed:
            results = self.dbt.run_and_die(arguments, names, environment) or {}
        else:
            arguments += ["--write-json"] * run.is_retried
            results = self.dbt.run(arguments, {**environment, "CRASHING": " ".join(crashing)})
        crashed = [name for name in crashing if name in results and "injected_crash" in (results[name].message or "")]
        if run.is_retried and crashed:
            results |= self.dbt.run(["retry"], environment)

        built = self.new_batches()
        self.read_tables(set(selected.values()))
        for model, trial in selected.items():
            status = results[model.name].status if results else None
            trial.tally["retried" if run.is_retried else "crashed"] += model.name in crashed
            trial.has_failed |= status in ("error", "skipped")
            if status == "error" and (run.is_retried or model.name not in crashed):
                trial.check_error(model, results[model.name].message, run)
            trial.built += [(model, span) for span in built[model.name]]
            if model.name in plans:
                trial.check_plan(model, plans[model.name]["batches"], built[model.name], status == "success")

    def new_batches(self):
        """The windows that the ledger has gained, by model."""
        listing = "relation, batch_number, extent, window_start, window_end, replaced"
        batches = set(self.database.sql(f"select {listing} from {self.database.schema}.twice_ledger"))
        windows, touched = defaultdict(list), {m.name for t in self.trials for m in t.models if m.style == "touched"}
        for relation, _, extent, start, end, replaced in batches - self.batches_seen:
            name = relation.partition(".")[2]
            windows[name].append((datetime.min if extent == "all history" else start, end))
            # Scattered days share a batch, and a kept window may reach back without end.
            if replaced and name not in touched:
                windows[name] += [parse_span(*pair) for pair in json.loads(replaced)]
        self.batches_seen = batches
        return windows

    def contents(self):
        """The rows of every table, the ledger's included, and the names of the views."""
        views = {model.name for trial in self.trials for model in trial.models if model.kind == "view"}
        with self.database.session():
            return {name: name in views or self.database.rows(name) for name in self.database.tables()}


def sound(trials):
    return [trial for trial in trials if not trial.findings]
