"""f(x) = Σ a max(0, wx + b) / √m on the line, beside its tangent kernel."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from svmlab.arrays import Floats, Indices, as_floats, as_whole
from svmlab.errors import InputError
from svmlab.kernels.neural import LineNTK
from svmlab.methods.ridge import solve_ridge
from svmlab.networks.linearised import descent_coefficients
from svmlab.networks.relu import Network
from svmlab.theory.checks import as_between, as_list, stream
from svmlab.theory.experiment import sample_sizes

EXAMPLE_X = (-1.5, -0.6, 0.0, 0.6, 1.5)
EXAMPLE_Y = (0.5, -0.6, 0.1, 0.8, -0.4)
GRID = np.linspace(-3, 3, 121)
"""It reaches well past the example's points, because all fits look alike between them."""
GRID.flags.writeable = False
MAX_POINTS, MAX_STEPS, MAX_COORDINATE, MAX_RATE = 50, 20_000, 1000, 1000
USUAL_RATE = 0.09
FITTED = 1e-3
"""The mean squared error below which points count as fitted."""
SHOWN_UNITS = 30

Outcome = Literal["fitted", "conflicting", "unfinished", "stuck", "diverged"]


@dataclass(frozen=True, eq=False)
class TangentView:
    """Curves over `grid` for an untrained network and one input z."""

    grid: Floats
    output: Floats
    units: Floats
    """a max(0, wx + b) for the first few units, one a row, before division by √m."""
    active: tuple[bool, ...]
    """Whether each of those units is switched on at z. Only those learn from z."""
    own: Floats
    """This network's kernel K(x, z)."""
    limit: Floats
    """The kernel at infinite width."""
    step_effect: Floats
    """What one real step on a target of f(z) + 1 adds to f(x), over the step's rate."""

    @property
    def limit_gap(self) -> float:
        """The distance from the network's kernel to the limit, relative to the limit."""
        return float(rms(self.own - self.limit) / rms(self.limit))

    @property
    def step_gap(self) -> float:
        """The distance from the network's kernel to the real step, on the same scale."""
        return float(rms(self.own - self.step_effect) / rms(self.limit))


def tangent_view(z: float, width: int, seed: int = 0, rate: float = USUAL_RATE) -> TangentView:
    """The kernel as a statement about training: a step at z moves f(x) by rate × K(x, z)."""
    point = np.array([as_between(z, "z", -MAX_COORDINATE, MAX_COORDINATE)])
    rate = as_between(rate, "rate", 1e-9, MAX_RATE)
    network, grid, Z = line_network(width, seed), with_bias(GRID), with_bias(point)
    stepped, _ = network.step(Z, network(Z) + 1, rate)
    output = network(grid)
    few = Network(network.w[:, :SHOWN_UNITS], network.a[:SHOWN_UNITS], 1)
    return TangentView(
        grid=GRID,
        output=output,
        units=(few.activations(grid) * few.a).T,
        active=tuple((few.activations(Z)[0] > 0).tolist()),
        own=network.kernel(grid, Z)[:, 0],
        limit=limit_kernel(GRID, point)[:, 0],
        step_effect=(stepped(grid) - output) / rate,
    )


@dataclass(frozen=True, eq=False)
class Training:
    """Snapshots of training. Arrays have one row a snapshot, and curves run over `grid`."""

    grid: Floats
    steps: Indices
    """The step of each snapshot, from 0. A diverged run ends at its last sound step."""
    network: Floats
    limit: Floats
    """The prediction of the infinite-width kernel, from the same starting function."""
    own: Floats
    """The prediction of this network's own kernel, frozen at the start."""
    loss: Floats
    """The network's mean squared error on the training points."""
    limit_loss: Floats
    movement: Floats
    """The root mean square change of a parameter since the start."""
    drift: Floats
    """The relative change of the network's own Gram matrix since the start."""
    start_gap: float
    """The relative distance from the starting Gram matrix to the limit's."""
    eigenvalues: Floats
    """Of the limit's Gram matrix, smallest first. A step removes rate × eigenvalue of a mode."""
    rate: float
    stable_rate: float
    """Above this rate the infinite-width kernel diverges too."""
    outcome: Outcome

    @property
    def limit_gap(self) -> Floats:
        """The root mean square distance from the network to `limit`."""
        return rms(self.network - self.limit)

    @property
    def own_gap(self) -> Floats:
        return rms(self.network - self.own)


