import math
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import pairwise

import svmlab
from svmlab import InputError, NotAKernelError, datasets, fit
from svmlab.kernels import RBF, Formula, Function, Laplace, Linear, Polynomial, Sigmoid
from svmlab.methods.kernel_pca import kernel_pca

X, Z = np.random.default_rng(0).uniform(0.1, 2, (2, 5, 3))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(1 + dot(x, z))^2", Polynomial(2)),
        ("exp(-0.5 * norm(x - z)**2)", RBF(0.5)),
        ("exp（−norm(x−z)）", Laplace()),
        ("tanh(dot(x/2, z) - 1e0)", Sigmoid(0.5, -1)),
        ("exp(-sum(abs(x - z)) / 3)", pairwise.laplacian_kernel),
        ("dot(x, z) / norm(x) / norm(z)", pairwise.cosine_similarity),
        ("exp(-sum((x - z)^2 / (x + z)))", pairwise.chi2_kernel),
        ("-2^2 + 2^3^2 - 8/4/2 + 2^-1 * cos(pi)", lambda A, B: np.full((5, 4), 506.5)),
    ],
)
def test_formulas_give_known_kernels(text, expected):
    kernel = pickle.loads(pickle.dumps(Formula(text)))
    assert_allclose(kernel(X, Z[:4]), expected(X, Z[:4]))
    assert {kernel} == {Formula(text)}


@pytest.mark.parametrize(
    ("text", "key", "position"),
    [
        ("x.__class__", "expression_attribute", 2),
        ("dot(x, z).real", "expression_attribute", 10),
        ("dot(x, y)", "expression_unknown", 8),
        ("__import__('os')", "expression_unknown", 1),
        ("9^9^9", "formula_power", 2),
        ("dot(x, z)**9**9**9", "formula_power", 13),
        ("(9^99)^99", "expression_not_finite", 7),
        ("1 + 1/0", "expression_not_finite", 6),
        ("1e999", "expression_not_finite", 1),
        ("1" + "+1" * 250, "expression_too_long", 501),
        ("(" * 99, "expression_too_deep", 32),
        ("-" * 99 + "1", "expression_too_deep", 32),
        ("", "expression_unfinished", 1),
        ("exp(dot(x, z)", "expression_unfinished", 14),
        ("2 dot(x, z)", "expression_unexpected", 3),
        ("x[0]", "expression_unexpected", 2),
        ("dot(x)", "expression_arguments", 1),
        ("x * z", "formula_gives_vector", 3),
        ("1 + norm(2)", "formula_needs_vector", 5),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_says_where(text, key, position):
    with pytest.raises(InputError, match=f"character {position}:") as caught:
        Formula(text)
    assert caught.value.key == key


def test_a_value_that_is_undefined_on_the_points_says_where():
    with pytest.raises(InputError, match=r"character 5:.*undefined"):
        Formula("1 + log(norm(x - z))")(X)


def random_text(rng, depth):
    if depth == 0:
        return rng.choice(["dot(x, z)", "norm(x - z)", "sum(x * z)", "2.0", ".5", "pi"])
    a, b = random_text(rng, depth - 1), random_text(rng, rng.integers(depth))
    shapes = [f"{a} {sign} {b}" for sign in "+-*/^"] + [f"-{a}", f"({a})", f"tanh({a})"]
    return rng.choice([*shapes, f"max({a}, {b})"])


def test_random_formulas_mean_what_they_mean_in_python():
    rng, compared = np.random.default_rng(0), 0
    names = {"dot": np.dot, "norm": np.linalg.norm, "tanh": math.tanh, "pi": math.pi}
    for _ in range(400):
        text = str(random_text(rng, 4))
        try:
            value = Formula(text)(X[:1], Z[:1]).item()
        except InputError:
            continue
        expected = eval(text.replace("^", "**"), names | {"x": X[0], "z": Z[0]})
        assert value == pytest.approx(expected, rel=1e-6, abs=1e-9), text
        compared += 1
    assert compared > 350


def test_damaged_formulas_give_numbers_or_a_place():
    rng, outcomes = np.random.default_rng(1), set()
    pieces = [*"xz()^*-.,9e[]{}'\"\\ \n\0²٣é:=_", "**", "lambda", "dot(", "9^9", "1e308", "\ud800"]
    for _ in range(3000):
        text = str(random_text(rng, 2))
        for _ in range(rng.integers(1, 3)):
            at = rng.integers(len(text) + 1)
            text = text[:at] + pieces[rng.integers(len(pieces))] + text[at + rng.integers(3) :]
        try:
            K = Formula(text)(X, Z[:2])
        except InputError as error:
            outcomes.add((error.key, 1 <= error.values["position"] <= len(text) + 1))
        else:
            outcomes.add(("numbers", K.shape == (5, 2) and np.isfinite(K).all()))
    assert all(sound for _, sound in outcomes)
    assert len(outcomes) >= 8


@pytest.mark.parametrize("dim", [1, 2, 3, 4])
@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda x, z: x @ z, Linear()),
        (lambda x, z: x @ z.T, Linear()),
        (lambda x, z: math.exp(-np.sum((x - z) ** 2)), RBF()),
        (lambda A, B: pairwise.rbf_kernel(A, B, gamma=1), RBF()),
        (lambda x, z: x @ z.T / np.linalg.norm(x) / np.linalg.norm(z), Linear().normalized()),
    ],
)
def test_a_function_can_take_pairs_or_sets(function, expected, dim):
    points = np.random.default_rng(0).normal(size=(4, dim))
    for count in range(1, 5):
        assert_allclose(
            Function(function)(points[:count], points), expected(points[:count], points)
        )


def test_a_function_serves_wherever_a_kernel_does():
    points, y = datasets.moons(20, 0.4)
    for use in (
        lambda k: fit(points, y, k).decision_function(points),
        lambda k: fit(points, y, RBF() + k, solver="qp").alpha,
        lambda k: fit(points, y, RBF() * k).alpha,
        lambda k: svmlab.fit_svr(points, y, k).predict(points),
        lambda k: svmlab.kernel_ridge(points, y, k, 1).predict(points),
        lambda k: kernel_pca(points, k).transform(points),
        lambda k: svmlab.cross_validate(points, y, [k], [1]),
    ):
        assert_allclose(use(lambda x, z: (1 + x @ z) ** 2), use(Polynomial(2)), atol=1e-6)


@pytest.mark.parametrize("kind", [str, set, list])
def test_a_function_can_compare_any_objects(kind):
    words = [kind(word) for word in ("win", "wine", "cat", "cast")]
    model = fit(words, [1, 1, 0, 0], lambda x, z: len(set(x) & set(z)))
    assert model.predict([kind("twin"), kind("scat")]).tolist() == [1, 0]


@pytest.mark.parametrize(
    ("kernel", "words"),
    [
        (RBF, "A kernel such as"),
        (lambda x: 1, "TypeError"),
        (lambda x, z: x * z, "one number for two points"),
        (lambda x, z: math.nan, "missing or infinite"),
    ],
)
def test_a_bad_function_is_named(kernel, words):
    with pytest.raises(InputError, match=words):
        fit(X, [0, 0, 1, 1, 1], kernel)


def test_a_lopsided_formula_is_refused():
    with pytest.raises(NotAKernelError, match="differs"):
        fit(X, [0, 0, 1, 1, 1], Formula("dot(x, x + z)"))
