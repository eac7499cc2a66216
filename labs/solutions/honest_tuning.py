"""Solutions to honest_tuning.ipynb. Each part replaces one exercise's cell."""

import numpy as np

import svmlab
from svmlab.kernels import RBF


# %% Exercise 1
def split(y):
    """The numbers of the training rows, and those of the test rows."""
    return svmlab.stratified_split(y, test_fraction=0.25)


# %% Exercise 2
def scale(X_train, X_test):
    """Both sets in standard units."""
    scaler = svmlab.Standardizer.fit(X_train)
    return scaler.transform(X_train), scaler.transform(X_test)


# %% Exercise 3
def choose(X, y, gammas, Cs):
    """The best γ of the Gaussian kernel, and the best C."""
    kernels = [RBF(gamma) for gamma in gammas]
    table = svmlab.cross_validate(X, y, kernels, Cs, standardize=True, score="balanced_accuracy")
    row, column = np.unravel_index(table.argmax(), table.shape)
    return gammas[row], Cs[column]


# %% Exercise 4
def final_predictions(X_train, y_train, X_test, gamma, C):
    """A label for each test row."""
    training, test = scale(X_train, X_test)
    return svmlab.fit(training, y_train, RBF(gamma), C).predict(test)
