"""Why a message got its score: the part that each of its substrings played."""

from collections import Counter

from svmlab.errors import InputError
from svmlab.kernels.base import Multiple, Normalized, Rescaled
from svmlab.kernels.strings import Substring
from svmlab.model import Model


def substring_scores(model: Model, message: str) -> dict[str, float]:
    """Each substring's part of the score, largest in size first. With b they add up to f(message).

    Substrings that no support vector contains play no part, and are left out.
    """
    substrings = model.kernel
    while isinstance(substrings, Multiple | Normalized | Rescaled):
        substrings = substrings.kernel
    if not isinstance(substrings, Substring):
        raise InputError("score_not_by_substring")

    # Each support vector's term α y K(x, message) is shared equally among the matches behind it.
    vectors = model.X[model.support]
    terms = (model.alpha * model.y)[model.support] * model.kernel([message], vectors)[0]
    own, scores = substrings.counts(message), dict[str, float]()
    for vector, term in zip(vectors, terms, strict=True):
        matches = Counter({part: n * own[part] for part, n in substrings.counts(vector).items()})
        total = matches.total()
        for part, count in (+matches).items():
            scores[part] = scores.get(part, 0.0) + float(term) * count / total
    return dict(sorted(scores.items(), key=lambda pair: -abs(pair[1])))
