"""A driver for each language, which runs in the program's process. All speak one protocol.

If JUDGE_REPLIES names a file, the driver loads the program, and appends lines of JSON to that file,
where no print or crash dump can land. The first lists the methods that can be called with an n:

    {"methods": ["Solution.solveNQueens", ".total_n_queens"], "stopped": "EOFError"}

`stopped` is there if an error cut the top-level code short. Then each line of stdin, such as
`Solution.solveNQueens 4`, gets a reply such as `{"value": []}`, from a new instance of the class.
JavaScript's `undefined` has no `value`. Before each reply, the driver prints `END_OF_CALL` from
driver.py, so that the program's prints can be sorted by n.

Without JUDGE_REPLIES, the whole program runs. Either way, a crash ends the process and leaves
a trace on stderr, with the innermost frame first. So does SIGTERM, where the language allows.
"""
