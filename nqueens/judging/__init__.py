"""Run someone's program for n=1 to 9, and judge it. Only the command line may import this.

`submissions` finds the programs. A `source_file` is built in a temporary folder,
as its class in `languages` says. `calling` asks its LeetCode method for each n, or else
`printing` reads what it prints. `programs` decides the verdict.

`sandbox` keeps the program and its compiler inside that folder.
"""
