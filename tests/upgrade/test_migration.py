"""The ledger's migration survives a kill, and a second run that starts at the same time."""

import pytest

from faults.background import PAUSED, Background
from upgrade.dumps import restore
from upgrade.shop import D1, FORMAT_1, NEW_DAY, RELEASES
from upgrade.stored import Stored

pytestmark = pytest.mark.slow

RESUME = {"start_date": D1, "end_date": NEW_DAY, "twice_resume": True}
MODELS = ["--select", "orders"]
# Pauses before the statements that complete the format.
HALFWAY = """
{% macro ENGINE__twice_execute(statements, fetch) %}
    {% set send = twice.get('ENGINE__twice_execute', twice.default__twice_execute) %}
    {% for statement in statements if modules.re.search('create table if not exists [^ ]*twice_digests', statement) %}
        {% set earlier = statements[:statements.index(statement)] %}
        {% do send(earlier, false) if earlier %}
        {% do log('PAUSED', info=true) %}
    {% endfor %}
    {% do return(send(statements, fetch)) %}
{% endmacro %}
""".replace("PAUSED", PAUSED)


def changes_since(released, database):
    now = Stored(database)
    migrated = [row for row in now.tables.get("twice_digests", []) if row["format_version"] < 3]
    return {
        "tables": [name for name, rows in released.user_tables.items() if now.user_tables.get(name) != rows],
        "records lost": now.records_lost_since(released),
        "nights migrated": sum(row["relation"].endswith(".orders") for row in migrated),
    }


def nothing_but(nights):
    return {"tables": [], "records lost": [], "nights migrated": nights}


@pytest.mark.parametrize("release", RELEASES)
def test_a_migration_that_is_killed_halfway_is_finished_by_the_next_run(project, release):
    database = restore(project, release).database
    released = Stored(database)
    pause = project.write("macros/halfway.sql", HALFWAY.replace("ENGINE", database.engine))

    with Background(project, "run", *MODELS, **RESUME) as dbt:
        dbt.wait_until_held()
        dbt.kill()
    assert changes_since(released, database) == nothing_but(nights=0)

    pause.unlink()
    project.succeed("run", *MODELS, **RESUME)
    assert changes_since(released, database) == nothing_but(nights=3)


@pytest.mark.engines("postgres", "trino")
def test_a_second_run_meets_the_migration(project):
    database = restore(project, FORMAT_1).database
    released = Stored(database)
    project.write("macros/halfway.sql", HALFWAY.replace("ENGINE", database.engine))

    with Background(project, "run", *MODELS, "--target-path=first", **RESUME) as first:
        first.wait_until_held()
        with Background(project, "run", *MODELS, "--target-path=second", hold_at="never", **RESUME) as second:
            # By then it has looked at the ledger, and found format 1.
            second.wait_for("twice: twice_ledger: waiting" if database.engine == "postgres" else PAUSED)
            first.release()
            assert first.succeeds(), first.log
            assert second.succeeds(), second.log
    assert changes_since(released, database) == nothing_but(nights=3)
