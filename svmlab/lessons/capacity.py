"""How much freedom a trained machine has used."""

import math

from svmlab.model import Model


def relative_margin(model: Model) -> float:
    """The margin over R = max √K(x, x), the radius of the training points in feature space.

    Unlike the margin, it stays the same when every feature is multiplied by one number.
    """
    radius = math.sqrt(max(0.0, model.kernel.diagonal(model.X).max()))
    return model.margin / radius if radius else math.inf
