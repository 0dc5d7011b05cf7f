"""The selected models, snapshots and seeds, with what the experiment needs to know of each."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any

from twice.errors import CouldNotRun


@dataclass(frozen=True, eq=False)
class Model:
    """`node` is dbt's. `parents` are the selected models that this one reads, also through ephemeral models."""

    node: Any
    number: int
    parents: tuple["Model", ...]
    ignored_columns: frozenset[str]

    @property
    def id(self) -> str:
        return str(self.node.unique_id)

    @property
    def name(self) -> str:
        return str(self.node.search_name)

    @property
    def materialization(self) -> str:
        return "microbatch" if self.strategy == "microbatch" else str(self.node.config.materialized)

    @property
    def strategy(self) -> str | None:
        return self.node.config.incremental_strategy if self.node.config.materialized == "incremental" else None

    @property
    def unique_key(self) -> list[str]:
        return _as_list(self.node.config.unique_key)

    @property
    def hooks(self) -> list[str]:
        return [hook.sql for hook in (*self.node.config.pre_hook, *self.node.config.post_hook)]


def selected_models(manifest: Any, selected_ids: Collection[str], ignored_columns: Sequence[str]) -> list[Model]:
    """Parents come before their children."""
    built_ids = {node_id for node_id in selected_ids if _is_built(manifest.nodes[node_id])}
    if not built_ids:
        raise CouldNotRun("No model, snapshot or seed is selected. Try the same --select with `dbt list`.")

    def built_parents(node: Any) -> Iterator[str]:
        for parent_id in node.depends_on_nodes:
            if parent_id in built_ids:
                yield parent_id
            elif parent_id in manifest.nodes and manifest.nodes[parent_id].is_ephemeral_model:
                yield from built_parents(manifest.nodes[parent_id])

    parent_ids = {node_id: sorted(set(built_parents(manifest.nodes[node_id]))) for node_id in sorted(built_ids)}
    models: dict[str, Model] = {}
    for number, node_id in enumerate(TopologicalSorter(parent_ids).static_order()):
        node = manifest.nodes[node_id]
        parents = tuple(models[parent_id] for parent_id in parent_ids[node_id])
        models[node_id] = Model(node, number, parents, _ignored_in(node, ignored_columns))
    return list(models.values())


def _is_built(node: Any) -> bool:
    return not node.is_ephemeral_model and not node.is_external_node


def _ignored_in(node: Any, ignored_columns: Sequence[str]) -> frozenset[str]:
    """Names in lower case. Another model's MODEL.COLUMN stays whole, and so matches nothing here."""
    settings = (node.config.meta or {}).get("twice")
    volatile = _as_list(settings.get("volatile")) if isinstance(settings, dict) else []
    own_prefix = f"{node.search_name}.".lower()
    return frozenset(name.lower().removeprefix(own_prefix) for name in (*volatile, *ignored_columns))


def _as_list(setting: Any) -> list[str]:
    if not setting:
        return []
    return [str(each) for each in setting] if isinstance(setting, list) else [str(setting)]
