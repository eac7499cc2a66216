import numpy as np
import pytest

from svmlab.errors import InputError
from svmlab.kernels.gram import gram_test
from svmlab.kernels.graphs import Graph, WeisfeilerLehman

ETHANOL = Graph("CCO", [(0, 1), (1, 2)])
ETHER = Graph("COC", [(0, 1), (1, 2)])


def test_a_case_worked_by_hand():
    # Round 0: both have C twice and O once, which gives 5. Round 1: ethanol has C(C), C(C,O) and
    # O(C); the ether has C(O) twice and O(C,C). They share nothing.
    assert WeisfeilerLehman(0)([ETHANOL, ETHER]).tolist() == [[5, 5], [5, 5]]
    assert WeisfeilerLehman(1)([ETHANOL, ETHER]).tolist() == [[8, 5], [5, 10]]


def test_the_rounds_explain_the_kernel():
    rounds = WeisfeilerLehman(2).relabel([ETHANOL, ETHER])
    assert rounds[0].counts == [{"C": 2, "O": 1}] * 2
    assert rounds[1].labels == [("a1", "a2", "a4"), ("a3", "a5", "a3")]
    assert rounds[1].meanings["a2"] == ("C", ("C", "O"))
    assert rounds[2].meanings[rounds[2].labels[1][1]] == ("a5", ("a3", "a3"))
    total = sum(step.matrix() for step in rounds)
    assert np.array_equal(total, WeisfeilerLehman(2)([ETHANOL, ETHER]))


def test_random_graphs_pass_whatever_their_numbering_and_company():
    rng, graphs, renumbered = np.random.default_rng(0), [], []
    for size in rng.integers(0, 9, 30):
        labels, order = rng.choice(["C", "O", "a1"], size), rng.permutation(size)
        edges = np.argwhere(np.triu(rng.random((size, size)) < 0.3, 1))
        graphs.append(Graph(labels, edges))
        renumbered.append(Graph(labels[np.argsort(order)], order[edges]))
    kernel = WeisfeilerLehman(3)
    assert gram_test(kernel(graphs)).passes
    assert np.array_equal(kernel(graphs[:4], renumbered[2:]), kernel(graphs)[:4, 2:])


def test_a_graph_is_a_value():
    assert {ETHANOL, Graph(["C", "C", "O"], [[2, 1], [1, 0], [0, 1]])} == {ETHANOL}


@pytest.mark.parametrize(
    ("call", "key"),
    [
        (lambda: Graph("CC", [(0, 2)]), "graph_bad_edge"),
        (lambda: Graph("CC", [(1, 1)]), "graph_bad_edge"),
        (lambda: Graph("CC", [(-1, 0)]), "graph_bad_edge"),
        (lambda: Graph("CC", [(0, 0.5)]), "graph_malformed"),
        (lambda: Graph("CCC", [(0, 1, 2)]), "graph_malformed"),
        (lambda: WeisfeilerLehman()(ETHANOL), "not_graphs"),
        (lambda: WeisfeilerLehman()(["CCO"]), "not_graphs"),
    ],
)
def test_bad_input_is_named(call, key):
    with pytest.raises(InputError) as raised:
        call()
    assert raised.value.key == key
