"""The project's models, seeds and snapshots, and what reads what."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from graphlib import TopologicalSorter
from typing import Any


class Graph:
    """Nodes are dbt's unique ids."""

    def __init__(self, manifest: Any) -> None:
        buildable = ("model", "seed", "snapshot")
        self._nodes = {node_id: node for node_id, node in manifest.nodes.items() if node.resource_type in buildable}
        self._fqn_parts = Counter(part for node in self._nodes.values() for part in node.fqn)
        self._parents = {
            node_id: sorted(self._nodes.keys() & node.depends_on_nodes) for node_id, node in sorted(self._nodes.items())
        }
        self._children: dict[str, list[str]] = defaultdict(list)
        for child, parents in self._parents.items():
            for parent in parents:
                self._children[parent].append(child)

    def in_order(self, nodes: Collection[str]) -> list[str]:
        """Parents first."""
        return [node for node in TopologicalSorter(self._parents).static_order() if node in nodes]

    def materialized_as(self, *kinds: str) -> set[str]:
        return {node_id for node_id, node in self._nodes.items() if node.config.materialized in kinds}

    def name(self, node: str) -> str:
        return str(self._nodes[node].search_name)

    def selector(self, node: str) -> str:
        """The bare name, unless dbt would take that for a folder, a package or another model too."""
        fqn = self._nodes[node].fqn
        name = self.name(node)
        return name if self._fqn_parts[name] <= 1 else ".".join(fqn)

    def ancestors(self, nodes: Iterable[str], through: Callable[[str], bool] = bool) -> set[str]:
        return _walk(self._parents, nodes, through)

    def descendants(self, nodes: Iterable[str], through: Callable[[str], bool] = bool) -> set[str]:
        return _walk(self._children, nodes, through)

    def prerequisites(self, models: Collection[str], absent: Collection[str]) -> set[str]:
        """What must be built along with these models: the views that they read, and whatever is not there yet."""
        views, ephemeral = self.materialized_as("view"), self.materialized_as("ephemeral")
        wanted = (views | ephemeral | set(absent)) - self.materialized_as("idempotent")
        # A view's code counts as the model's, so an old view must not be read under the new checksum.
        read = self.ancestors(models, wanted.__contains__)
        # Replacing a view can drop the views that stand on it.
        standing = (views | ephemeral) - set(absent)
        return (read | self.descendants(read & views, standing.__contains__)) - ephemeral


def _walk(edges: Mapping[str, list[str]], nodes: Iterable[str], through: Callable[[str], bool]) -> set[str]:
    found: set[str] = set()
    waiting = list(nodes)
    while waiting:
        new = {node for node in edges[waiting.pop()] if node not in found and through(node)}
        found |= new
        waiting.extend(new)
    return found
