"""Finds the bug behind a wrong answer.

A *suspect* is a small solver with one common bug. `rules` and `programs` define the suspects. A bug
is named only if one of its suspects gives exactly the same answers, and suspects run only for a
small n. The evidence is *strong* if few other programs would give those answers. `signs` then finds
something in the boards that shows the bug.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from nqueens.checking.causes import signs
from nqueens.checking.causes.model import Cause, Diagnosis, Likely, Sign, can_have
from nqueens.checking.causes.programs import PROGRAMS
from nqueens.checking.causes.rules import RULES
from nqueens.checking.causes.suspects import ProgramAnswer, Suspect
from nqueens.checking.reading.model import Arrangement
from nqueens.solving.search import solutions

SUSPECTS: tuple[Suspect, ...] = (*RULES, *PROGRAMS)
MOST_CAUSES = 3
LARGEST_THAT_HIDES_A_BUG = 5  # beyond it, every common suspect gives a wrong answer

# For strong evidence, a cause must outweigh all its rivals so many times. Among them are the bugs
# that we have no solver for, whose weight depends on how many programs would give such an answer.
_OUTWEIGHS = 4
_UNKNOWN_BUGS = 100  # as many as all the known ones
# The share of them that would give a certain answer of each kind.
_EMPTY, _REPEATS, _FEW_SOLUTIONS, _SAME_TOTAL, _SAME_BOARDS = 0.7, 0.7, 0.3, 0.1, 0.003

_LEAST_MATCH = 0.1  # the weight of an exact match, however unusual its view
_COMMON = 1  # the least weight of a common suspect
_SMALLEST_USEFUL = 4  # n; many programs treat smaller ones as special cases


def diagnose_all(answers: Sequence[ProgramAnswer], code: str = "python") -> Diagnosis:
    """The likely causes of the answers, in order of n, of one program in the language `code`."""
    wrong = [answer for answer in answers if not answer.right]
    mistyped = [answer for answer in answers if answer.wrong_type]
    causes = _causes(answers, wrong, code)
    # A method that returns nothing has no wrong type to fix: it may only print its answer.
    if mistyped and any(answer.size for answer in answers):
        first = mistyped[0]
        certain = Likely(Cause.WRONG_TYPE, first.n, Sign.NOT_STRINGS, first.size, strong=True)
        causes = [*causes[: MOST_CAUSES - 1], certain]
        causes.sort(key=lambda likely: not likely.strong)
    return Diagnosis(wrong=bool(wrong), causes=tuple(causes), code=code)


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


def _causes(
    answers: Sequence[ProgramAnswer], wrong: Sequence[ProgramAnswer], code: str
) -> list[Likely]:
    telling = [answer for answer in wrong if not _says_nothing(answer)]
    if not telling:
        return []
    # A pattern in a few boards may be chance, so quote the fullest answer.
    fullest = max(telling, key=lambda answer: (answer.n >= _SMALLEST_USEFUL, answer.size))
    scores = _exact_matches(answers, code)

    def likely(cause: Cause, *, strong: bool) -> Likely:
        sign = signs.sign_for(cause, fullest)
        return Likely(cause, fullest.n, sign, fullest.size, cause in scores, strong)

    if all(answer.other_sizes and signs.all_solutions(answer) for answer in wrong):
        return [likely(Cause.STALE_STATE, strong=True)]  # nothing else adds whole smaller boards

    all_bugs = sum(scores.values()) + _UNKNOWN_BUGS * math.prod(map(_chance_by_unknown_bug, wrong))
    has_boards = any(answer.arrangements or answer.other_sizes for answer in wrong)
    causes = []
    for cause, score in scores.items():
        is_strong = score > _OUTWEIGHS * (all_bugs - score)
        if is_strong or has_boards:  # many programs give the same total
            causes.append(likely(cause, strong=is_strong))
    return causes[:MOST_CAUSES]


def _says_nothing(answer: ProgramAnswer) -> bool:
    """An empty answer doesn't show its cause. Nor does a total of 1 or n, as from `return n`."""
    if answer.arrangements is None:
        return answer.size in (0, 1, answer.n)
    return answer.size == 0


def _exact_matches(answers: Sequence[ProgramAnswer], code: str) -> dict[Cause, float]:
    """For each cause, the weight of its suspects that give all these answers. The highest first."""
    scores: defaultdict[Cause, float] = defaultdict(float)
    for suspect in SUSPECTS:
        if can_have(code, suspect.cause) and all(map(suspect.match_weight, answers)):
            matches = (max(suspect.match_weight(answer), _LEAST_MATCH) for answer in answers)
            scores[suspect.cause] += suspect.weight * math.prod(matches)
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


def _chance_by_unknown_bug(answer: ProgramAnswer) -> float:
    """The share of unknown bugs that give this very answer."""
    if _says_nothing(answer):
        return _EMPTY
    if answer.arrangements is None:
        return _SAME_TOTAL
    if len(answer.repeats) < len(answer.arrangements) and signs.all_solutions(answer):
        return _REPEATS
    if answer.n < _SMALLEST_USEFUL or (answer.size < 3 and signs.all_solutions(answer)):
        return _FEW_SOLUTIONS
    return _SAME_BOARDS
