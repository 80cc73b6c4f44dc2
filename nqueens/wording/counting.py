"""Counts and their store, in words."""

import logging
from pathlib import Path

from nqueens.counting.store import Trouble
from nqueens.wording.language import _


def store_trouble(trouble: Trouble) -> str:
    match trouble.kind:
        case "unsaved":
            return _(
                "Counts can't be saved (%(cause)s), so they will last only until this program "
                "stops. NQUEENS_DATA_DIR chooses another folder.",
                cause=trouble.detail,
            )
        case "damaged":
            return _(
                "The file of stored counts was damaged, and is set aside as %(file)s. "
                "Whatever couldn't be recovered will be counted again.",
                file=trouble.detail,
            )
        case "newer-format":
            return _(
                "The stored counts are from a newer version of N-Queens, and are left untouched. "
                "Counts will last only until this program stops."
            )
        case "other-plan":
            return _(
                "A stored count was divided up differently from this version's, so it is left "
                "untouched and unused. That count will last only until this program stops."
            )


def log_trouble(path: Path, trouble: Trouble) -> None:
    logging.getLogger("nqueens").warning("%s: %s", path, store_trouble(trouble))
