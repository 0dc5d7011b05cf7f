"""The outline of a run."""

import dataclasses
from collections.abc import Mapping, Sequence

from twice.errors import CouldNotRun
from twice.profile import runtime_config
from twice.runner.in_process import InProcess
from twice.verify.builds import BUILT_TYPES, PLAIN_RUN
from twice.verify.double_run import DoubleRun, Observation, Outcome
from twice.verify.findings import Finding, judge, needing_isolation
from twice.verify.gate import Gate
from twice.verify.models import Model, selected_models
from twice.verify.options import Options
from twice.verify.placement import Placement
from twice.verify.progress import say
from twice.verify.refusals import refuse_escapes
from twice.verify.scratch import Scratch, scratch_space
from twice.warehouse.engines import ENGINES, engine_for


def run_experiment(options: Options) -> list[Finding]:
    config = runtime_config(options.project, options.variables)
    engine = engine_for(config.credentials)
    if engine is None:
        raise CouldNotRun(
            f"twice verify has no scratch space for {config.credentials.type}. "
            f"Pass a --target of one of these types: {', '.join(ENGINES)}."
        )
    with scratch_space(engine, config) as scratch:
        say(f"Scratch schema: {scratch.schema}")
        dbt = InProcess(options.project, options.variables, scratch.folder, scratch.credentials, PLAIN_RUN)
        models, placement = _plan(options, dbt, scratch)
        gate = Gate(scratch.engine.rules(scratch.bounds), options)

        pipeline = DoubleRun("pipeline", {}, dbt, placement, scratch, gate, options)
        outcomes = pipeline.run(models)
        _warn_of_unused_ignores(options.ignored_columns, outcomes)

        isolated: dict[Model, Outcome] = {}
        if suspects := needing_isolation(outcomes):
            scratch.clear_builds()
            inputs = {model: pipeline.copy_of(model, "first") for model in models}
            isolated = DoubleRun("isolation", inputs, dbt, placement, scratch, gate, options).run(suspects)
    return judge(outcomes, isolated)


def _plan(options: Options, dbt: InProcess, scratch: Scratch) -> tuple[list[Model], Placement]:
    # With the real credentials dbt only parses and lists, for which it opens no connection.
    real_dbt = dataclasses.replace(dbt, credentials=scratch.engine.credentials)
    real_manifest = real_dbt.manifest
    selected_ids = real_dbt.selected_ids(options.select, options.exclude, [*BUILT_TYPES, *options.state_arguments])
    models = selected_models(real_manifest, selected_ids, options.ignored_columns)

    manifest = dbt.manifest
    if disabled := [model.name for model in models if model.id not in manifest.nodes]:
        raise CouldNotRun(f"Another target.schema disables {', '.join(disabled)}. Leave that out with --exclude.")
    nodes = [manifest.nodes[model.id] for model in models]
    refuse_escapes(nodes, scratch.engine, allow_python=options.allow_writes)

    scratch.create(node.database for node in nodes)
    return models, Placement(manifest, real_manifest, models, scratch)


def _warn_of_unused_ignores(ignored_columns: Sequence[str], outcomes: Mapping[Model, Outcome]) -> None:
    used = {
        name.lower()
        for model, outcome in outcomes.items()
        if isinstance(outcome, Observation)
        for column in outcome.comparison.ignored_columns
        for name in (column, f"{model.name}.{column}")
    }
    for name in ignored_columns:
        if name.lower() not in used:
            say(f"Warning: --ignore-column {name} matches no column of a compared model.")
