"""Add to the judgement on a wrong program what it printed, its trace, and any warnings."""

from collections.abc import Mapping
from dataclasses import replace

from nqueens.checking import traces
from nqueens.checking.following import Finding, follow, follow_all
from nqueens.checking.traces import Placement
from nqueens.judging.model import CodeWarning, Judgement, Output
from nqueens.language import quoted


def with_warnings(judgement: Judgement, warnings: tuple[CodeWarning, ...]) -> Judgement:
    """A warning shows another bug, which may give the very same answers as a cause that we name.

    For example, `board[row][col] == "Q"` leaves the boards empty, as saving them uncopied does.
    """
    causes = list(judgement.diagnosis.causes)
    if warnings:
        causes = [one for one in causes if not one.exact]  # these are proved by other means
    return replace(
        judgement, warnings=warnings, diagnosis=replace(judgement.diagnosis, causes=tuple(causes))
    )


def with_output(
    judgement: Judgement, output: Output | None, others: Mapping[int, Output]
) -> Judgement:
    """`output` is from the run that failed, and `others` has that of every n."""
    if judgement.verdict != "wrong" or output is None:
        return judgement
    traced = traces.take_out(output.text)
    judgement = replace(judgement, printed=traced.rest_as_text.strip("\n"))
    if traced.malformed and output.is_whole:
        line = output.text.split("\n")[traced.malformed[0] - 1]
        return judgement.noted(
            f"Your program printed {quoted(line)}, which the judge can't follow. A trace line has "
            "n, the row and the column, with spaces between them, as in “trace 4 0 1”."
        )
    has_trace = any(traces.has_trace(one.text) for one in others.values())
    if not has_trace:
        return judgement
    search = _search(traced.placements, judgement.failing_n)
    if search and search.ends_too_soon and not output.is_whole:
        search = None  # it was stopped, so the rest of its search is unknown
    judgement = replace(judgement, search=search, has_trace=True)
    if search and not search.mistake:  # for n=1, nearly every search is correct
        return replace(judgement, later_search=_first_with_a_mistake(others, above=search.n))
    return judgement


def _first_with_a_mistake(outputs: Mapping[int, Output], above: int) -> Finding | None:
    for n, output in outputs.items():
        if n > above and output.is_whole:
            finding = follow_all(traces.take_out(output.text).placements)
            if finding and finding.mistake:
                return finding
    return None


def _search(placements: list[Placement], n: int | None) -> Finding | None:
    """Other sizes may have trace lines where this one has none, since it placed no queen."""
    if n is None:
        return follow_all(placements)
    if not placements:
        return follow(n, [])
    return follow_all([one for one in placements if one.n == n] or placements)
