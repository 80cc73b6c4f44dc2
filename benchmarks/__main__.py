"""Measure everything, or the groups named. Exits 1 if a figure misses its target."""

import argparse
import importlib
import sys

from benchmarks.harness import machine, report

GROUPS = (
    "solving",
    "large",
    "counting",
    "playing",
    "tracing",
    "checking",
    "judging",
    "web",
    "bodies",
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    chosen = parser.parse_args().groups or GROUPS
    if unknown := set(chosen) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    print(machine())
    missed = 0
    for name in chosen:
        group = importlib.import_module(f"benchmarks.{name}")
        print(f"\n{name}: {group.__doc__}", flush=True)
        missed += report(group.figures())
    sys.exit(1 if missed else 0)
