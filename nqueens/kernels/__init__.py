"""Compiled inner loops: the only code that imports Numba.

Importing a kernel's module compiles it, or reads it from Numba's cache. So this package
imports none of them, and callers import one only once `wanted` or `require` has passed.
"""

import importlib
from functools import cache

from nqueens import limits

loaded: set[str] = set()  # the kernels that can be used with no wait


class MissingNumbaError(ImportError):
    """The work needs a compiled kernel, and Numba can't be imported."""


@cache
def available() -> bool:
    """Whether Numba imports. An installed one may still refuse the installed NumPy."""
    try:
        importlib.import_module("numba")
    except ImportError:
        return False
    return True


def require(n: int) -> None:
    if not available():
        raise MissingNumbaError(
            f"n={n:,} needs the Numba package, which is missing or can't be loaded. Install it "
            f"with “pip install numba”, or choose an n up to {limits.WITHOUT_NUMBA}."
        )


def wanted(n: int) -> bool:
    """Whether work on n goes to a kernel rather than to its plain equivalent."""
    if n > limits.WITHOUT_NUMBA:
        require(n)
    return n > limits.PLAIN and available()


def load(name: str) -> None:
    """Compile a kernel ahead of its first use."""
    importlib.import_module(f"{__name__}.{name}")
