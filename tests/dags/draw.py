"""Draws a timetable, and histories to play on it. Each history has a seed of its own, so it can be played alone."""

from dataclasses import replace
from datetime import date, datetime
from random import Random

from dags.history import History, Model, Run, Source, Step, Timetable
from dags.oracle import Oracle
from dags.shapes import PLAIN, SHAPES
from dags.sources import FIRST_ROWS, Feed
from dags.times import DAY, HOUR, UTC, wall_clock

# The rows span the end of a month, and the night when America's clocks go forward.
START, FIRST_RUN = date(2026, 2, 23), datetime(2026, 3, 7, 12, 20, tzinfo=UTC)
HABITS = ["keeps"] * 4 + ["purges"] * 4 + ["lands", "overwrites"]
ZONES = [("UTC", "America/Los_Angeles"), ("America/New_York", "UTC"), ("Asia/Kolkata", "America/New_York")]


def draw_round(seed, numbers):
    timetable = draw_timetable(Random(seed))
    return timetable, [draw_history(f"h{seed}_{number}", timetable) for number in numbers]


def draw_timetable(random):
    """A first build, two runs of any kind, and a plain build."""
    now, runs, inspected = FIRST_RUN, [], random.randint(1, 3)
    between = random.sample(["plain", "refresh", "refresh", "dates", "dates", "resumed"], 2)
    for place, kind in enumerate([random.choice(["plain", "plain", "resumed"]), *between, "plain"]):
        # Tomorrow is built before it has begun.
        end = now.date() + random.choice([0, 1, 2]) * DAY
        variables = {"until": random.choice(["today", "today", "now", end])}
        if kind == "resumed":
            variables = {"start_date": START, "end_date": end, "resume": True}
        elif kind == "dates":
            start = FIRST_ROWS.date() + random.randrange(8) * DAY
            variables = {"start_date": start, "end_date": min(end, start + random.choice([1, 3, 8, 20]) * DAY)}
        if place in (1, 2) and random.random() < 0.25:
            variables["batch_days"] = 7
        fate = random.choice(["killed", "retried", "retried", None, None]) if place in (1, 2) else None
        runs.append(Run(now, variables, kind == "refresh", fate == "killed", fate == "retried", place == inspected))
        now += random.choice([0, 1, 1, 1, 3]) * DAY + HOUR
    return Timetable(random.choice(ZONES), runs)


def draw_history(name, timetable):
    random = Random(name)
    habit, nodes = random.choice(HABITS), None
    while not (nodes and suits_its_sources(nodes)):
        nodes = draw_dag(random, name, habit)
    models = [node for node in nodes if node.kind != "source"]
    zone = timetable.zones[models[0].zone]
    feeds, steps = [Feed(random, node, zone) for node in nodes if node.kind == "source"], []
    # On Postgres dbt drops the views of what it rebuilds, and a table that is left out would still hold purged rows.
    optional = [node for node in models if node.is_idempotent or (habit == "keeps" and node.kind == "table")]
    optional += [node for node in models[:1] if habit == "keeps" and node.kind == "view"]
    for run in timetable.runs:
        step = Step()
        for feed in feeds:
            feed.load(step, wall_clock(run.now, zone))
        for _ in range(random.choice([1, 1, 2, 3]) if steps else 0):
            disturb(random, step, models, feeds, habit, can_restore=len(steps) > 1)
        if steps and random.random() < 0.4:
            # The last edits are taken back.
            step.edits.update(dict.fromkeys(steps[-1].edits, 1))
        if steps and run is not timetable.runs[-1]:
            step.unselected = [node.name for node in optional if random.random() < 0.15]
            if random.random() < (0.5 if run.is_retried else 0.15) and not run.is_killed:
                step.crashing = [random.choice([node.name for node in models if node.kind != "ephemeral"])]
        steps.append(replace(step, sources={feed.source.name: feed.rows for feed in feeds}))
    return History(name, nodes, steps)


def draw_dag(random, name, habit):
    """A chain of idempotent models with others between. A second input may be anything earlier, or another source."""
    nodes = [draw_source(random, f"{name}_source", habit)]
    zones = random.choice([(0, 0, 0), (1, 1, 1), *[(0, 1, 1)] * (habit == "keeps")])
    for zone in zones[: random.choice([1, 1, 1, 2, 2, 2, 2, 3] if habit == "keeps" else [1, 1, 2])]:
        between = random.choices(["view", "table", "ephemeral"], [3, 2, 2], k=random.choice([0, 0, 0, 1, 1, 2]))
        for kind in [*between, "merge" if random.random() < 0.25 else "delete+insert"]:
            inputs, shape = [nodes[-1]], random.choice(list(PLAIN if random.random() < 0.15 else SHAPES))
            if SHAPES[shape].has_two_inputs:
                if random.random() < 0.5:
                    other = random.choice(["keeps", "purges" if habit == "purges" else "keeps"])
                    nodes.append(draw_source(random, f"{name}_source{len(nodes)}", other))
                inputs.append(random.choice(nodes[-3:]))
            names = inputs[0].times if SHAPES[shape].keeps_names or random.random() < 0.6 else new_names(len(nodes))
            model = Model(f"{name}_m{len(nodes)}", kind, shape, tuple(each.name for each in inputs), names, zone=zone)
            nodes.append(settle(random, model, nodes))
    return nodes


