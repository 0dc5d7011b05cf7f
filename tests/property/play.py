"""Plays a round of schedules through real dbt, one invocation for each command of the timetable."""

from collections import Counter
from pprint import pformat

from property.models import FAILING_BATCHES, write_models
from property.scheduled_model import ScheduledModel, read_ledger


def play(project, timetable, schedules):
    """Returns the first difference from the oracle in words, or None, and counts of what was tried."""
    models = [ScheduledModel(name, schedule, project.database) for name, schedule in schedules.items()]
    difference = first_difference(project, timetable, models)
    return difference, sum((model.counts for model in models), Counter())


def first_difference(project, timetable, models):
    database = project.database
    project.write("macros/failing_batches.sql", FAILING_BATCHES)

    for slot, command in enumerate(timetable):
        due = [(model, model.steps[slot]) for model in models if slot in model.steps]
        if not due:
            continue
        database.run_all([statement for model, step in due for statement in model.fill_statements(step)])
        outcome = invoke(project, command, due)
        assert outcome.results, outcome.log

        with database.session():
            existing, ledger = database.tables(), read_ledger(database)
            for model, step in due:
                for what, expected, found in model.differences(step, command, outcome, existing, ledger):
                    if expected != found:
                        return f"{what}\nexpected: {pformat(expected)}\nfound: {pformat(found)}\n" + history(
                            model, timetable, slot
                        )
    return None


def invoke(project, command, due):
    files, failures = {}, {}
    for model, step in due:
        files.update(model.files)
        failures.update({name: (each.batch, each.after_writing) for name, each in model.failures(step).items()})
    # The oracle knows how batches are written, and not what a change in a source makes stale.
    write_models(project, files, sources=[model.name for model, _ in due], watch=False)
    return project.dbt(*command.arguments, **command.vars, failures=failures)


def history(model, timetable, slot):
    lines, source = [str(model.design)], None
    for step in model.schedule.steps:
        if step.slot <= slot:
            if step.source != source:
                source = step.source
                lines += ["source:", *(f"  {', '.join(map(str, event))}" for event in source)]
            lines.append(f"{timetable[step.slot]}, {step.failure or 'no failure'}")
    return "\n".join(lines)
