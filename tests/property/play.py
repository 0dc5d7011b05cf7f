"""Plays a round of schedules through real dbt, one invocation for each command of the timetable."""

from collections import Counter
from pprint import pformat

from property.models import FAILING_BATCHES, write_models
from property.trial import Trial, read_ledger


class Difference(AssertionError):
    pass


def play(project, timetable, schedules):
    """Raises Difference at the first one. Returns counts of what was tried."""
    database = project.database
    trials = [Trial(name, schedule, database) for name, schedule in schedules.items()]
    project.write("macros/failing_batches.sql", FAILING_BATCHES)

    for slot, command in enumerate(timetable):
        turns = [(trial, trial.steps[slot]) for trial in trials if slot in trial.steps]
        if not turns:
            continue
        database.run_all([statement for trial, step in turns for statement in trial.fill_statements(step)])
        outcome = invoke(project, command, turns)
        assert outcome.results, outcome.log

        with database.session():
            existing, ledger = database.tables(), read_ledger(database)
            for trial, step in turns:
                for what, expected, found in trial.differences(step, command, outcome, existing, ledger):
                    if expected != found:
                        raise Difference(
                            f"{what}\nexpected: {pformat(expected)}\nfound: {pformat(found)}\n"
                            + history(trial, timetable, slot)
                        )
    return sum((trial.tally for trial in trials), Counter())


def invoke(project, command, turns):
    files, failures = {}, {}
    for trial, step in turns:
        files.update(trial.files)
        failures.update({name: (each.batch, each.after_writing) for name, each in trial.failures(step).items()})
    write_models(project, files, sources=[trial.name for trial, _ in turns])
    return project.dbt(*command.arguments, **command.vars, failures=failures)


def history(trial, timetable, slot):
    lines, source = [str(trial.design)], None
    for step in trial.schedule.steps:
        if step.slot <= slot:
            if step.source != source:
                source = step.source
                lines += ["source:", *(f"  {', '.join(map(str, event))}" for event in source)]
            lines.append(f"{timetable[step.slot]}, {step.failure or 'no failure'}")
    return "\n".join(lines)
