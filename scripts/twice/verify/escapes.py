"""Finds, before anything runs, what would write outside the scratch space."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from twice.errors import CouldNotRun
from twice.verify.models import Model
from twice.verify.scratch import Scratch

WRITE = re.compile(
    r"""
    \b(?: insert\s+into | merge\s+into | delete\s+from | truncate(?:\s+table)?
        | (?:drop|alter)\s+(?:table|view)(?:\s+if\s+exists)? | update(?=\s.+?\sset\s) )
    \s+ (?!set\b) (?P<table> (?: \{\{.*?\}\} | [\w."] )+ )
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
REF = re.compile(r"""\bref\(.*?["'](?P<name>[^"']+)["']\s*(?:\)|,\s*v)""")
FOLLOWS_THE_SCRATCH_SCHEMA = re.compile(r"\{\{-?\s*(?:this|target\.schema|schema)\b")


def refuse_escapes(nodes: Sequence[Any], scratch: Scratch) -> None:
    problems = [f"  {node.search_name}: {escape}" for node in nodes for escape in _escapes(node, scratch)]
    if problems:
        raise CouldNotRun(
            "Nothing was run, because these models would write outside the scratch space:\n"
            + "\n".join(problems)
            + "\nLeave them out with --exclude."
        )


def refuse_hooks(manifest: Any, models: Sequence[Model], scratch: Scratch) -> None:
    """Catches the plain cases. What a macro writes cannot be known without running it."""
    if not scratch.engine.shares_real_database:
        return
    hooks = [(node.name, node.raw_code) for node in manifest.nodes.values() if node.resource_type == "operation"]
    for model in models:
        config = manifest.nodes[model.id].config
        hooks += [(model.name, hook.sql) for hook in (*config.pre_hook, *config.post_hook)]
    built_names = {model.node.name for model in models}
    problems = [
        f"  {owner}: {' '.join(write.group().split())}"
        for owner, sql in hooks
        for write in WRITE.finditer(sql)
        if _is_real(write["table"], built_names, scratch.schema)
    ]
    if problems:
        raise CouldNotRun(
            "Nothing was run, because these hooks would write to real tables:\n"
            + "\n".join(problems)
            + "\nName the table with {{ this }} or {{ target.schema }}, leave the model out with --exclude, "
            "or accept the writes with --allow-hooks."
        )


def _escapes(node: Any, scratch: Scratch) -> Iterator[str]:
    if not scratch.engine.has_scratch_space_in(node.database):
        yield f"there can be no scratch space in its database, {node.database}"
    for config in scratch.engine.location_configs:
        name, _, key = config.partition(".")
        value = node.config.get(name)
        if value and (not key or key in value):
            yield f"it sets `{config}`"


def _is_real(table: str, built_names: set[str], scratch_schema: str) -> bool:
    if ref := REF.search(table):
        return ref["name"] not in built_names
    return scratch_schema not in table and not FOLLOWS_THE_SCRATCH_SCHEMA.search(table)
