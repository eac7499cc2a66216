"""What release 25c12a9 offered still works. tests/fixtures/released/ was written by that commit."""

import inspect
import json
import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

import numpy as np
import pytest

import svmlab
from svmlab.moved import MOVED

RELEASED = Path(__file__).with_name("fixtures") / "released"
NAMES = json.loads((RELEASED / "names.json").read_text(encoding="utf-8"))
PICKLES = (RELEASED / "pickles-v1.pickle").read_bytes()


def parameters(function):
    """Each one's name, with "*" before it if it is keyword-only and "=" after it if optional."""
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + name + "=" * (each.default is not each.empty)
        for name, each in inspect.signature(function).parameters.items()
    ]


def test_every_released_name_is_there_and_takes_its_arguments():
    for old, new in MOVED.items():
        there = resolve_name(old)
        if inspect.ismodule(there):
            assert set(dir(there)) >= set(dir(resolve_name(new))) - set(dir(inspect)), old
        else:
            assert there is resolve_name(new), old
    for module, names in NAMES.items():
        for name, released in names.items():
            there = resolve_name(f"{module}:{name}")
            if released is not None:
                now, released = parameters(there), released.split()
                kept = zip(now, released, strict=False)
                assert all(a.startswith(b) for a, b in kept), f"{module}:{name}"
                assert len(now) >= len(released), f"{module}:{name}"
                assert all(a.endswith("=") for a in now[len(released) :]), f"{module}:{name}"


def test_import_svmlab_reaches_what_the_manual_names():
    code = """
import svmlab
svmlab.projection.principal_plane, svmlab.cost.measure_fit, svmlab.conics.Conic
svmlab.capacity.relative_margin, svmlab.polygons.convex_hull, svmlab.duality.WalledBowl
svmlab.features.bowl, svmlab.metrics.roc, svmlab.solvers.qp.solve_primal, svmlab.textbook.smo
svmlab.kernels.constant.Constant, svmlab.kernels.impostors.Box, svmlab.gram.gram_test
svmlab.kernel_pca.kernel_pca, svmlab.digits.DigitSet, svmlab.random_features.RandomFeatures
from app.common import *
print(Problem.__name__)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "FigureError\n"


def test_a_misspelt_name_is_still_an_error():
    assert not hasattr(svmlab, "grams")
    with pytest.raises(ModuleNotFoundError):
        __import__("svmlab.grams")


def test_a_pickled_model_of_each_kernel_scores_as_it_did():
    models = pickle.loads(PICKLES)["models"]
    assert len(models) == 23
    for name, stored in models.items():
        model = stored["model"]
        assert model.decision_function(stored["new"]) == pytest.approx(stored["scores"]), name
        assert [model.b, model.margin] == pytest.approx([stored["b"], stored["margin"]]), name
        assert model.predict(stored["new"]).tolist() == stored["labels"].tolist(), name
        assert model.primal_objective >= 0 <= model.slack.min(), name
    warm = models["RBF, unused"]["model"]
    refitted = svmlab.fit(warm.X, warm.y, warm.kernel, warm.C, start=warm)
    assert refitted.alpha == pytest.approx(warm.alpha)


def test_a_pickled_model_has_what_came_later():
    for name, stored in pickle.loads(PICKLES)["models"].items():
        model = stored["model"]
        assert (model.weights, model.feature_names) == (None, None), name
        assert (model.costs == model.C).all(), name
        assert replace(model).b == model.b, name
        assert svmlab.check(model.X, model.y, model.alpha, model.kernel, model.C).optimal, name
        if min((model.y > 0).sum(), (model.y < 0).sum()) > 1:
            p = svmlab.calibrate(model, folds=2).probabilities(stored["new"])
            assert p.sum(axis=1) == pytest.approx(1), name
    assert svmlab.plot(pickle.loads(PICKLES)["models"]["Linear"]["model"]).renderers


def test_the_other_pickled_models_answer_as_they_did():
    for name, (model, method, points, expected) in pickle.loads(PICKLES)["others"].items():
        assert getattr(model, method)(points) == pytest.approx(expected), name


def test_a_pickled_table_opens_whole():
    table = pickle.loads(PICKLES)["table"]
    assert np.column_stack([table.lines, table.X])[:2].tolist() == [[3, 10.5, 200], [5, 11.5, 190]]
    assert (table.feature_names, table.y.tolist()) == (("wing", "mass"), list("aabbb"))
    assert [column.role for column in table.columns] == ["id", "feature", "feature", "label"]
    assert [row.line for row in table.left_out] == [1, 4]
    assert all(note.text("zh") != note for note in table.notes)
