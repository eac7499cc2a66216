"""The checks that follow the exercises, with one module for each notebook."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

Answer = Callable[..., Any]


class NotYet(AssertionError):
    """An exercise is not solved."""

    def _render_traceback_(self) -> list[str]:
        """What Jupyter shows. A traceback into the check would only give the answer away."""
        return [f"Not yet. {self}"]


def check(test: Callable[[Answer], None]) -> Callable[[Answer], None]:
    """Make `test` report a blank answer, and a right one."""

    @wraps(test)
    def run(answer: Answer) -> None:
        def filled_in(*arguments: Any) -> Any:
            if (result := answer(*arguments)) is None or result is ...:
                raise NotYet(f"`{test.__name__}` returns nothing. Put your code in place of `...`.")
            return result

        test(filled_in)
        print(f"`{test.__name__}` is right.")

    return run


def require(condition: Any, advice: str) -> None:
    if not condition:
        raise NotYet(advice)


def same(got: Any, expected: Any) -> bool:
    return np.shape(got) == np.shape(expected) and np.allclose(got, expected)


def two(result: Any, what: str) -> tuple[Any, Any]:
    require(hasattr(result, "__len__") and len(result) == 2, f"Return two things: {what}.")
    return result[0], result[1]
