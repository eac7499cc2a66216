"""The six core figures. Each chapter's own test checks that their read-outs are right."""

import pytest

MOVES = {
    "classifier/drag-line": lambda figure: figure.drag("ends.0", 1, 6),
    "margin/margin-sliders": lambda figure: figure.slide("angle", "ArrowRight", 3),
    "soft-margin/soft-margin": lambda figure: figure.type("C", 3).drag("points.0", 6, 4),
    "soft-margin/hinge-loss": lambda figure: figure.drag("email", 7, 6).choose("label", "negative"),
    "feature-maps/feature-lift": lambda figure: figure.slide("height", "PageDown", 2),
    "common-kernels/rbf-bumps": lambda figure: figure.slide("gamma", "End"),
}


def shown(figure):
    return [*figure.node.locator(".readouts output").all_inner_texts(), figure.summary]


@pytest.mark.parametrize("key", MOVES)
def test_two_students_stay_apart_until_one_sends_a_link(student, classmate, key):
    mine, theirs = student.embed(*key.split("/")), classmate.embed(*key.split("/"))
    default = shown(theirs)
    MOVES[key](mine)
    assert shown(mine) != default
    assert shown(theirs) == default
    assert shown(theirs.click("reset")) == default  # asks the server again

    classmate.page.goto(mine.copy_link())
    assert shown(theirs.settle()) == shown(mine)
