"""The last release's source, to measure beside today's in one run."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.helpers import ROOT

RELEASE = "23154fb"


@contextmanager
def released_source() -> Iterator[Path | None]:
    """Its folder, or None in a copy without Git's history."""
    try:
        command = ["git", "archive", RELEASE]
        archive = subprocess.check_output(command, cwd=ROOT, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        print(f"  Not compared with the release, as Git can't give commit {RELEASE} here.")
        yield None
        return
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)
