"""Kernels and their algebra."""

from svmlab.kernels import constant, features, gram, impostors, random_features
from svmlab.kernels.base import Kernel
from svmlab.kernels.formula import Formula
from svmlab.kernels.function import Function
from svmlab.kernels.graphs import Graph, WeisfeilerLehman
from svmlab.kernels.neural import NNGP, NTK, LineNTK
from svmlab.kernels.strings import Substring
from svmlab.kernels.vector import RBF, Laplace, Linear, Polynomial, Sigmoid

__all__ = [
    "NNGP",
    "NTK",
    "RBF",
    "Formula",
    "Function",
    "Graph",
    "Kernel",
    "Laplace",
    "LineNTK",
    "Linear",
    "Polynomial",
    "Sigmoid",
    "Substring",
    "WeisfeilerLehman",
    "constant",
    "features",
    "gram",
    "impostors",
    "random_features",
]
