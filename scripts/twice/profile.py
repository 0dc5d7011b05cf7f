"""The project's settings and connection, as dbt itself resolves them."""

from typing import Any

from twice.errors import CouldNotRun
from twice.project import Project


def runtime_config(project: Project, variables: str = "{}") -> Any:
    """dbt's RuntimeConfig: `credentials` holds the connection, and `project_root` the project's folder."""
    # Importing dbt takes seconds, which `twice --help` should not pay.
    from dbt.cli.flags import Flags
    from dbt.cli.main import cli
    from dbt.config.runtime import RuntimeConfig
    from dbt.flags import set_flags
    from dbt_common.clients.system import get_env
    from dbt_common.context import set_invocation_context
    from dbt_common.exceptions import DbtBaseException

    set_invocation_context(get_env())
    arguments = ["parse", *project.dbt_arguments(), "--vars", variables]
    try:
        root = cli.make_context("dbt", list(arguments))
        flags = Flags(cli.commands["parse"].make_context("parse", arguments[1:], parent=root))
        set_flags(flags)
        return RuntimeConfig.from_args(flags)
    except DbtBaseException as error:
        raise CouldNotRun(f"dbt could not read the project or its profile.\n{error}") from error
