import csv
import io
import itertools
import math
import os
import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmlab
from app.chapters.playground.cv_grid import CS, GAMMAS, CvGrid
from app.chapters.playground.playground import Playground
from app.chapters.playground.training import KERNELS
from app.common import FigureError, Percent, number
from app.common.tasks import File, Tasks
from app.runtime.encoding import encode_frame

UPLOAD = "0" * 32
NASTY = ["<b>x</b>", "=1+1", 'say "hi"\nimport os', "'''\"\"\"{{ 7 }}\\"]


def with_file(content, **state):
    figure = Playground(**{"data": "file", "upload": UPLOAD} | state)
    figure.tasks = Tasks({UPLOAD: File("mine.csv", content)})
    return figure


def table_bytes(names=("a", "b", "kind"), classes=("cat", "dog"), rows=40, **dialect):
    rng, text = np.random.default_rng(0), io.StringIO()
    kinds = np.arange(rows) % len(classes)
    X = (rng.normal(size=(rows, len(names) - 1)) + kinds[:, None]).round(3)
    body = ([*x, classes[kind]] for x, kind in zip(X.tolist(), kinds, strict=True))
    csv.writer(text, **dialect).writerows([names, *body])
    return text.getvalue().encode()


def grid_for(playground, **state):
    grid = CvGrid(**state)
    grid.others, grid.tasks = {"playground": playground}, playground.tasks
    return grid


def accuracies(**state):
    readouts = Playground(**state).frame().readouts
    return readouts["training_accuracy"], readouts["test_accuracy"]


def cells(download):
    return list(csv.reader(io.StringIO(download.content.decode("utf-8-sig"))))


def run_script(download, capsys):
    exec(compile(download.content, download.name, "exec"), {"__name__": "__main__"})
    return [float(x) / 100 for x in re.findall(r"([\d.]+)%", capsys.readouterr().out)]


def test_the_text_on_under_and_overfitting():
    stiff, right, supple = (accuracies(gamma=gamma) for gamma in (0.01, 1, 100))
    assert stiff == pytest.approx((5 / 6, 5 / 6), abs=0.02)
    assert min(right) > 0.92
    assert 0.98 < supple[0] < 1
    assert supple[1] < 0.8
    assert 0.9 < Playground().frame().readouts["area"] < 0.96  # a curve, not a corner


def test_the_text_on_penguins_and_on_unbalanced_data():
    penguins = {"data": "penguins", "positive_class": "1", "negative_class": "0", "up": "3"}
    raw, scaled = (
        Playground(**penguins, C=100, gamma=0.001, standardize=on).frame() for on in (False, True)
    )
    assert raw.readouts["test_accuracy"] == pytest.approx(59 / 65)
    assert scaled.readouts["test_accuracy"] == 1
    assert len(raw.data["boundary"]["xs"]) > 3
    assert len(scaled.data["boundary"]["xs"]) == 1
    readouts = Playground(data="unbalanced", C=0.01).frame().readouts
    assert readouts["test_accuracy"] == pytest.approx(0.9)
    assert [row[1:] for row in readouts["confusion"].rows] == [[0, 6], [0, 54]]


def test_the_grid_equals_scikit_learn_and_its_band_slopes():
    table = CvGrid().table()
    X, y = Playground().sample().training()
    assert len(y) == 140
    folds = PredefinedSplit(svmlab.stratified_folds(y, 5, Playground().seed))
    for row, column in [(0, 0), (4, 2), (2, 8), (8, 4)]:
        model = make_pipeline(StandardScaler(), SVC(C=CS[column], gamma=GAMMAS[row], tol=1e-8))
        assert table[row, column] == pytest.approx(cross_val_score(model, X, y, cv=folds).mean())
    assert table[:, 0].argmax() > table[:, -1].argmax()


@pytest.mark.parametrize("kernel", [name for name in KERNELS if name != "sigmoid"])
@pytest.mark.parametrize("standardize", [True, False])
def test_both_scripts_give_the_playgrounds_accuracies(kernel, standardize, capsys):
    state = {"kernel": kernel, "standardize": standardize, "size": 100, "gamma": 0.5, "depth": 2}
    expected = pytest.approx(accuracies(**state), abs=6e-4)
    assert run_script(Playground(**state).sklearn_script(), capsys) == expected
    assert run_script(Playground(**state).svmlab_script(), capsys) == expected