def suits_its_sources(nodes):
    """Whether each model shows which days it reads of a source that loses rows, and no new window needs lost ones.

    Otherwise there is no right table: a running total, say, can be neither kept nor built.
    """
    oracle = Oracle(nodes)
    for model in (node for node in nodes if node.kind != "source"):
        for name, reach in zip(model.inputs, model.reaches, strict=True):
            habits = {node.habit for node in oracle.exposed(oracle.node(name)) if node.kind == "source"} - {"keeps"}
            is_by_day = model.shape in PLAIN or (model.shape == "daily" and (reach or not model.is_idempotent))
            if "overwrites" in habits:
                suits = model.shape in PLAIN and model.kind != "delete+insert"
            elif "lands" in habits:
                suits = is_by_day and model.grain in ("hour", "day")
            elif len(model.inputs) > 1:
                suits = model.reaches[0] and model.grain != "hour" and model.shape != "union"
            elif reach and reach.before:
                suits = reach.before != "all" and model.grain in ("hour", "day")
            else:
                suits = is_by_day or (reach and reach.column == "t")
            if habits and (not suits or model.style == "touched"):
                return False
    return True


def new_names(number):
    return f"time_{number}", f"other_time_{number}"


def draw_source(random, name, habit):
    return Source(name, random.choice(["date", "timestamp", "timestamptz"]), habit, random.random() < 0.5)


def settle(random, model, nodes):
    """Gives a model the settings that its SQL allows."""
    oracle = Oracle([*nodes, model])
    has_instants = any(node.kind == "source" and node.time_type == "timestamptz" for node in nodes)
    if not model.is_idempotent:
        # dbt builds a table in the database's own zone, which differs from machine to machine.
        kind = "view" if model.kind == "table" and has_instants and oracle.takes_days(model) else model.kind
        return replace(model, kind=kind)

    has_hours = not SHAPES[model.shape].grain and not oracle.has_dates(model)
    grain = random.choice(["day", "day", "day", "day", "week", "month", *["hour"] * has_hours])
    grain = SHAPES[model.shape].grain if model.shape in ("weekly", "monthly") and random.random() < 0.7 else grain
    styles = ["read", "read", "read", "in_window", "outside", None]
    if model.kind != "merge" and oracle.keeps_arrivals(model):
        styles += ["touched"] * 5
    sums = nodes[0].habit == "keeps" or not oracle.keeps_arrivals(replace(model, kind="view"))
    model = replace(model, grain=grain, style=random.choice(styles), sums=sums, spare_grains=int(has_instants))
    return with_extras(Random(model.name), model, oracle)


def with_extras(random, model, oracle):
    if SHAPES[model.shape].joins_by_id and model.style in ("read", "in_window") and random.random() < 0.7:
        # A row that leaves a dimension is a correction, never a purge.
        behind = oracle.exposed(oracle.node(model.inputs[1]))
        if all(node.habit == "keeps" for node in behind if node.kind == "source"):
            model = replace(model, style="read", looks_up=True)
    if model.kind == "delete+insert" and model.style != "touched" and random.random() < 0.15:
        return replace(model, bonus=500)
    if model.kind == "merge" and random.random() < 0.4:
        return replace(model, kind="history")
    # A total cannot be carried on from days that are purged.
    is_whole = all(node.habit == "keeps" for node in oracle.ancestors(model, lambda _: True) if node.kind == "source")
    if model.kind == "delete+insert" and model.style != "touched" and is_whole and random.random() < 0.2:
        return replace(model, carries=True)
    return model


def disturb(random, step, models, feeds, habit, can_restore):
    # A write by hand to a purged day could never be mended.
    by_hand = {"keeps": ["tampered", "truncated", *["restored"] * 2 * can_restore], "purges": ["tampered"]}
    what = random.choice(["edit", "edit", "commented", *by_hand.get(habit, []), *["correct"] * 7])
    if what == "edit":
        step.edits[random.choice(models).name] = random.randint(2, 3)
    elif what == "correct":
        random.choice(feeds).correct(step)
    else:
        stored = [node for node in models if node.kind not in ("view", "ephemeral")]
        model = random.choice(models if what == "commented" else stored)
        if what == "truncated" and model.kind == "merge" and model is not models[-1]:
            what = "tampered"
        getattr(step, what).append(model.name)
    for feed in feeds:
        feed.spares_oldest |= bool(step.truncated)
