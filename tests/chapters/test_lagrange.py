import pytest

from app.chapters.lagrange.multiplier import Multiplier


@pytest.mark.parametrize(
    ("wall", "push", "story"), [(-1, 0, "apart"), (0, 0, "touching"), (1, 2, "pressing")]
)
def test_the_wall_pushes_only_when_the_ball_leans_on_it(wall, push, story):
    frame = Multiplier(wall=wall).frame()
    assert frame.readouts["multiplier"] == push
    assert len(frame.data["arrow"]["xs"]) == (push > 0)
    assert frame.summary.values["wall"].key == story


def test_only_the_walls_own_push_lifts_the_floor_to_the_ball():
    weak, right, strong = (Multiplier(push=push).frame() for push in (1, 2, 3))
    assert [frame.readouts["floor"] for frame in (weak, right, strong)] == [0.75, 1, 0.75]
    assert right.data["bottom"] == right.data["ball"]


@pytest.mark.parametrize(("wall", "push"), [(-2, 0), (-2, 0.05), (1, 1.95), (1, 2), (1.15, 2.3)])
def test_the_floor_is_said_to_reach_the_ball_only_when_it_does(wall, push):
    frame = Multiplier(wall=wall, push=push).frame()
    reached = wall * push - push**2 / 4 == pytest.approx(max(wall, 0) ** 2)
    assert frame.summary.values["yours"].key == ("matched" if reached else "close")


def test_a_floor_out_of_sight_gets_a_note():
    assert Multiplier(wall=-2, push=2).frame().notes[0].values == {"floor": -5}
    assert Multiplier().frame().notes == []
