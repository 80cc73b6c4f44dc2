"""The `nqueens` command, with units that wait, so that a test can catch a short count halfway."""

import sys

_SCRIPT = """
import itertools, time
from nqueens.counting import halves, positions
calls = itertools.count()

def pace(module):
    real = module.tally_unit

    def tally_unit(*arguments):
        if next(calls) >= {quick_units}:
            print("waiting", flush=True)
            time.sleep({seconds})
        return real(*arguments)

    module.tally_unit = tally_unit

pace(halves)
pace(positions)
from {program} import main
main()
"""


def paced(quick_units, seconds=600, program="nqueens.cli"):
    """After its first few, each unit prints "waiting" and waits that long."""
    script = _SCRIPT.format(quick_units=quick_units, seconds=seconds, program=program)
    return [sys.executable, "-c", script]
