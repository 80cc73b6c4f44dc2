"""`nqueens judge` from start to exit, and how often a diagnosis names the true cause."""

import json
import tempfile
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from benchmarks.harness import Figure, in_new_process, median_seconds, timed
from benchmarks.programs import load
from nqueens import solutions, steps
from nqueens.checking.causes import diagnose_all, diagnose_right
from nqueens.checking.causes.suspects import ProgramAnswer
from nqueens.checking.reading.model import Arrangement
from nqueens.judging.drivers import driver
from nqueens.settings import Settings
from nqueens.web import build_app
from tests.checking.students import GRID, STUDENTS
from tests.helpers import run
from tests.judging.judged import TEXTBOOK, UNCONFINED

HELD_OUT, MASKS_AND_GREEDY, UNLISTED = map(load, ("held-out", "masks-and-greedy", "unlisted"))
PROGRAMS = [*HELD_OUT, *MASKS_AND_GREEDY, *UNLISTED]
BUGGY = [student for student in [*HELD_OUT, *MASKS_AND_GREEDY] if student.cause]  # by a listed bug
OTHERS = [student for student in UNLISTED if student.cause]
MISSED_DIAGONAL = {
    "a.py": (GRID, next(one.source for one in STUDENTS if one.cause == "one-diagonal-only")),
    "a.java": ("Math.abs", ""),
    "a.cpp": ("abs", ""),
    "a.js": ("Math.abs", ""),
    "a.c": ("cols | ups", "cols"),
}


class Trial(NamedTuple):
    cause: str
    named: list[str]
    evidence: str | None


def figures():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from _speed(folder)
        yield from _accuracy(folder)
        yield _following(folder)
    (seconds, _), peak = in_new_process(timed, diagnose_total, 9)
    yield Figure("The first diagnosis at n=9, which runs every solver", seconds, "s")
    yield Figure("  and that process's peak", peak, "MB")
    boards = [Arrangement(1, range(12), board) for board in solutions(12)]
    seconds = median_seconds(lambda: diagnose_right(12))
    yield Figure("Diagnosing the right answer for n=12", 1000 * seconds, "ms")
    seconds = median_seconds(lambda: diagnose_all([ProgramAnswer(12, boards[1:], right=False)]))
    yield Figure("  and the same with a board missing", 1000 * seconds, "ms")


def diagnose_total(n):
    return diagnose_all([ProgramAnswer(n, None, right=False, total=7)]).ids


def _saved(folder, sources):
    paths = [folder / f"{number}.py" for number in range(len(sources))]
    for path, source in zip(paths, sources, strict=True):
        path.write_text(source)
    return paths


def _judged(paths):
    lines = run("judge", *UNCONFINED, "--json", *paths).stdout.splitlines()
    assert len(lines) == len(paths)
    return list(map(json.loads, lines))


def _speed(folder):
    one = _saved(folder, [GRID])
    yield Figure("Judging a right textbook answer", median_seconds(_judged, one), "s", "< 2")
    right = [student.source for student in STUDENTS if not student.cause]
    wrong = [student.source for student in STUDENTS if student.cause]
    seconds, _ = timed(_judged, _saved(folder, right * 4 + wrong[::5][:10]))
    yield Figure("Judging a class of 30, of which 20 are right", seconds, "s", "< 30")
    yield from _other_languages(folder / "mixed")


