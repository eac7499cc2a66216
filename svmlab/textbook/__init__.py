"""The SVM's algorithms exactly as the lessons state them, to be read, copied and changed.

They suit small, well-scaled problems. `svmlab.fit` is the fast, careful solver.
"""

from svmlab.textbook.programs import dual, primal
from svmlab.textbook.smo import smo

__all__ = ["dual", "primal", "smo"]
