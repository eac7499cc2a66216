"""solutions/ has a state that solves each challenge, and near_misses/ those that must not."""

import tomllib
from pathlib import Path

import pytest

from tests.chapters.test_every_figure import FIGURES, check_frame

CHALLENGES = [f"{key}/{name}" for key, figure in FIGURES.items() for name in figure.challenges()]


def stored(folder, key):
    chapter, slug, name = key.split("/")
    file = Path(__file__).with_name(folder) / f"{chapter}.toml"
    text = file.read_text(encoding="utf-8") if file.exists() else ""
    return tomllib.loads(text).get(slug, {}).get(name, [])


def frame_of(key, state):
    kind = FIGURES[key.rpartition("/")[0]]
    others = {other.slug(): other(**state.pop(other.slug(), {})) for other in kind.reads}
    figure = kind(**state)
    figure.others = others
    check_frame(kind, frame := figure.frame())
    return frame


@pytest.mark.parametrize("key", CHALLENGES)
def test_a_known_state_solves_the_challenge_and_its_near_misses_do_not(key):
    name = key.rpartition("/")[2]
    assert (solution := stored("solutions", key)), "Add a state to tests/chapters/solutions/."
    assert name in frame_of(key, solution).solved
    for state in stored("near_misses", key):
        reason = state.pop("miss", None)
        frame = frame_of(key, dict(state))
        assert name not in frame.solved, state
        assert getattr(frame.misses.get(name), "key", None) == reason, state


def test_every_challenge_has_two_near_misses():
    assert [key for key in CHALLENGES if len(stored("near_misses", key)) < 2] == []
