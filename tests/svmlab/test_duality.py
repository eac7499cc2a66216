import numpy as np
import pytest
from scipy.optimize import minimize

import svmlab
from svmlab.lessons.duality import WalledBowl, dual_objective


@pytest.mark.parametrize("wall", [-1.5, 0.4, 2])
def test_the_multiplier_is_the_rate_at_which_the_wall_raises_the_cost(wall):
    def least(at):
        return minimize(lambda u: u[0] ** 2, [3], bounds=[(at, None)]).fun

    bowl = WalledBowl(wall)
    assert bowl.cost == pytest.approx(least(wall), abs=1e-9)
    rate = (least(wall + 0.01) - least(wall - 0.01)) / 0.02
    assert bowl.multiplier == pytest.approx(rate, abs=1e-6)


@pytest.mark.parametrize("wall", [-1.5, 0, 0.4, 2])
def test_every_push_gives_a_floor_and_the_right_one_reaches_the_cost(wall):
    bowl, pushes = WalledBowl(wall), np.linspace(0, 5, 26)
    floors = bowl.bottom(pushes)[1]
    searched = bowl.lagrangian(np.linspace(-3, 3, 601)[:, None], pushes).min(axis=0)
    assert floors == pytest.approx(searched)
    assert floors.max() == pytest.approx(bowl.cost)
    assert pushes[floors.argmax()] == pytest.approx(bowl.multiplier)


def test_dual_objective_meets_the_primal_at_the_optimum_only():
    X, y = svmlab.datasets.blobs(30, noise=0.8)
    model = svmlab.fit(X, y)
    assert dual_objective(X, y, model.alpha) == pytest.approx(model.primal_objective)
    assert dual_objective(X, y, model.alpha / 2) < model.primal_objective


def test_bad_input_is_refused():
    with pytest.raises(svmlab.InputError):
        WalledBowl(float("nan"))
    with pytest.raises(svmlab.InputError):
        dual_objective([[0], [1]], [1, -1], [1])
