"""The browser's stand-in for SciPy, against the real thing."""

import ast
import importlib
import re
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
import scipy.io
import scipy.linalg
import scipy.optimize
import scipy.sparse
import scipy.spatial.distance
import scipy.special
from numpy.testing import assert_allclose, assert_array_equal

from app.export.scipy_stand_in import linalg, optimize, sparse, special
from app.export.scipy_stand_in.linalg import blas, lapack
from app.export.scipy_stand_in.spatial import distance
from svmlab.kernels import Linear, Polynomial
from svmlab.methods import probabilities
from svmlab.solvers import separability
from tests.server import ROOT

STAND_IN = ROOT / "app/export/scipy_stand_in"


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def positive_definite(rng, n, condition=100.0):
    turn = np.linalg.qr(rng.normal(size=(n, n)))[0]
    return (turn * np.geomspace(1, 1 / condition, n)) @ turn.T


def scipy_names(file):
    """Each (module, name) that a file takes from SciPy, with the attributes of imported modules."""
    nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    imported = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            assert not any(alias.name.startswith("scipy") for alias in node.names), file
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("scipy"):
            for alias in node.names:
                imported[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                yield node.module, alias.name
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in imported:
            yield imported[node.value.id], node.attr


def test_every_name_that_the_source_takes_from_scipy_is_there():
    files = [file for folder in ("svmlab", "app") for file in (ROOT / folder).rglob("*.py")]
    names = {
        (module, name)
        for file in files
        if not file.is_relative_to(ROOT / "app/server")
        for module, name in scipy_names(file)
        if (file, module) != (ROOT / "svmlab/tables/matlab.py", "scipy.io")  # it says so instead
    }
    assert {("scipy.linalg.blas", "daxpy"), ("scipy.linalg.lapack", "dpocon")} <= names
    for module, name in names:
        ours = importlib.import_module(module.replace("scipy", "app.export.scipy_stand_in"))
        assert hasattr(ours, name), f"{module}.{name}"


def test_the_library_runs_with_it_installed_as_scipy_and_refuses_matlab_files(tmp_path):
    scipy.io.savemat(tmp_path / "data.mat", {"X": np.eye(4), "y": [1, 1, 0, 0]})
    (tmp_path / "scipy").symlink_to(STAND_IN)
    script = f"""
import sys
sys.path.insert(0, {str(tmp_path)!r})
import svmlab
print(svmlab.fit([[0, 0], [0, 1], [4, 0]], [-1, -1, 1], C=float("inf")).w.round(6) + 0)
print(svmlab.read_table(b"x,y\\n1,a\\n2,b\\n3,a\\n").X.shape)
svmlab.read_table({str(tmp_path / "data.mat")!r})
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout == "[0.5 0. ]\n(3, 1)\n", run.stderr
    assert re.search(r"InputError: MATLAB files need the course’s server.* CSV", run.stderr)


@pytest.mark.parametrize("metric", ["euclidean", "sqeuclidean"])
@pytest.mark.parametrize(
    ("n", "m", "d"), [(1, 50, 2), (900, 70, 2), (40, 90, 64), (3, 1, 784), (0, 4, 2), (2, 3, 0)]
)
def test_cdist_keeps_its_digits_for_close_points_far_away(rng, n, m, d, metric):
    X, Z = 1e8 + rng.normal(0, 1e-6, (n, d)), 1e8 + rng.normal(0, 1e-6, (m, d))
    ours = distance.cdist(X, Z, metric)
    assert_allclose(ours, scipy.spatial.distance.cdist(X, Z, metric), rtol=1e-14, strict=True)
    assert ours.flags.c_contiguous


def test_distances_of_whole_numbers_twins_and_giants():
    X = [[0, 0], [3, 4], [3, 4], [10**18, 1]]
    assert_array_equal(distance.pdist(X), scipy.spatial.distance.pdist(X))
    assert distance.pdist([[1, 2]]).shape == (0,)
    assert distance.cdist([[1e308]], [[-1e308], [0]]).tolist() == [[np.inf, np.inf]]
    with pytest.raises(ValueError, match="columns"):
        distance.cdist(np.ones((2, 1)), np.ones((2, 3)))


def test_cdist_needs_little_more_memory_than_its_result(rng):
    X = rng.normal(size=(600, 30))
    tracemalloc.start()
    size = distance.cdist(X, X).nbytes
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.6 * size


def test_daxpy_and_dger_work_in_place(rng):
    x, y, z = rng.normal(size=7), rng.normal(size=7), rng.normal(size=6)
    expected = scipy.linalg.blas.daxpy(x, y.copy(), 7, -0.3)
    assert blas.daxpy(x, y, 7, -0.3) is y
    assert_allclose(y, expected, atol=1e-15)

    a = np.asfortranarray(rng.normal(size=(7, 6)))
    expected = scipy.linalg.blas.dger(0.7, x, z, a=a, overwrite_a=0)
    assert_allclose(blas.dger(0.7, x, z, a=a, overwrite_a=0), expected, atol=1e-15)
    assert blas.dger(0.7, x, z, a=a, overwrite_a=1) is a
    assert_allclose(a, expected, atol=1e-15)


@pytest.mark.parametrize("n", [1, 2, 31, 32, 33, 150])
def test_the_cholesky_factor_its_inverse_and_its_solutions(rng, n):
    real = scipy.linalg.lapack
    a = np.triu(positive_definite(rng, n)) + np.tri(n, k=-1)  # the lower triangle is not read
    before, factor = a.copy(), real.dpotrf(a)[0]
    pairs = [(lapack.dpotrf(a), factor), (lapack.dtrtri(factor), real.dtrtri(factor)[0])]
    for b in rng.normal(size=n), rng.normal(size=(n, 3)):
        pairs.append((lapack.dpotrs(factor, b), real.dpotrs(factor, b)[0]))
    for (ours, failed), expected in pairs:
        assert not failed
        assert_allclose(ours, expected, atol=1e-11, strict=True)
    assert_array_equal(a, before)  # Newton's step tries again with a larger ridge


@pytest.mark.parametrize("a", [[[1.0, 2], [2, 1]], [[1.0, 1], [1, 1]], [[0.0]]])
def test_cholesky_reports_a_matrix_that_is_not_positive_definite(a):
    assert scipy.linalg.lapack.dpotrf(a)[1]
    assert lapack.dpotrf(np.array(a))[1]


@pytest.mark.parametrize("n", [1, 5, 80])
@pytest.mark.parametrize("condition", [10, 1e9, 1e13])
def test_the_condition_number(rng, n, condition):
    real, a = scipy.linalg.lapack, positive_definite(rng, n, condition)
    factor, norm = real.dpotrf(a)[0], real.dlange("1", a)
    assert_allclose(lapack.dpocon(factor, norm), real.dpocon(factor, norm), rtol=1e-6)


@pytest.mark.parametrize("norm", ["1", "F"])
@pytest.mark.parametrize("scale", [0, 1, 1e200])
def test_norms(rng, norm, scale):
    a = scale * rng.normal(size=(6, 6))
    assert_allclose(lapack.dlange(norm, a), scipy.linalg.lapack.dlange(norm, a), rtol=1e-14)


def test_general_systems(rng):
    a, b = rng.normal(size=(9, 9)), rng.normal(size=(9, 2))
    expected = scipy.linalg.lu_solve(scipy.linalg.lu_factor(a), b)
    factors = linalg.lu_factor(a, overwrite_a=True, check_finite=False)
    for _ in range(2):
        assert_allclose(linalg.lu_solve(factors, b, check_finite=False), expected, atol=1e-12)


@pytest.mark.parametrize("rank", [0, 1, 3])
def test_bases_span_the_same_spaces(rng, rank):
    A = rng.normal(size=(7, rank)) @ rng.normal(size=(rank, 5))
    blurred = A * (1 + 1e-11 * rng.normal(size=A.shape))
    for name, arguments in ("orth", [A]), ("orth", [blurred, 1e-9]), ("null_space", [A]):
        ours, real = (getattr(module, name)(*arguments) for module in (linalg, scipy.linalg))
        assert ours.shape == real.shape
        assert_allclose(ours @ ours.T, real @ real.T, atol=1e-12)


def test_special_functions():
    x = np.array([-np.inf, -1000, -700, -30, -1e-9, 0, 2, 40, 1000, np.inf])
    assert_allclose(special.expit(x), scipy.special.expit(x), rtol=1e-14)
    for exponent in 1.000001, 1.5, 2, 7, 100:
        for q in 2, 13, 201:
            assert_allclose(special.zeta(exponent, q), scipy.special.zeta(exponent, q), rtol=1e-13)
    for z in 0, 0.1, 4, 30:
        orders = np.arange(51)
        assert_allclose(special.iv(orders, z), scipy.special.iv(orders, z), rtol=1e-12)


@pytest.mark.parametrize(("n", "m", "parts"), [(1, 30, 50), (20, 25, 8), (3, 2, 0), (0, 2, 4)])
def test_sparse_products(rng, n, m, parts):
    def random(rows):
        columns = [rng.permutation(parts)[: rng.integers(parts + 1)] for _ in range(rows)]
        indices = [int(column) for row in columns for column in row]
        counts = rng.integers(1, 10**6, len(indices)).tolist()
        return (counts, indices, np.cumsum([0, *map(len, columns)])), (rows, parts)

    left, right = random(n), random(m)
    ours, real = (
        (kind(*left, dtype=float) @ kind(*right, dtype=float).T.tocsr()).toarray()
        for kind in (sparse.csr_array, scipy.sparse.csr_array)
    )
    assert_array_equal(ours, real, strict=True)
    assert sparse.issparse(sparse.csr_array(*left, dtype=float))
    assert not sparse.issparse(ours)


def test_non_negative_least_squares(rng):
    for _ in range(100):
        A = rng.normal(size=rng.integers(1, 20, 2))
        b = rng.normal(size=len(A))
        x, residual = optimize.nnls(A, b, maxiter=200)
        assert x.min() >= 0
        assert_allclose(residual, scipy.optimize.nnls(A, b)[1], atol=1e-12)
        assert_allclose(residual, np.linalg.norm(A @ x - b), atol=1e-10)
    with pytest.raises(RuntimeError, match="iterations"):
        optimize.nnls(np.eye(5), np.ones(5), maxiter=2)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2), Polynomial(4)], ids=repr)
def test_the_same_points_are_separable(rng, monkeypatch, kernel):
    """Points on a grid are often twins or in line, so that their hulls just touch."""
    sets = [rng.integers(-2, 3, (n, 2)) / 10 for n in rng.integers(3, 16, 150)]
    cases = [(X, np.resize([1.0, -1.0], len(X))) for X in sets]
    for gap in 1e-3, 1e-11, 0, -1e-11:
        cases.append((np.array([[0, 0], [1, 0], [0.3, gap], [0.5, 1]]), np.array([1.0, 1, -1, -1])))
    expected = [separability.separable(kernel, *case) for case in cases]
    monkeypatch.setattr(separability, "nnls", optimize.nnls)
    assert [separability.separable(kernel, *case) for case in cases] == expected
    assert set(expected) == {True, False}


@pytest.mark.parametrize("top", [1.0, 3.0, np.inf])
def test_linear_programs(rng, top):
    for n in rng.integers(4, 60, 40):
        columns = rng.integers(-2, 3, (n, rng.integers(1, n // 2)))
        A = scipy.linalg.orth(np.column_stack([columns, np.ones(n)])).T
        inside = rng.choice([0, 0, 1, 0.3], n)  # often a corner, where many bounds meet
        problem = {"c": rng.normal(size=n), "A_eq": A, "b_eq": A @ inside, "bounds": (0, top)}
        ours = optimize.linprog(**problem)
        assert ours.success
        assert_allclose(ours.x, scipy.optimize.linprog(**problem).x, atol=1e-8)


@pytest.mark.parametrize(("row", "top"), [([1.0, 1.0], 1), ([1.0, -1.0], np.inf)])
def test_infeasible_and_unbounded_programs_fail(row, top):
    problem = {"A_eq": np.array([row]), "b_eq": np.array([3.0]), "bounds": (0, top)}
    assert not scipy.optimize.linprog([-1, -2], **problem).success
    assert not optimize.linprog(np.array([-1.0, -2.0]), **problem).success


@pytest.mark.parametrize("n", [2, 30, 3000])
@pytest.mark.parametrize(("gap", "spread"), [(0, 0), (0, 1), (1, 1), (50, 1), (1e-9, 1e-9)])
def test_platt_curves(rng, monkeypatch, n, gap, spread):
    y = np.resize([1, -1, -1], n)
    scores = gap * y + spread * rng.standard_t(2, n)
    expected = probabilities.platt_curve(y, scores)(scores)
    monkeypatch.setattr(probabilities, "minimize", optimize.minimize)
    assert_allclose(probabilities.platt_curve(y, scores)(scores), expected, atol=1e-6)


ONES = np.ones((2, 2))


@pytest.mark.parametrize(
    "call",
    [
        lambda: distance.cdist(ONES, ONES, "cityblock"),
        lambda: blas.daxpy(ONES[0], ONES[1], 1, 1.0),
        lambda: lapack.dlange("I", ONES),
        lambda: lapack.dpotrf(ONES, True),
        lambda: special.zeta(0.5, 1),
        lambda: special.iv(1, 100),
        lambda: sparse.csr_array(ONES, (2, 2), float),
        lambda: optimize.minimize(sum, ONES[0], jac=False, options={"gtol": 1}),
        lambda: optimize.linprog(ONES[0], A_eq=np.eye(2), b_eq=ONES[0], bounds=(-1, 1)),
        lambda: optimize.linprog(ONES[0], A_eq=ONES, b_eq=ONES[0], bounds=(0, 1)),
    ],
)
def test_other_arguments_are_refused(call):
    with pytest.raises((NotImplementedError, TypeError), match=r"stand-in|positional"):
        call()
