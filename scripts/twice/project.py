"""The user's dbt project, found from the options that dbt itself takes."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click


@dataclass(frozen=True)
class Project:
    """An option that is None is left to dbt, which then applies its own environment variables and defaults."""

    project_dir: Path | None
    profiles_dir: Path | None
    target: str | None

    def dbt_arguments(self) -> list[str]:
        options = {"--project-dir": self.project_dir, "--profiles-dir": self.profiles_dir, "--target": self.target}
        return [word for name, value in options.items() if value is not None for word in (name, str(value))]

    def traceless_arguments(self, variables: str, folder: Path) -> list[str]:
        """For a run of dbt that writes only to `folder`. The user's artifacts must stay, as `dbt retry` reads them."""
        paths = ["--target-path", str(folder / "target"), "--log-path", str(folder / "logs")]
        return [*self.dbt_arguments(), "--vars", variables, *paths, "--no-send-anonymous-usage-stats"]


class SelectingCommand(click.Command):
    """Takes several nodes after one --select or --exclude, as dbt does and click does not."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words: list[str] = []
        for word in args:
            if words[-2:-1] in (["--select"], ["-s"], ["--exclude"]) and not word.startswith("-"):
                words.append(words[-2])
            words.append(word)
        return super().parse_args(ctx, words)


def project_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command dbt's three location options, which it receives as one `project` argument."""
    folder = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)

    @click.option("--project-dir", type=folder, help="The folder of dbt_project.yml, as in dbt.")
    @click.option("--profiles-dir", type=folder, help="The folder of profiles.yml, as in dbt.")
    @click.option("--target", "-t", help="The profile's target, as in dbt.")
    @functools.wraps(command)
    def with_project(project_dir: Path | None, profiles_dir: Path | None, target: str | None, **options: Any) -> None:
        command(project=Project(project_dir, profiles_dir, target), **options)

    return with_project


def selection_options(select: str, dates: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command dbt's --select and --vars. The arguments say, for its help, what it does with each."""
    select_option = click.option(
        "--select", "-s", multiple=True, metavar="NODES", help=f"{select}, as in dbt. Default: everything."
    )
    vars_option = click.option(
        "--vars", "variables", default="{}", metavar="YAML", help=f"As in dbt. With dates, {dates}."
    )
    return lambda command: select_option(vars_option(command))
