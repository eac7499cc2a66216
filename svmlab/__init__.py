"""Support vector machines and kernels, small enough to read.

Start with `svmlab.textbook`, which has the algorithms as the lessons state them.
"""

from svmlab import datasets, kernels, moved, networks, textbook, theory
from svmlab.errors import InputError, NotAKernelError, NotSeparableError
from svmlab.evaluation import metrics
from svmlab.evaluation.cross_validation import cross_validate, leave_one_out
from svmlab.evaluation.optimality import check
from svmlab.evaluation.scaling import Standardizer
from svmlab.evaluation.splits import stratified_folds, stratified_sample, stratified_split
from svmlab.fitting import fit
from svmlab.kernels import features
from svmlab.kernels.gram import gram_test
from svmlab.lessons import capacity, conics, cost, duality, polygons, projection
from svmlab.lines import Line
from svmlab.methods.multiclass import fit_multiclass
from svmlab.methods.perceptron import mistake_bound, perceptron_trace
from svmlab.methods.probabilities import calibrate
from svmlab.methods.regression import fit_svr
from svmlab.methods.ridge import kernel_ridge
from svmlab.model import Model
from svmlab.plotting import plot
from svmlab.solvers.starts import random_start
from svmlab.solvers.trace import smo_trace
from svmlab.tables import read_table

__all__ = [
    "InputError",
    "Line",
    "Model",
    "NotAKernelError",
    "NotSeparableError",
    "Standardizer",
    "calibrate",
    "capacity",
    "check",
    "conics",
    "cost",
    "cross_validate",
    "datasets",
    "duality",
    "features",
    "fit",
    "fit_multiclass",
    "fit_svr",
    "gram_test",
    "kernel_ridge",
    "kernels",
    "leave_one_out",
    "metrics",
    "mistake_bound",
    "networks",
    "perceptron_trace",
    "plot",
    "polygons",
    "projection",
    "random_start",
    "read_table",
    "smo_trace",
    "stratified_folds",
    "stratified_sample",
    "stratified_split",
    "textbook",
    "theory",
]

moved.keep_old_names(__name__)
