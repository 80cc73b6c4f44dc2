"""Searches as traces of steps, for the lesson."""
