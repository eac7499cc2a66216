"""Data as people bring it: frames, sparse matrices, and values that are not quite numbers."""
