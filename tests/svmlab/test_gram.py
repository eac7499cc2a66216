import numpy as np
import pytest

from svmlab import kernels
from svmlab.errors import InputError, NotAKernelError
from svmlab.kernels.gram import gram_test
from svmlab.kernels.impostors import Box, Difference, Distance


def test_a_saddle_has_a_witness():
    test = gram_test([[1, 2], [2, 1]])
    assert test.eigenvalues == pytest.approx([3, -1])
    assert test.symmetric
    assert not test.passes
    assert np.abs(test.witness) == pytest.approx([0.5**0.5] * 2)
    assert test.witness_value == pytest.approx(-1)
    assert test.form([[1, 0], [1, 1], [1, -1]]).tolist() == [1, 6, -2]


def test_a_trough_passes():
    test = gram_test([[1, 3], [3, 9]])
    assert test.signs.tolist() == [1, 0]
    assert test.passes
    assert (test.witness, test.witness_value) == (None, None)


def test_rounding_noise_is_reported_as_exactly_zero():
    X = np.random.default_rng(0).normal(size=(20, 2))
    eigenvalues = gram_test(X @ X.T).eigenvalues
    assert eigenvalues[:2] == pytest.approx(np.linalg.svd(X, compute_uv=False) ** 2)
    assert eigenvalues[2:].tolist() == [0] * 18
    assert not np.signbit(eigenvalues).any()


def test_a_lopsided_matrix_fails_without_a_witness():
    test = gram_test([[2, 1], [0, 2]])
    assert (test.symmetric, test.passes, test.witness) == (False, False, None)
    with pytest.raises(NotAKernelError, match="differ"):
        test.require_pass()


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_the_verdict_ignores_scale_and_rounding(scale):
    X = np.random.default_rng(0).normal(size=(60, 2)).repeat(2, axis=0)
    assert gram_test(scale * X @ X.T).passes
    assert not gram_test(scale * (X @ X.T - 1e-7 * np.eye(120))).passes


def random_composition(rng, depth):
    if depth == 0:
        gamma = 10 ** rng.uniform(-2, 1)
        polynomial = kernels.Polynomial(int(rng.integers(1, 4)), rng.uniform(0, 1), 0.5)
        choices = [kernels.Linear(), polynomial, kernels.RBF(gamma), kernels.Laplace(gamma)]
        return choices[rng.integers(4)]
    k, other = random_composition(rng, depth - 1), random_composition(rng, rng.integers(depth))
    direction = rng.normal(size=2)
    rules = [
        k + other,
        k * other,
        10 ** rng.uniform(-2, 0.5) * k,
        k.exp(),
        k.rescaled(lambda X: np.sin(3 * X @ direction)),
        k.normalized(),
    ]
    return rules[rng.integers(len(rules))]


def test_every_composition_by_the_five_rules_passes():
    rng, verdicts, refusals = np.random.default_rng(0), [], set()
    for _ in range(500):
        kernel = random_composition(rng, rng.integers(1, 5))
        X = rng.uniform(-1, 1, (rng.integers(1, 25), 2))
        try:
            verdicts.append(gram_test(kernel(np.vstack([X, X[:2]]))).passes)
        except InputError as error:
            refusals.add(error.key)
    assert all(verdicts)
    assert len(verdicts) > 475
    assert refusals <= {"kernel_overflow"}


@pytest.mark.parametrize(
    "impostor",
    [Distance(), Box(2), kernels.Sigmoid(1, 1), Difference(kernels.RBF(1), kernels.RBF(2))],
    ids=lambda kernel: type(kernel).__name__,
)
def test_every_impostor_yields_a_witness(impostor):
    for seed in range(20):
        K = impostor(np.random.default_rng(seed).uniform(-2, 2, (15, 2)))
        test = gram_test(K)
        assert test.witness @ K @ test.witness == pytest.approx(test.witness_value)
        assert test.witness_value < -1e-3


def test_impostors_on_points_worked_by_hand():
    assert Distance()([[0, 0], [3, 4]]).tolist() == [[0, 5], [5, 0]]
    assert gram_test(Box(1)([[0], [1], [2]])).witness_value == pytest.approx(1 - 2**0.5)
    assert not gram_test(kernels.Sigmoid(1, 0)([[1], [3]])).passes


def test_a_kernel_minus_itself_by_another_route_passes():
    X = np.random.default_rng(0).normal(size=(20, 2))
    assert gram_test(Difference(kernels.RBF(1) * kernels.RBF(2), kernels.RBF(3))(X)).passes


def test_an_impostor_can_pass_on_some_points():
    assert gram_test(kernels.Sigmoid(1, 0)(np.eye(2))).passes
    assert gram_test(Box(1)([[0], [5], [5]])).passes
    assert gram_test(Distance()([[1], [1]])).passes
    assert gram_test(Difference(2 * kernels.RBF(1), kernels.RBF(1))([[0], [1]])).passes


@pytest.mark.parametrize(
    ("call", "key"),
    [
        (lambda: gram_test([[1, 2, 3]]), "gram_not_square"),
        (lambda: gram_test(np.zeros((0, 0))), "gram_not_square"),
        (lambda: gram_test([[np.nan]]), "not_finite"),
        (lambda: gram_test(np.full((3, 3), 1e308)), "kernel_overflow"),
        (lambda: gram_test(np.zeros((2001, 2001))), "gram_size"),
        (lambda: gram_test(np.eye(2)).form([1, 2, 3]), "gram_weights"),
    ],
)
def test_bad_input_is_named(call, key):
    with pytest.raises(InputError) as raised:
        call()
    assert raised.value.key == key
