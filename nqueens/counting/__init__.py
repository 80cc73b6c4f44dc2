"""Counting and numbering the solutions, on threads or a cluster, with stored checkpoints."""
