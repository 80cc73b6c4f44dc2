"""A position: its completions, counts, hints and puzzles."""
