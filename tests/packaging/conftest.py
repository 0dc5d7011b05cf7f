import shutil
import subprocess

import pytest

from support.project import ROOT


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The work tree as it stands, uncommitted changes included, as a git repository with the tag `tested`."""
    folder = tmp_path_factory.mktemp("repository")
    git(folder, "init")
    for name in git(folder, "--work-tree", ROOT, "ls-files", "-z", "--others", "--exclude-standard").split("\0")[:-1]:
        if (ROOT / name).is_file():  # git also lists a link to a folder, such as a shared .venv
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git(folder, "add", "--all")
    git(folder, "commit", "--message", "The work tree")
    git(folder, "tag", "tested")
    return folder
