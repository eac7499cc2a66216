"""A kernel on graphs: two graphs are alike when their nodes have the same surroundings."""

import operator
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from string import ascii_lowercase
from typing import Any

from svmlab.arrays import Floats, Items, as_whole
from svmlab.errors import InputError
from svmlab.inputs.conversion import check_same_kind, is_missing
from svmlab.kernels.counting import CountingKernel, CountTable, as_objects

MAX_ROUNDS = 10


@dataclass(frozen=True, init=False)
class Graph:
    """Labelled nodes and undirected edges. Ethanol is `Graph("CCO", [(0, 1), (1, 2)])`."""

    labels: tuple[str, ...]
    edges: tuple[tuple[int, int], ...]

    def __init__(
        self, labels: Iterable[str] | Mapping[int, str], edges: Iterable[Iterable[int]] = ()
    ) -> None:
        labels = _node_labels(labels)
        try:
            pairs = {(a, b) for a, b in (sorted(map(operator.index, edge)) for edge in edges)}
        except (TypeError, ValueError):
            raise InputError("graph_malformed") from None
        for a, b in pairs:
            if not 0 <= a < b < len(labels):
                raise InputError("graph_bad_edge", edge=(a, b), count=len(labels))
        object.__setattr__(self, "labels", labels)
        object.__setattr__(self, "edges", tuple(sorted(pairs)))

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """For each node, the nodes one edge away."""
        around: list[list[int]] = [[] for _ in self.labels]
        for a, b in self.edges:
            around[a].append(b)
            around[b].append(a)
        return tuple(map(tuple, around))


def _node_labels(labels: Any) -> tuple[str, ...]:
    """Each node's label as text, from a list or from a dictionary by node number."""
    if isinstance(labels, Mapping):
        if set(labels) != set(range(len(labels))):
            raise InputError("graph_numbering", last=len(labels) - 1)
        labels = [labels[node] for node in range(len(labels))]
    if isinstance(labels, Set) or not isinstance(labels, Iterable) or hasattr(labels, "columns"):
        raise InputError("graph_malformed")
    labels = list(labels)
    if any(map(is_missing, labels)):
        raise InputError("not_finite", name="labels")
    texts = {label for label in labels if isinstance(label, str)}
    for label in labels:
        if not isinstance(label, str) and str(label) in texts:
            check_same_kind(label, str(label), "labels")
    return tuple(map(str, labels))


@dataclass(frozen=True)
class Round:
    """The labels of some graphs after one round. Equal surroundings have equal labels."""

    labels: list[tuple[str, ...]]
    """For each graph, the label of each node."""
    meanings: dict[str, tuple[str, tuple[str, ...]]]
    """What each label stands for: the node's label a round earlier, and its neighbours' labels."""

    @property
    def counts(self) -> list[Counter[str]]:
        """For each graph, how many nodes carry each label: this round's part of the feature map."""
        return [Counter(labels) for labels in self.labels]

    def matrix(self) -> Floats:
        """This round's term of the Gram matrix."""
        return CountTable(self.counts).dot(self.counts)


@dataclass(frozen=True)
class WeisfeilerLehman(CountingKernel):
    """The number of pairs of nodes, one from each graph, with the same label, summed over rounds.

    Round 0 uses the graphs' own labels. Each further round replaces a node's label with a new
    one that stands for the old label together with those of its neighbours.
    """

    rounds: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "rounds", as_whole(self.rounds, "rounds", 0, MAX_ROUNDS))

    def items(self, X: Any) -> Items:
        return as_objects(X, Graph, "not_graphs")

    def counts(self, graph: Graph) -> Counter[tuple[int, str]]:
        """The feature map: how many nodes have each label in each round."""
        labels, tally = graph.labels, Counter((0, label) for label in graph.labels)
        for step in range(1, self.rounds + 1):
            # A digest names equal surroundings alike in every graph, with no shared list of names.
            seen = (repr(each).encode() for each in _surroundings(graph, labels))
            labels = tuple(blake2b(each, digest_size=16).hexdigest() for each in seen)
            tally.update((step, label) for label in labels)
        return tally

    def relabel(self, graphs: Iterable[Graph]) -> list[Round]:
        """Rounds 0 to `rounds`. New labels are a1, a2, … in round 1, b1, b2, … in round 2."""
        graphs = list(self.items(graphs))
        own = [graph.labels for graph in graphs]
        history = [Round(own, {label: (label, ()) for labels in own for label in labels})]
        for letter in ascii_lowercase[: self.rounds]:
            history.append(_next_round(graphs, history[-1], letter))
        return history


def _surroundings(graph: Graph, labels: tuple[str, ...]) -> list[tuple[str, tuple[str, ...]]]:
    return [
        (label, tuple(sorted(labels[other] for other in around)))
        for label, around in zip(labels, graph.neighbours, strict=True)
    ]


def _next_round(graphs: Sequence[Graph], last: Round, letter: str) -> Round:
    surroundings = [_surroundings(*each) for each in zip(graphs, last.labels, strict=True)]
    distinct = sorted({seen for nodes in surroundings for seen in nodes})
    names = {seen: f"{letter}{number}" for number, seen in enumerate(distinct, start=1)}
    return Round(
        labels=[tuple(names[seen] for seen in nodes) for nodes in surroundings],
        meanings={name: seen for seen, name in names.items()},
    )