def train_line(
    width: int,
    x: ArrayLike = EXAMPLE_X,
    y: ArrayLike = EXAMPLE_Y,
    seed: int = 0,
    steps: int = 1000,
    rate: float | None = None,
    snapshots: int = 40,
) -> Training:
    """Train by gradient descent, keeping up to `snapshots` steps, spread logarithmically.

    The default rate is 0.09, or less if the points need that to stay stable.
    """
    inputs, targets = _as_points(x, y)
    steps = as_whole(steps, "steps", 1, MAX_STEPS)
    wanted = {0, *sample_sizes(1, steps, as_whole(snapshots, "snapshots", 2, 200) - 1), steps}
    start, X, grid = line_network(width, seed), with_bias(inputs), with_bias(GRID)
    own_gram, limit_gram = start.kernel(X, X), limit_kernel(inputs, inputs)
    eigenvalues = np.linalg.eigvalsh(limit_gram).astype(float)
    eigenvalues[eigenvalues < 1e-12 * eigenvalues[-1]] = 0  # only rounding
    stable_rate = 2 / float(eigenvalues[-1])
    if rate is None:
        rate = min(USUAL_RATE, 0.3 * stable_rate)
    else:
        rate = as_between(rate, "rate", 0, MAX_RATE)

    kept = {}
    for step, network in enumerate(start.descend(X, targets, rate, steps)):
        if step in wanted:
            kept[step] = network
    kept[step] = network

    times, misfit = np.array(list(kept)), targets - start(X)
    by_own = descent_coefficients(own_gram, misfit, rate, times)
    by_limit = descent_coefficients(limit_gram, misfit, rate, times)
    curves = np.array([each(grid) for each in kept.values()])
    grams = np.array([each.kernel(X, X) for each in kept.values()])
    return Training(
        grid=GRID,
        steps=times,
        network=curves,
        limit=curves[0] + by_limit @ limit_kernel(inputs, GRID),
        own=curves[0] + by_own @ start.kernel(grid, X).T,
        loss=np.array([np.mean((each(X) - targets) ** 2) for each in kept.values()]),
        limit_loss=rms(by_limit @ limit_gram - misfit) ** 2,
        movement=np.array([rms(each.parameters - start.parameters) for each in kept.values()]),
        drift=np.linalg.norm(grams - own_gram, axis=(1, 2)) / (np.linalg.norm(own_gram) or 1),
        start_gap=float(np.linalg.norm(own_gram - limit_gram) / np.linalg.norm(limit_gram)),
        eigenvalues=eigenvalues,
        rate=rate,
        stable_rate=stable_rate,
        outcome="diverged" if step < steps else _outcome(network, inputs, targets),
    )


def _outcome(network: Network, x: Floats, y: Floats) -> Outcome:
    X = with_bias(x)
    residual = y - network(X)
    # No function can do better at coinciding points than the mean of their targets.
    same = x[:, None] == x
    floor = np.mean((y - same @ y / same.sum(axis=1)) ** 2)
    if np.mean(residual**2) < floor + FITTED:
        return "fitted" if floor < FITTED else "conflicting"
    # Further steps can remove only the part of the residual that the present kernel sees.
    gram = network.kernel(X, X)
    unseen = residual - gram @ solve_ridge(gram, residual, 0)
    return "stuck" if np.mean(unseen**2) > floor + FITTED else "unfinished"


def _as_points(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    if not 1 <= (count := as_floats(x, "x").size) <= MAX_POINTS:
        raise InputError("point_count", got=count, high=MAX_POINTS)
    inputs, targets = as_list(x, "x"), as_list(y, "y", count)
    for name, values in ("x", inputs), ("y", targets):
        as_between(np.abs(values).max(), name, -MAX_COORDINATE, MAX_COORDINATE)
    return inputs, targets


def line_network(width: int, seed: int) -> Network:
    return Network.random(2, width, stream(seed))


def with_bias(x: Floats) -> Floats:
    return np.column_stack([x, np.ones_like(x)])


def limit_kernel(x: Floats, z: Floats) -> Floats:
    return LineNTK()(x[:, None], z[:, None])


def rms(values: Floats) -> Floats:
    return np.sqrt(np.mean(values**2, axis=-1))