@pytest.mark.parametrize("nasty", NASTY)
def test_names_stay_text_in_every_export(nasty, capsys):
    figure = with_file(table_bytes((nasty, "b", "kind"), (nasty, "dog")))
    name = figure.sample().feature_names[0]
    assert name.split() == nasty.split()
    for script in (figure.sklearn_script(), figure.svmlab_script()):
        scope = {"__name__": "imported"}
        exec(script.content, scope)
        assert scope["FEATURES"] == [name, "b"]
        assert "os" not in scope
    defused = f"'{name}" if name.startswith("=") else name
    assert cells(figure.save_points())[0] == [defused, "b", "kind"]
    assert not any(cell.startswith("=") for row in cells(figure.save_predictions()) for cell in row)


def test_saved_points_and_the_sample_file_read_back():
    table = svmlab.read_table(Playground().save_points().content)
    np.testing.assert_array_equal(table.X, Playground().sample().X)
    np.testing.assert_array_equal(table.y, Playground().sample().y)
    assert with_file(Playground().sample_file().content).sample().classes[0] == "Adelie"


def test_a_table_saved_another_way_gives_the_same_model():
    names, classes = ("密度", "含糖率", "好瓜"), ("是", "否")
    clean = table_bytes(names, classes).decode()
    european = table_bytes(names, classes, delimiter=";").decode().replace(".", ",")
    forms = [
        european.encode(),
        f"西瓜数据\r\n\r\n{clean}\r\n\r\n".encode(),
        clean.replace(",", " , ").replace("\r\n", "\n").encode(),
        *(clean.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "gbk")),
    ]
    expected = cells(with_file(clean.encode()).save_predictions())
    for form in forms:
        saved = cells(with_file(form).save_predictions())
        assert [row[1:] for row in saved] == [row[1:] for row in expected]


