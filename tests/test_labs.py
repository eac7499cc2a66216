"""Runs the notebooks with their solutions, with blanks, and with the slips that students make."""

import re
import sys
from pathlib import Path

import nbformat
import pytest

LABS = Path(__file__).parents[1] / "labs"
NAMES = ["own_smo", "own_kernel", "honest_tuning"]


@pytest.fixture(autouse=True)
def notebook_surroundings(monkeypatch):
    monkeypatch.syspath_prepend(LABS)
    monkeypatch.setattr("bokeh.io.output_notebook", lambda **options: None)
    monkeypatch.setattr("bokeh.io.show", lambda picture: print(picture))
    yield
    for module in [name for name in sys.modules if name.partition(".")[0] == "checks"]:
        del sys.modules[module]


def solutions(name):
    text = (LABS / "solutions" / f"{name}.py").read_text(encoding="utf-8")
    return re.split(r"# %% .*\n", text)[1:]


def run(name, answers):
    """Run the cells in order, with `answers` in the first exercises and the rest left blank."""
    notebook, answers, names = nbformat.read(LABS / f"{name}.ipynb", 4), iter(answers), {}
    nbformat.validate(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            assert not cell.outputs
            exercise = "exercise" in cell.metadata.get("tags", [])
            exec(next(answers, cell.source) if exercise else cell.source, names)


@pytest.mark.parametrize("name", NAMES)
def test_the_solutions_pass_every_check(name, capsys):
    run(name, solutions(name))
    assert capsys.readouterr().out.count("is right.") == len(solutions(name)) == 4


@pytest.mark.parametrize("name", NAMES)
def test_a_blank_stops_the_notebook(name):
    for done, solution in enumerate(solutions(name)):
        function = re.search(r"def (\w+)", solution)[1]
        with pytest.raises(AssertionError, match=f"`{function}` returns nothing"):
            run(name, solutions(name)[:done])


@pytest.mark.parametrize(
    ("name", "right", "wrong", "advice"),
    [
        ("own_smo", "(alpha * y)", "alpha", "with its label"),
        ("own_smo", "np.where(y > 0, C - alpha, alpha)", "C - alpha", "negative point"),
        ("own_smo", "up[i], down[j])", "up[i])", "the room"),
        ("own_smo", "- 2 * K[i, j]", "- K[i, j]", "t should be"),
        ("own_smo", "alpha.copy()", "alpha", "a copy"),
        ("own_smo", "20_000", "5", "KKT"),
        ("own_smo", "(wish[i] + wish[j]) / 2", "wish.mean()", "b should be"),
        ("own_kernel", "np.sqrt(2)", "2", "factor of 2"),
        ("own_kernel", "-1.5", "1.5", "not negative"),
        ("own_kernel", "count * in_z[pair]", "min(count, in_z[pair])", "Multiply"),
        ("own_kernel", "np.sqrt(shared", "(shared", "square root"),
        ("honest_tuning", "0.25", "0.5", "not a quarter"),
        ("honest_tuning", "fit(X_train)", "fit(np.vstack([X_train, X_test]))", "rows alone"),
        ("honest_tuning", '"balanced_accuracy"', '"accuracy"', "`score`"),
        ("honest_tuning", "standardize=True", "standardize=False", "`standardize`"),
        ("honest_tuning", "= scale(X_train, X_test)", "= X_train, X_test", "scale both"),
    ],
)
def test_a_slip_gets_advice(name, right, wrong, advice):
    with pytest.raises(AssertionError, match=advice):
        run(name, [answer.replace(right, wrong) for answer in solutions(name)])
