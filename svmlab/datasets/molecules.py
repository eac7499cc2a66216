"""Small molecules as graphs for the Weisfeiler–Lehman kernel. Hydrogens are left out."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, read_only
from svmlab.kernels.graphs import Graph


@dataclass(frozen=True, eq=False)
class Molecule:
    key: str
    """The English name, such as "propan-2-ol"."""
    chinese_name: str
    family: str
    """One of "alcohol", "ether" and "hydrocarbon"."""
    graph: Graph
    positions: Floats
    """Where to draw each atom, shape (atoms, 2): centred, lying flat, with bonds of length 1."""

    @property
    def carbons(self) -> int:
        return self.graph.labels.count("C")

    def name(self, language: str) -> str:
        """The name in "en" or "zh"."""
        return {"en": self.key, "zh": self.chinese_name}[language]


@cache
def alcohols_and_ethers() -> tuple[Molecule, ...]:
    """All 32 alcohols and then all 26 ethers of 2 to 6 carbons, smallest first."""
    families = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return tuple(
        Molecule(key, entry["zh"], family, graph := _tree(entry["smiles"]), _draw_tree(graph))
        for family, entries in families.items()
        for key, entry in entries.items()
    )


@cache
def lookalikes() -> tuple[Molecule, Molecule]:
    """Decalin and bicyclopentyl: different molecules that no number of rounds tells apart."""
    # Both are a left ring and its image under a half turn. Positions are complex numbers.
    hexagon = np.exp(1j * np.pi * (1 + 2 * np.arange(5)) / 6) - np.sqrt(3) / 2
    pentagon = (np.exp(2j * np.pi * np.arange(5) / 5) - 1) / (2 * np.sin(np.pi / 5)) - 1 / 2
    chains = [(atom, atom + 1) for atom in (0, 1, 2, 3, 5, 6, 7, 8)]
    fused = Graph("C" * 10, [*chains, (4, 5), (9, 0), (0, 5)])
    linked = Graph("C" * 10, [*chains, (4, 0), (9, 5), (0, 5)])
    return (
        Molecule("decalin", "十氢萘", "hydrocarbon", fused, _lay_flat([hexagon, -hexagon])),
        Molecule(
            "bicyclopentyl", "联环戊烷", "hydrocarbon", linked, _lay_flat([pentagon, -pentagon])
        ),
    )


def _tree(smiles: str) -> Graph:
    """Read a SMILES string without rings: CC(O)C is a chain of three with O on the middle one."""
    atoms, bonds, branch_points, previous = [smiles[0]], [], [], 0
    for symbol in smiles[1:]:
        if symbol == "(":
            branch_points.append(previous)
        elif symbol == ")":
            previous = branch_points.pop()
        else:
            bonds.append((previous, len(atoms)))
            previous = len(atoms)
            atoms.append(symbol)
    return Graph(atoms, bonds)


def _draw_tree(graph: Graph) -> Floats:
    """Chains zigzag, and an atom with four bonds is a cross. Positions are complex numbers."""
    positions = np.zeros(len(graph.labels), dtype=complex)

    def place_branches(atom: int, heading: complex, side: int) -> None:
        branches = [other for other in reversed(graph.neighbours[atom]) if other > atom]
        turns = (0, 90, -90) if len(branches) == 3 else (60, -60)
        for branch, turn in zip(branches, turns, strict=False):
            bond = heading * np.exp(1j * np.radians(side * turn))
            positions[branch] = positions[atom] + bond
            place_branches(branch, bond, -side if turn > 0 else side)

    place_branches(0, 1, 1)
    return _lay_flat(positions)


def _lay_flat(atoms: ArrayLike) -> Floats:
    """Centre complex positions, and turn their longest axis towards the horizontal in 30° steps."""
    z = np.ravel(atoms) - np.ravel(atoms).mean()
    tilt = np.angle(np.sum(z**2), deg=True) / 2
    z *= np.exp(-1j * np.radians(30 * np.round(tilt / 30)))
    return read_only(np.column_stack([z.real, z.imag]))
