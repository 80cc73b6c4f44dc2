"""Reading an answer, judging it, and naming the bug behind it."""
