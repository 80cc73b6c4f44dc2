"""Measure everything, or the groups named. Exits 1 if a figure misses its target."""

import argparse
import sys

from benchmarks import checking, counting, large, listing, pages, playing
from benchmarks.harness import machine, report

GROUPS = {
    "listing": listing,
    "counting": counting,
    "pages": pages,
    "large": large,
    "playing": playing,
    "checking": checking,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    chosen = parser.parse_args().groups or list(GROUPS)
    if unknown := set(chosen) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    print(machine())
    missed = 0
    for name in chosen:
        print(f"\n{name}: {GROUPS[name].__doc__}", flush=True)
        missed += report(GROUPS[name].figures())
    sys.exit(1 if missed else 0)
