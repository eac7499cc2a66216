import re
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.svm import SVC

import svmlab
from svmlab.datasets.molecules import alcohols_and_ethers, lookalikes
from svmlab.kernels.graphs import Graph, WeisfeilerLehman

MOLECULES = alcohols_and_ethers()
GRAPHS = [molecule.graph for molecule in MOLECULES]
Y = np.array([1 if molecule.family == "alcohol" else -1 for molecule in MOLECULES])
STEMS = {"meth": "甲", "eth": "乙", "prop": "丙", "but": "丁", "pent": "戊", "hex": "己"}
CARBONS = {stem: count for count, stem in enumerate(STEMS, start=1)}


def graph_from_name(name):
    """Build a molecule by the rules of nomenclature, without looking at its SMILES."""
    stem, hydroxyl = re.search(r"(meth|eth|prop|but|pent|hex)an(?:e|-?(\d)?-?ol)$", name).groups()
    labels, edges = ["C"], []

    def grow(atom, chain):
        for label in chain:
            edges.append((atom, len(labels)))
            atom = len(labels)
            labels.append(label)

    grow(0, "C" * (CARBONS[stem] - 1))
    if name.endswith("ol"):
        grow(int(hydroxyl or 1) - 1, "O")
    groups = re.findall(r"(?:([\d,]+)-)?(?:di)?(iso)?(meth|eth|prop)(yl|oxy)", name)
    for places, iso, group, ending in groups:
        for place in (places or "1").split(","):
            grow(int(place) - 1, "O" * (ending == "oxy") + "C" * (CARBONS[group] - bool(iso)))
            if iso:
                grow(len(labels) - 2, "C")
    return Graph(labels, edges)


def same_shapes(graphs, others):
    # Enough rounds of relabelling tell any two different trees apart.
    return np.isclose(WeisfeilerLehman(7).normalized()(graphs, others), 1)


def test_the_set_has_every_isomer_once():
    counts = Counter((molecule.family, molecule.carbons) for molecule in MOLECULES)
    assert [counts["alcohol", carbons] for carbons in range(2, 7)] == [1, 2, 4, 8, 17]
    assert [counts["ether", carbons] for carbons in range(2, 7)] == [1, 1, 3, 6, 15]
    assert np.array_equal(same_shapes(GRAPHS, GRAPHS), np.eye(58))


def test_every_name_describes_its_graph():
    named = [graph_from_name(molecule.key) for molecule in MOLECULES]
    assert same_shapes(GRAPHS, named).diagonal().all()


def test_chinese_names_have_the_same_stems_and_places():
    for molecule in MOLECULES:
        english, chinese = molecule.name("en"), molecule.name("zh")
        stems = [STEMS[stem] for stem in re.findall("|".join(STEMS), english)]
        assert re.findall("[甲乙丙丁戊己]", chinese) == stems
        assert re.findall(r"\d", chinese) == re.findall(r"\d", english)


def test_drawings_have_unit_bonds_and_no_crowding():
    for molecule in MOLECULES + lookalikes():
        distances = pdist(molecule.positions)
        bonds = squareform(distances)[*np.transpose(molecule.graph.edges)]
        assert bonds == pytest.approx(1), molecule.key
        assert np.count_nonzero(distances < 1.2) == len(bonds), molecule.key


@pytest.mark.parametrize("solver", ["smo", "qp"])
def test_atom_counts_fail_and_one_round_succeeds(solver):
    atoms = svmlab.fit(GRAPHS, Y, kernel=WeisfeilerLehman(0), C=10, solver=solver)
    assert np.count_nonzero(atoms.predict(GRAPHS) == Y) <= np.count_nonzero(Y == 1)

    kernel = WeisfeilerLehman(1)
    model = svmlab.fit(GRAPHS[::2], Y[::2], kernel=kernel, C=10, solver=solver)
    assert np.array_equal(model.predict(GRAPHS), Y)
    judge = SVC(kernel="precomputed", C=10, tol=1e-9).fit(kernel(GRAPHS[::2]), Y[::2])
    expected = judge.decision_function(kernel(GRAPHS, GRAPHS[::2]))
    assert model.decision_function(GRAPHS) == pytest.approx(expected, abs=1e-5)


def test_the_lookalikes_differ_but_no_round_shows_it():
    decalin, bicyclopentyl = (molecule.graph for molecule in lookalikes())
    for step in WeisfeilerLehman(10).relabel([decalin, bicyclopentyl]):
        assert step.counts[0] == step.counts[1]

    def closed_walks_of_five(graph):
        adjacency = [[other in around for other in range(10)] for around in graph.neighbours]
        return np.trace(np.linalg.matrix_power(np.array(adjacency, dtype=int), 5))

    assert (closed_walks_of_five(decalin), closed_walks_of_five(bicyclopentyl)) == (0, 20)
