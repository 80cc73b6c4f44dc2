"""Searches as traces of steps, for the lesson.

A *method* is a way to solve the puzzle, with a listing. Its *trace* for one n gives any *step*
at once. The traces of the backtracking methods are read from a *tree* of their placements.
"""
