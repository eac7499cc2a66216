import numpy as np

from app.common import Box, shading

BOX = Box((-1, 3), (0, 2))


def scores(xs, ys):
    return np.sin(xs) - ys[:, None] ** 2 / 2


def test_scores_on_an_uneven_grid_come_out_on_an_even_one():
    xs, ys = BOX.grid(100)
    axes = np.union1d(xs, np.linspace(0, 0.2, 40)), np.union1d(ys, [1.234])
    [image] = shading.columns(BOX, scores(*axes), axes, False, has_scale=True)["image"]
    assert np.abs(image - shading.STEPS * scores(*BOX.grid(shading.SIDE))).max() < 0.6


def test_huge_missing_and_zero_scores_stay_within_a_byte():
    grid = np.full((9, 9), 1e30)
    grid[:, :3], grid[0, 0] = -1e30, np.nan
    [image] = shading.columns(BOX, grid, (), False, has_scale=True)["image"]
    assert (image[0, 0], image[-1, 0], image[-1, -1]) == (0, -127, 127)
    assert not shading.columns(BOX, np.zeros((9, 9)), (), False, has_scale=False)["image"][0].any()
