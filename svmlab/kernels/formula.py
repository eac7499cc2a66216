"""A kernel typed as a formula in two vectors, x and z."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from svmlab.arrays import Floats
from svmlab.errors import InputError
from svmlab.expressions import Grammar, Node, parse
from svmlab.kernels.base import BLOCK, Kernel

MAX_POWER = 100


def _dot(u: Floats, v: Floats) -> Floats:
    return np.einsum("...i,...i->...", u, v)[..., None]


# Coordinates run along the last axis. A single number has one coordinate.
BY_COORDINATE: dict[tuple[str, int], Callable[..., Any]] = {
    ("+", 2): np.add,
    ("-", 2): np.subtract,
    ("*", 2): np.multiply,
    ("/", 2): np.divide,
    ("^", 2): np.power,
    ("+", 1): np.positive,
    ("-", 1): np.negative,
    ("abs", 1): np.abs,
    ("sqrt", 1): np.sqrt,
    ("exp", 1): np.exp,
    ("log", 1): np.log,
    ("sin", 1): np.sin,
    ("cos", 1): np.cos,
    ("tanh", 1): np.tanh,
    ("min", 2): np.minimum,
    ("max", 2): np.maximum,
}
TO_A_NUMBER: dict[tuple[str, int], Callable[..., Any]] = {
    ("dot", 2): _dot,
    ("norm", 1): lambda u: np.sqrt(_dot(u, u)),
    ("sum", 1): lambda u: u.sum(axis=-1, keepdims=True),
}
OPERATIONS = TO_A_NUMBER | BY_COORDINATE
GRAMMAR = Grammar(
    names=("x", "z", "pi"),
    functions={name: count for name, count in OPERATIONS if name.isalpha()},
    prefix={"+": 3, "-": 3},
    infix={"+": 1, "-": 1, "*": 2, "/": 2, "^": 4},
)


@dataclass(frozen=True)
class Formula(Kernel):
    """K(x, z) as text, such as "exp(-norm(x - z)^2)". It need not be a valid kernel."""

    text: str

    def __post_init__(self) -> None:
        tree = parse(self.text, GRAMMAR)
        _fold_constants(tree)
        if _is_vector(tree):
            raise InputError("formula_gives_vector", position=tree.position)

    def matrix(self, X: Floats, Z: Floats) -> Floats:
        K, step = np.empty((len(X), len(Z))), BLOCK // max(Z.size, 1) + 1
        with np.errstate(all="ignore"):
            for start in range(0, len(X), step):
                x = X[start : start + step, None]
                K[start : start + step] = _evaluate(_tree(self.text), x, Z[None])[..., 0]
        return K


@lru_cache(maxsize=64)
def _tree(text: str) -> Node:
    return _fold_constants(parse(text, GRAMMAR))


def _fold_constants(node: Node) -> Node:
    """The tree with every part that has neither x nor z worked out, and held to the limits."""
    if not node.operands:
        return node._replace(symbol=np.pi) if node.symbol == "pi" else node
    node = node._replace(operands=tuple(map(_fold_constants, node.operands)))
    last = node.operands[-1].symbol
    if node.symbol == "^" and isinstance(last, float) and abs(last) > MAX_POWER:
        raise InputError("formula_power", position=node.position, limit=MAX_POWER)
    if not all(isinstance(operand.symbol, float) for operand in node.operands):
        return node
    with np.errstate(all="ignore"):
        value = _evaluate(node, np.empty(0), np.empty(0)).item()
    if not np.isfinite(value):
        raise InputError("expression_not_finite", position=node.position)
    return Node(value, node.position)


def _is_vector(node: Node) -> bool:
    vectors = list(map(_is_vector, node.operands))
    if (node.symbol, len(vectors)) not in TO_A_NUMBER:
        return node.symbol in ("x", "z") or any(vectors)
    if not all(vectors):
        raise InputError("formula_needs_vector", position=node.position, name=node.symbol)
    return False


def _evaluate(node: Node, x: Floats, z: Floats) -> Floats:
    if isinstance(node.symbol, float):
        return np.array([node.symbol])
    if not node.operands:
        return x if node.symbol == "x" else z
    operands = [_evaluate(operand, x, z) for operand in node.operands]
    value = OPERATIONS[node.symbol, len(operands)](*operands)
    if not np.isfinite(value).all():
        raise InputError("expression_not_finite", position=node.position)
    return value