@pytest.mark.parametrize(
    ("content", "key"),
    [
        (b"", "table_empty"),
        (b"%PDF-1.7\n", "table_is_pdf"),
        (b"a,b,label\n", "table_header_only"),
        (table_bytes(classes=("cat",)), "table_one_class"),
        (b"a,b,label\n1.5,2,x\n2.5,1,x\n3.5,7,x\n4.1,4,y\n", "class_too_small_to_split"),
        (b"a,b,label\n1e200,2,x\n2.5,1,x\n3.5,7,y\n4.1,4,y\n", "values_too_large"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_before_the_data_change(content, key):
    with pytest.raises((svmlab.InputError, FigureError)) as refusal:
        with_file(content, data="moons").open_file()
    assert refusal.value.key == key


def test_the_grid_reaches_a_lower_gamma_for_many_features():
    content = table_bytes((*(f"f{n}" for n in range(30)), "kind"), rows=20)
    grid = grid_for(with_file(content, view="all", gamma=100), folds=2)
    assert grid.pick(1, 0.0007) == {"playground.C": 1, "playground.gamma": 0.001}
    assert grid.slide(0, 1, 0.0007)["playground.gamma"] == 0.001
    assert cells(grid.save_table())[1][:2] == ["0.1", "0.001"]
    assert grid.frame().readouts["your_accuracy"] is None  # γ = 100 is off this map


def test_a_kernel_without_gamma_trains_one_row():
    assert grid_for(Playground(kernel="linear", size=20)).frame().readouts["fits"] == 9 * 5


def test_a_class_smaller_than_the_folds_is_named():
    frame = grid_for(with_file(table_bytes(rows=10))).frame()
    assert (frame.error.key, frame.error.values["name"]) == ("too_few", "dog")


def test_many_classes_many_features_and_one_feature():
    content = table_bytes(("a", "b", "c", "kind"), ("p", "q", "r"), rows=60)
    assert len(with_file(content).sample().y) == 40
    rest = with_file(content, positive_class="2", negative_class="rest", view="all")
    assert rest.sample().X.shape == (60, 3)
    assert rest.sample().y.sum() == -20
    assert "projected" in [note.key for note in rest.frame().notes]
    assert with_file(content, features=["1"]).frame().data["boundary"]["xs"]


def test_notes_name_unused_classes_and_a_gamma_for_many_features():
    content = table_bytes((*"abcdefghij", "kind"), ("p", "q", "r"), rows=60)
    notes = {note.key: note.values for note in with_file(content, view="all").frame().notes}
    assert (notes["two_classes"]["classes"], notes["narrow"]["gamma"]) == (3, 0.1)
    advised = with_file(content, view="all", gamma=0.1, negative_class="rest").frame()
    assert not {"two_classes", "narrow"} & {note.key for note in advised.notes}


def test_long_names_are_cut_on_the_page_and_whole_in_downloads():
    long = "long" * 40
    figure = with_file(table_bytes((long, "b", f"{long} kind"), (long, "dog")))
    frame = figure.frame()
    shown = frame.properties, frame.options, frame.readouts
    assert "long" * 9 not in repr(shown)
    assert cells(figure.save_points())[0][0] == long


def test_the_last_feature_cannot_be_unticked():
    with pytest.raises(FigureError, match="last_feature"):
        with_file(table_bytes(), features=[]).choose_features()


def test_a_tap_on_a_point_adds_no_twin():
    assert Playground().tap(*Playground().sample().X[0]) == {}


def test_a_large_file_is_sampled_and_says_so():
    frame = with_file(table_bytes(rows=2500)).frame()
    assert [note.key for note in frame.notes] == ["sampled", "read_only"]
    assert not frame.handles


def test_edits_move_add_and_remove_without_touching_the_split():
    before = Playground().sample()
    figure = Playground(**Playground().move(3, 1.5, -2))
    figure = Playground(**figure.tap(3.2, 3.2))
    figure = Playground(**figure.remove(0))
    after = figure.sample()
    assert after.X[[2, -1]].tolist() == [[1.5, -2], [3.2, 3.2]]
    assert after.is_test.tolist() == [*before.is_test[1:], False]
    assert len(figure.remove(len(after.y) - 1)["edits"]) == 2
    with pytest.raises(FigureError, match="too_many_to_edit"):
        Playground(size=500).tap(3.2, 3.2)


def test_removing_a_class_or_every_point_is_explained():
    negatives = np.flatnonzero(Playground(size=20).sample().y < 0)
    one_class = Playground(size=20, edits=[(0, 0, 0, n) for n in negatives])
    assert one_class.frame().error.key == grid_for(one_class).frame().error.key == "class_missing"
    edits = [(0, 0, 0, n) for n in range(20)]
    assert Playground(size=20, edits=edits).frame().error.key == "no_points_left"


@pytest.mark.parametrize("kernel", KERNELS)
def test_no_corner_of_the_controls_hangs_or_gives_nan(kernel):
    names = ("C", *KERNELS[kernel][1])
    corners = itertools.product(*(Playground.fields()[name].spec["bounds"] for name in names))
    data = [
        {"data": "xor", "size": 20, "noise": 1, "solver": "qp"},
        {"data": "spirals", "size": 50, "noise": 0},
        {"data": "penguins", "view": "all", "standardize": False, "negative_class": "1"},
    ]
    for corner, state in itertools.product(corners, data):
        figure = Playground(kernel=kernel, **state, **dict(zip(names, corner, strict=True)))
        frame = figure.frame()
        encode_frame(frame, figure.labels("zh"))
        assert frame.error or math.isfinite(frame.readouts["area"])


COURSE_FILES = os.environ.get("SVMLAB_COURSE_FILES")


@pytest.mark.skipif(not COURSE_FILES, reason="SVMLAB_COURSE_FILES does not name the course files")
def test_every_course_file_trains():
    for path in sorted(set(Path(COURSE_FILES).iterdir()) - {Path(COURSE_FILES, "manifest.json")}):
        figure = with_file(path.read_bytes(), view="all", gamma=0.1)
        frame = figure.frame()
        assert frame.error is None, path.name
        accuracy = number(Percent(frame.readouts["test_accuracy"]))
        assert accuracy in encode_frame(frame, figure.labels("en"))


def test_no_street_or_roc_curve_is_drawn_from_rounding():
    picks = {"positive_class": "1", "negative_class": "rest", "across": "2", "up": "3"}
    figure = Playground(data="penguins", kernel="linear", **picks)
    judge = make_pipeline(StandardScaler(), SVC(kernel="linear", tol=1e-5))
    assert judge.fit(*figure.sample().training())[-1].coef_ == pytest.approx(0, abs=1e-4)
    frame = figure.frame()
    assert "level" in [note.key for note in frame.notes]
    assert (len(frame.data["boundary_edges"]["xs"]), frame.readouts["area"]) == (0, 0.5)


def test_the_grid_names_no_best_gamma_for_a_kernel_without_one():
    frame = grid_for(Playground(kernel="linear")).frame()
    assert (frame.summary.key, frame.readouts["best_setting"].key) == ("best_C", "any_gamma")
