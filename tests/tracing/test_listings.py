"""Each listing is run as the learner would run it, and must do just what its trace says."""

import ast
import sys
from contextlib import suppress

import pytest

from nqueens import steps
from nqueens.tracing.lesson import comparison, trace_of
from nqueens.tracing.methods import METHODS
from tests.helpers import brute_force, drawn, is_valid

BACKTRACKING = ["scan", "sets", "bitmask", "forward", "mrv"]


def solver(name):
    names = {}
    exec(compile(METHODS[name].listing.source, "<listing>", "exec"), names)
    return names.get("solve") or names["Solution"]().solveNQueens


def watch(name, note, *arguments):
    """Run the listing, noting each event and the variables just after its last line has run."""
    listing = METHODS[name].listing
    events = {line.event for line in listing.lines if line.event}
    last_lines = {listing.numbers(event)[-1]: event for event in events}
    running = {}

    def tracer(frame, what, _):
        if frame.f_code.co_filename != "<listing>":
            return None
        if frame.f_code.co_name in ("fill", "solve"):
            if event := last_lines.get(running.pop(frame, None)):
                note(event, frame.f_locals)
            if what == "line":
                running[frame] = frame.f_lineno
            return tracer
        return None

    solve, before = solver(name), sys.gettrace()
    sys.settrace(tracer)
    try:
        return solve(*arguments)
    finally:
        sys.settrace(before)


def queens_in(variables):
    queens = variables["queens"]
    return sorted(queens.items()) if isinstance(queens, dict) else list(enumerate(queens))


def shown_variables(name, state):
    if name == "sets":
        return {lookup.name: set(lookup.keys) for lookup in state.lookups}
    if name == "bitmask":
        return state.masks
    if name in ("forward", "mrv"):
        return {"rest": state.free}
    return {}


@pytest.mark.parametrize("n", range(1, 8))
@pytest.mark.parametrize("name", BACKTRACKING)
def test_a_search_makes_the_traced_steps_with_the_variables_shown(name, n):
    method = METHODS[name]
    trace, records = trace_of(method, n), steps(n, method=name)
    lifted, solved, latest, ran = 0, [], None, []

    def note(event, variables):
        nonlocal lifted, latest
        if event == "lifted":
            lifted += 1
        elif event == "solution":
            solved.append(latest.step)
        elif event == "dead-end":
            assert ("dead-end" in latest.events) == (not all(variables["rest"].values()))
        elif event in ("chosen", "cols", "diffs", "sums"):
            ran.append(event)
        else:
            step = next(records)
            latest = method.state(n, step)
            assert (step.outcome == "attacked") == (event == "attacked")
            assert step.queens == queens_in(variables)
            if "col" in variables:
                assert step.square == (variables["row"], variables["col"])
            shown = shown_variables(name, latest)
            assert shown == {variable: variables[variable] for variable in shown}
            assert len(trace.lifted(step.step)) == lifted
            assert ("chosen" in latest.events) == ("chosen" in ran)
            assert ("placed" in latest.events) == (event == "placed")
            if name == "sets" and event == "attacked":
                assert latest.events[0] == ran[-1]
            lifted = 0
            ran.clear()

    watch(name, note, n)
    assert next(records, None) is None
    assert solved == [step for step in steps(n, method=name) if step.outcome == "solution"]


@pytest.mark.parametrize("n", range(1, 9))
def test_the_listings_give_every_solution(n):
    for name in "scan", "sets", "bitmask":
        assert solver(name)(n) == list(map(drawn, brute_force(n)))
    for name in "forward", "mrv":
        assert sorted(solver(name)(n)) == [list(enumerate(board)) for board in brute_force(n)]


@pytest.mark.parametrize("n", [4, 5, 6, 8, 13, 20])
@pytest.mark.parametrize("seed", [0, 1, 2, -7, 10**30])
def test_min_conflicts_makes_the_traced_moves(n, seed):
    method, attempts = METHODS["min-conflicts"], {}

    def note(event, variables):
        if event == "placed":
            turn = queens_in(variables), variables["row"], variables["counts"]
            attempts.setdefault(variables["attempt"], []).append(turn)

    answer = watch(method.name, note, n, seed)
    records = list(steps(n, method=method.name, seed=seed))
    moves, board = [], list(enumerate(records[0].placed))
    for turn in attempts[max(attempts)]:
        if turn[0] != board:
            moves.append(turn)
            board = turn[0]
    assert moves == [(s.queens, s.square[0], method.state(n, s).counts) for s in records]
    assert is_valid(answer)
    assert records[-1].queens == list(enumerate(answer))
    assert trace_of(method, n, seed).given_up(1) == max(attempts)


def test_min_conflicts_on_the_smallest_boards():
    assert [solver("min-conflicts")(n, 1) for n in (1, 2, 3)] == [[0], None, None]


class Counting(ast.NodeTransformer):
    """Has each of these expressions call `tick` whenever it is evaluated."""

    def __init__(self, expressions):
        self.expressions = expressions

    def visit(self, node):
        is_counted = isinstance(node, ast.expr) and ast.unparse(node) in self.expressions
        self.generic_visit(node)
        return ast.Call(ast.Name("tick", ast.Load()), [node], []) if is_counted else node


OPERATIONS = {
    "scan": ["abs(c - col) in (0, row - r)"],
    "sets": ["col in cols", "row - col in diffs", "row + col in sums"],
    "bitmask": [
        "cols | left",
        "cols | left | right",
        "~(cols | left | right)",
        "full & ~(cols | left | right)",
    ],
    "forward": ["c != col"],
    "mrv": ["c != col"],
}


@pytest.mark.parametrize("n", [*range(1, 12), 13])
def test_the_work_compared_is_what_each_listing_does(n):
    def work_of(name):
        ticks = []
        lines = METHODS[name].listing.lines
        # The answer is never wanted, so stop at the line that would keep the first solution.
        source = "\n".join(
            line.text.replace("boards.append", "stop") if line.event == "solution" else line.text
            for line in lines
        )
        tree = ast.fix_missing_locations(Counting(OPERATIONS[name]).visit(ast.parse(source)))
        names = {"tick": lambda value: ticks.append(1) or value, "stop": sys.exit}
        exec(compile(tree, "<listing>", "exec"), names)
        with suppress(SystemExit):
            (names.get("solve") or names["Solution"]().solveNQueens)(n)
        return len(ticks)

    counted = {name: effort.work for name, effort in comparison(n).items()}
    assert counted == {name: work_of(name) for name in BACKTRACKING}


@pytest.mark.parametrize("name", METHODS)
def test_a_listing_fits_its_panel_and_a_port_marks_the_same_events(name):
    python = METHODS[name].listing
    assert len(python.lines) <= 27
    for listing in python, *METHODS[name].ports:
        assert max(len(line.text) for line in listing.lines) <= 54
        assert {line.event for line in listing.lines} == {line.event for line in python.lines}