def _other_languages(folder):
    """Six programs in each language, two of which miss a diagonal."""
    folder.mkdir()
    for name, source in TEXTBOOK.items():
        buggy = source.replace(*MISSED_DIAGONAL[name])
        for number, text in enumerate([source] * 4 + [buggy] * 2):
            (folder / f"{number}{name}").write_text(text)
        if name != "a.py":
            seconds = median_seconds(_judged, [folder / f"0{name}"])
            yield Figure(f"Judging a right {name[1:]} file, with any build", seconds, "s", "< 4")
    seconds, records = timed(_judged, sorted(folder.iterdir()))
    assert [one["verdict"] for one in records] == ["right"] * 20 + ["wrong"] * 10
    yield Figure("Judging a class of 30 in five languages", seconds, "s", "< 40")
    with ZipFile(archive := folder.with_suffix(".zip"), "w") as download:
        for number, file in enumerate(sorted(folder.iterdir()) * 10):
            download.write(file, f"Student {number}_{number}_assignsubmission_file/{file.name}")
    longer, result = timed(run, "judge", *UNCONFINED, "--json", archive)
    assert result.stdout.count('"verdict": "right"') == 200
    yield Figure("  and a zip of 300, against that", longer / seconds, "×", "≤ 11")


def _accuracy(folder):
    paths = _saved(folder, [student.source for student in PROGRAMS])
    verdicts = dict(zip(PROGRAMS, _judged(paths), strict=True))
    mistakes = sum(one["correct"] == bool(student.cause) for student, one in verdicts.items())
    yield Figure(f"Wrong verdicts on {len(verdicts)} held-out programs", mistakes, "", "≤ 0")
    listed, others = (
        [Trial(one.cause, verdicts[one]["causes"], verdicts[one]["evidence"]) for one in students]
        for students in (BUGGY, OTHERS)
    )
    yield from _rates("judged", listed, others, share_target="≥ 57")

    client = build_app(Settings(data_dir=folder)).test_client()
    for n in 4, 5, 6, 7:
        trials = (_pasted(client, dict.fromkeys(students, n)) for students in (BUGGY, OTHERS))
        yield from _rates(f"pasted at n={n}", *trials, true_target="≥ 89" if n == 5 else "≥ 90")


def _following(folder):
    client = build_app(Settings(data_dir=folder)).test_client()
    placed = [step.square for step in steps(10, method="scan") if step.outcome != "attacked"]
    text = "\n".join(f"trace 10 {row} {column}" for row, column in placed)
    assert client.post("/api/check", data=text).json["trace"]["fault"] is None
    seconds = median_seconds(lambda: client.post("/check", data={"text": text}))
    return Figure(f"Check's page for a trace of n=10, {len(placed):,} lines", seconds, "s", "< 0.3")


def _pasted(client, sizes):
    """The true cause and Check's causes, for each answer that isn't right. A refusal has none."""
    results = []
    for student, n in sizes.items():
        exec(student.source, names := driver.leetcode_names())
        solution = names["Solution"]
        method = next(name for name in driver.METHODS if hasattr(solution, name))
        answers = [json.dumps(getattr(solution(), method)(size)) for size in range(1, n + 1)]
        reply = client.post(f"/api/check?n={n}", data=answers[-1]).json
        if not reply.get("correct") or reply["causes"]:
            named = reply.get("causes", []), reply.get("evidence")
            results.append(Trial(student.cause, *named))
    return results


def _percent(hits):
    return 100 * sum(hits) / len(hits) if hits else 0


def _rates(title, listed, others, *, share_target="", true_target="≥ 90"):
    """How often a listed bug is named, and how often a named cause is true, whatever the bug."""
    named = [trial.cause in trial.named for trial in listed]
    yield Figure(f"True cause named, {len(listed)} listed bugs {title}", _percent(named), "%")
    is_strong = [trial.evidence == "strong" for trial in listed]
    yield Figure("  with strong evidence", _percent(is_strong), "%", share_target)
    strong = [one.cause == one.named[0] for one in listed + others if one.evidence == "strong"]
    name = f"  true, of {len(strong)} strong causes, with {len(others)} unlisted bugs"
    yield Figure(name, _percent(strong), "%", true_target)
    weak = [one.cause in one.named for one in listed + others if one.evidence == "weak"]
    yield Figure(f"  true, of {len(weak)} lists of weak causes", _percent(weak), "%")
