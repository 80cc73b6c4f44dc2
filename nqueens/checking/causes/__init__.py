"""Finds the bug behind a wrong answer.

A *suspect* is a small solver with one common bug. `rules` and `programs` define the suspects.
We compare the answer with what each suspect gives, and with the patterns that `signs` finds in the
boards. Suspects run only for a small n. The rest takes time in proportion to the answer.
"""

import math
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from nqueens.checking.causes import signs
from nqueens.checking.causes.model import Cause, Diagnosis, Likely, Sign, can_have
from nqueens.checking.causes.programs import PROGRAMS
from nqueens.checking.causes.rules import RULES, near_fits
from nqueens.checking.causes.suspects import LARGEST_RUN, ProgramAnswer, Suspect
from nqueens.checking.reading.model import Arrangement
from nqueens.solving.search import solutions

SUSPECTS: tuple[Suspect, ...] = (*RULES, *PROGRAMS)
MOST_CAUSES = 3
LARGEST_THAT_HIDES_A_BUG = 5  # beyond it, every common suspect gives a wrong answer

# How well a suspect explains an answer, where 1 is giving that very answer.
_CLUE = 0.1
_NEAREST_FIT = 0.01
_NEAR_FIT = 0.002
_MISFIT = 0.0005

# For strong evidence, a cause must outweigh all its rivals so many times. Among them are the bugs
# that we have no solver for, whose weight depends on how many programs would give such an answer.
_OUTWEIGHS = 4
_UNKNOWN_BUGS = 100  # as many as all the known ones
# The share of them that would give a certain answer of each kind.
_EMPTY, _REPEATS, _FEW_SOLUTIONS, _SAME_TOTAL, _SAME_BOARDS = 0.7, 0.7, 0.3, 0.1, 0.003

_COMMON = 1  # the least weight of a common suspect
_WORTH_NAMING = 0.01  # as a share of the best score
_SMALLEST_USEFUL = 4  # n; many programs treat smaller ones as special cases
_CLEARLY_BETTER = 1.1
_SIZES_TO_TRY = 5, 6, 7, 4, 8  # the most convenient first


class _Fit(NamedTuple):
    strength: float
    exact: bool = False


def diagnose_all(answers: Sequence[ProgramAnswer], code: str = "python") -> Diagnosis:
    """The likely causes of the answers, in order of n, of one program in the language `code`."""
    diagnosis = Diagnosis(code=code)
    if not all(answer.right for answer in answers):
        diagnosis = _rank(answers, code)
    if mistyped := next((answer for answer in answers if answer.wrong_type), None):
        certain = Likely(Cause.WRONG_TYPE, mistyped.n, Sign.NOT_STRINGS, mistyped.size, strong=True)
        causes = [*diagnosis.causes[: MOST_CAUSES - 1], certain]
        causes.sort(key=lambda likely: not likely.strong)
        diagnosis = replace(diagnosis, wrong=True, causes=tuple(causes))
    return diagnosis


@cache
def diagnose_right(n: int) -> Diagnosis:
    """The commonest bug that gets this n right too, and the next n at which all such bugs show."""
    if n > LARGEST_THAT_HIDES_A_BUG:
        return Diagnosis()
    answer = _right_answer(n)
    passing = [one for one in SUSPECTS if one.weight >= _COMMON and one.match_weight(answer)]
    commonest = max(passing, key=lambda suspect: suspect.weight)
    while any(suspect.match_weight(answer) for suspect in passing):
        answer = _right_answer(answer.n + 1)
    return Diagnosis(would_pass=commonest.cause, try_next=answer.n)


def _right_answer(n: int) -> ProgramAnswer:
    return ProgramAnswer(n, [Arrangement(1, range(n), board) for board in solutions(n)], right=True)


