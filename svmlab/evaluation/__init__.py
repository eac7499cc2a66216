"""Judging a model fairly: splits, scaling, cross-validation and metrics."""
