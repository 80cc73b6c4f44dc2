"""Copy a program and its helpers into a scratch folder, prepared for its language's driver."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

from nqueens.judging import languages
from nqueens.judging.helpers import helpers_of, read_source
from nqueens.judging.languages import Language
from nqueens.judging.model import Failure, FailureKind, Submission

_PYTHON_2 = re.compile(
    r"(?m)^\s*(print\s+[\w'\"]|except.*, \w+:)|\b(raw_input|xrange|has_key|iteritems)\("
    r"|Solution\(object\)"
)


class Copy(NamedTuple):
    original: Path
    source: str  # the part of the original that counts
    language: Language
    folder: Path
    file: Path  # in that folder, with the same line numbers as the original
    helpers: list[Path]  # the copies of those that are source code
    withheld: list[Path]  # the program names these too, but they are other people's

    @property
    def looks_like_python_2(self) -> bool:
        return self.language is languages.PYTHON and bool(_PYTHON_2.search(self.source))

    @property
    def compiled_helpers(self) -> list[Path]:
        """The compiler must be told about the helpers that nothing includes."""
        sources = [one for one in self.helpers if not one.suffix.startswith(".h")]
        return [one for one in sources if one.name not in self.source]

    @property
    def lines(self) -> list[str]:
        return self.source.rstrip().split("\n")


def copy_into(folder: Path, submission: Submission) -> Copy:
    """Raises a `Failure` if the file isn't a program that the judge can run."""
    source = languages.submitted_part(read_source(submission.path))
    language = _language_of(submission.path, source)
    found = helpers_of(submission, source, language)
    helpers = []
    for file in found.files:
        helper = folder / file.relative_to(found.folder)
        helper.parent.mkdir(parents=True, exist_ok=True)
        if languages.named_by(file):
            helper.write_text(languages.without_coding(read_source(file)), "utf-8")
            helpers.append(helper)
        else:
            shutil.copyfile(file, helper)
    name, text = language.prepare(source)
    file = folder / submission.path.relative_to(found.folder).with_name(name)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")
    return Copy(submission.path, source, language, folder, file, helpers, found.withheld)


def _language_of(path: Path, source: str) -> Language:
    if "\0" in source:
        reason = "The file isn't text. Hand in an archive as a zip, or save the code as UTF-8 text."
        raise Failure(FailureKind.UNSUPPORTED, reason)
    language = languages.named_by(path) or languages.shown_by(source)
    if not language:
        raise other_language(path)
    if language.name == "C" and language.is_program(source) and not language.has_main(source):
        reason = "The judge can't call a LeetCode method in C. Add a main that prints the answer."
        raise Failure(FailureKind.UNSUPPORTED, reason)
    return language


def other_language(path: Path) -> Failure:
    if path.suffix.lower() == ".ipynb":
        return Failure(FailureKind.UNSUPPORTED, "The file is a notebook. Export it as a .py file.")
    known = ", ".join(language.extensions.split()[0] for language in languages.LANGUAGES)
    reason = f"The judge runs only these kinds of file: {known}. For another language, use --run."
    return Failure(FailureKind.UNSUPPORTED, reason)
