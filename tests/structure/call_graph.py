"""Which macro calls which, read from the files."""

import re
from dataclasses import dataclass

from support.project import ROOT

DEFINITION = re.compile(r"\{%-? (?:macro|test|materialization) (\w+)")
COMMENT = re.compile(r"\{#.*?#\}", re.DOTALL)


@dataclass(frozen=True)
class File:
    path: str
    folder: str
    text: str

    @property
    def code(self):
        return COMMENT.sub("", self.text)


def read_macros(root=ROOT / "macros"):
    paths = sorted(root.rglob("*.sql"))
    return [File(str(path.relative_to(root)), path.relative_to(root).parts[0], path.read_text()) for path in paths]


def operations_called(file):
    return set(re.findall(r"_engine\('(\w+)'\)", file.code))


def calls_between_folders(files):
    """For each folder, the folders that it calls, each with an example."""
    homes = {name: file.folder for file in files for name in DEFINITION.findall(file.code)}
    calls = {file.folder: {} for file in files}
    for file in files:
        # A public name in quotes is only advice to the user.
        for name in re.findall(r"\btwice\.(_\w+|\w+__twice_\w+)", file.code):
            calls[file.folder][homes[name]] = f"{file.path} calls {name}"
        if operations_called(file) and file.folder not in ("host", "sql"):
            calls[file.folder]["engines"] = f"{file.path} calls an operation"
        calls[file.folder].pop(file.folder, None)
    return calls
