"""Python's driver. It needs only the standard library."""

import faulthandler
import inspect
import io
import json
import operator
import os
import pkgutil  # noqa: F401 (runpy needs it, and must not get a module of the program's)
import runpy
import signal
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

METHODS = "solveNQueens", "totalNQueens", "solve_n_queens", "total_n_queens"
END_OF_CALL = "\x1eend of call\x1e"


def leetcode_names() -> dict[str, Any]:
    """What LeetCode provides without an import."""
    names = dict[str, Any](xrange=range)
    imports = Path(__file__).parents[2] / "checking" / "provided" / "imports.py.txt"
    exec(imports.read_text("utf-8"), names)
    return names


class _OwnModules:
    """Keeps the judge's own package from the program, which may have a module of that name."""

    def __init__(self, folders: list[str]) -> None:
        self._folders = folders

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name != "nqueens":
            return None
        if spec := PathFinder.find_spec(name, self._folders):
            return spec
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def _put_own_modules_first(file: Path) -> None:
    """The current folder holds the copy of the submission."""
    folders = [str(file.parent), str(Path.cwd())]
    # Installing from a checkout puts all of the checkout on the path, with its tests.
    sys.path[:] = folders + [one for one in sys.path if not Path(one, "app.py").exists()]
    sys.meta_path.insert(0, _OwnModules(folders))
    for own in file.parent.glob("*.py"):
        sys.modules.pop(own.stem, None)  # we may have imported a standard module of that name


def _main(file: Path) -> None:
    faulthandler.enable()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)  # so that a crash loses none of its lines
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, chain=True)
    try:
        if "JUDGE_REPLIES" in os.environ:
            _serve(file)
        else:
            runpy.run_path(str(file), _PROVIDED, "__main__")
    except Exception as error:
        _crash(error)


def _serve(file: Path) -> None:
    requests = os.fdopen(os.dup(0))  # a private copy, which input() can't reach
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    with Path(os.environ["JUDGE_REPLIES"]).open("a", buffering=1) as replies:

        def reply(**fields: object) -> None:
            text = json.dumps(fields, default=_plain, skipkeys=True)  # a generator prints only now
            with suppress(OSError, ValueError):  # the program has closed its output
                print(END_OF_CALL, end="", file=sys.__stdout__, flush=True)
            print(text, file=replies)

        names, stopped = _load(file)
        methods = _methods(names)
        reply(methods=list(methods), stopped=stopped)
        for method, n in map(str.split, requests):
            try:
                value = methods[method](int(n))
            except SystemExit as error:
                _crash(error)
            reply(value=value)


def _load(file: Path) -> tuple[dict[str, Any], str]:
    """What the file defines, and the error that stopped it, if any."""
    module = sys.modules[file.stem] = ModuleType(file.stem)
    names = vars(module)
    names.update(_PROVIDED, __file__=str(file))
    try:
        exec(compile(file.read_bytes(), file, "exec"), names)
    except BaseException as error:
        return names, type(error).__name__
    return names, ""


def _methods(names: dict[str, Any]) -> dict[str, Callable[[int], object]]:
    found = {f".{name}": names[name] for name in METHODS if _takes(names.get(name), 4)}
    for owner, kind in names.items():
        for name in METHODS if inspect.isclass(kind) else ():
            method = getattr(kind, name, None)
            fits = _takes(method, 4) or _takes(method, "self", 4)
            if method and (owner == "Solution" or (fits and _takes(kind))):
                found[f"{owner}.{name}"] = partial(_call, kind, name)
    return found


def _takes(function: Any, *arguments: object) -> bool:
    with suppress(TypeError, ValueError):
        inspect.signature(function).bind(*arguments)
        return True
    return False


def _call(kind: type, name: str, n: int) -> object:
    return getattr(kind(), name)(n)


def _plain(value: Any) -> object:
    """LeetCode takes any iterable for a list."""
    if isinstance(value, Iterable):
        return list(value)
    if hasattr(value, "__index__"):
        return operator.index(value)
    return {"object": type(value).__name__}


def _crash(error: BaseException) -> None:
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    message = str(error)
    if isinstance(error, SyntaxError):
        places, message = [*places, (error.filename or "", error.lineno or 1)], error.msg
    print(f"\n{type(error).__name__}: {message[:300]}".removesuffix(": "), file=sys.stderr)
    for name, line in dict.fromkeys(reversed(places)):
        print(f"  {name}:{line}", file=sys.stderr, flush=True)
    os._exit(1)  # without waiting for its threads


if __name__ in ("__main__", "__mp_main__"):
    sys.setrecursionlimit(100_000)
    if __name__ == "__main__":
        del sys.argv[0]
        os.environ["JUDGE_COPY"] = sys.argv[0]
    _copy = Path(os.environ["JUDGE_COPY"])
    # A script gets none of LeetCode's names, which also take long to import.
    _is_script = "JUDGE_REPLIES" not in os.environ and b"class Solution" not in _copy.read_bytes()
    _PROVIDED = {} if _is_script else leetcode_names()
    _put_own_modules_first(_copy)
    if __name__ == "__main__":
        _main(_copy)
    else:  # a worker that multiprocessing has spawned, which must find the program's functions
        _load(_copy)