def _rank(answers: Sequence[ProgramAnswer], code: str) -> Diagnosis:
    """The causes of these answers, which are in order of n. At least one is wrong."""
    wrong = [answer for answer in answers if not answer.right]
    fits = {answer.n: _fits(answer) for answer in answers}
    scores = {}
    for suspect in SUSPECTS:
        misfits = [answer for answer in answers if suspect not in fits[answer.n]]
        is_ruled_out = any(answer.right and answer.n >= _SMALLEST_USEFUL for answer in misfits)
        explains = not is_ruled_out and 2 * sum(not one.right for one in misfits) <= len(wrong)
        if explains and can_have(code, suspect.cause):
            strengths = (fit.get(suspect, _Fit(_MISFIT)).strength for fit in fits.values())
            scores[suspect] = suspect.weight * math.prod(strengths)
    exact = {
        suspect: score
        for suspect, score in scores.items()
        if all(suspect in fit and fit[suspect].exact for fit in fits.values())
    }

    by_cause = _by_cause(scores)
    least = _WORTH_NAMING * max(by_cause.values(), default=0)
    if not exact and len(answers) > 1:
        least *= _MISFIT  # none is quite this program, so one more misfit rules nothing out
    tied = _by_cause(exact)
    named = [cause for cause, score in by_cause.items() if score >= least or cause in tied]
    rivals = sum(tied.values()) + _UNKNOWN_BUGS * math.prod(map(_chance_by_unknown_bug, wrong))
    strong = [cause for cause, score in tied.items() if score > _OUTWEIGHS * (rivals - score)]
    if all(answer.other_sizes and signs.all_solutions(answer) for answer in wrong):
        strong = [Cause.STALE_STATE]  # nothing else puts whole smaller boards among right ones
    named.sort(key=lambda cause: cause not in strong)
    causes = tuple(_likely(one, wrong, fits, strong=one in strong) for one in named[:MOST_CAUSES])
    try_next = None if strong else _best_next_n(exact, tried=fits)
    return Diagnosis(wrong=True, causes=causes, try_next=try_next, code=code)


def _chance_by_unknown_bug(answer: ProgramAnswer) -> float:
    """The share of unknown bugs that give this very answer."""
    if not answer.size:
        return _EMPTY
    if answer.arrangements is None:
        return _EMPTY if answer.total in (1, answer.n) else _SAME_TOTAL
    if len(answer.repeats) < len(answer.arrangements) and signs.all_solutions(answer):
        return _REPEATS
    if answer.n < _SMALLEST_USEFUL or (answer.size < 3 and signs.all_solutions(answer)):
        return _FEW_SOLUTIONS
    return _SAME_BOARDS


def _fits(answer: ProgramAnswer) -> dict[Suspect, _Fit]:
    fits: dict[Suspect, _Fit] = {}
    if not answer.right:
        near = near_fits(answer)
        nearest = min(near.values(), default=0) + math.log(10)
        for rule, chance in near.items():
            fits[rule] = _Fit(_NEAREST_FIT if chance <= nearest else _NEAR_FIT)
        clues = dict(signs.clues(answer))
        fits |= {suspect: _Fit(_CLUE) for suspect in SUSPECTS if suspect.cause in clues}
    for suspect in SUSPECTS:
        if weight := suspect.match_weight(answer):
            fits[suspect] = _Fit(max(weight, _CLUE), exact=True)
        elif answer.n > LARGEST_RUN and not answer.size and _finds_nothing(suspect):
            fits[suspect] = _Fit(_CLUE)
    return fits


def _finds_nothing(suspect: Suspect) -> bool:
    return all(suspect.total(n) == 0 for n in range(LARGEST_RUN - 2, LARGEST_RUN + 1))


def _by_cause(scores: Mapping[Suspect, float]) -> dict[Cause, float]:
    """The sum for each cause, the highest first."""
    sums: defaultdict[Cause, float] = defaultdict(float)
    for suspect, score in scores.items():
        sums[suspect.cause] += score
    return dict(sorted(sums.items(), key=lambda item: -item[1]))


def _likely(
    cause: Cause,
    wrong: Sequence[ProgramAnswer],
    fits: Mapping[int, dict[Suspect, _Fit]],
    strong: bool,
) -> Likely:
    """Quote the fullest answer that fits, since a pattern in a few boards may be chance."""

    def own_fits(answer: ProgramAnswer) -> list[_Fit]:
        return [fit for suspect, fit in fits[answer.n].items() if suspect.cause == cause]

    answer = max(
        filter(own_fits, wrong), key=lambda answer: (answer.n >= _SMALLEST_USEFUL, answer.size)
    )
    sign = dict(signs.clues(answer)).get(cause) or signs.sign_for(cause, answer)
    exact = any(fit.exact for fit in own_fits(answer))
    return Likely(cause, answer.n, sign, answer.size, exact, strong)


def _best_next_n(tied: Mapping[Suspect, float], tried: Container[int]) -> int | None:
    """The n whose total would most often point to the true cause, or else the most convenient."""
    untried = [n for n in _SIZES_TO_TRY if n not in tried]
    best, best_hits = next(iter(untried), None), 0.0
    for n in untried:
        by_total: defaultdict[int | None, dict[Suspect, float]] = defaultdict(dict)
        for suspect, score in tied.items():
            by_total[suspect.total(n)][suspect] = score
        hits = sum(max(_by_cause(group).values()) for group in by_total.values())
        if hits > best_hits * _CLEARLY_BETTER:
            best, best_hits = n, hits
    return best
