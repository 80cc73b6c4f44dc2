"""How a text was read, or why it can't be."""

from nqueens import limits
from nqueens.checking.reading import refusals
from nqueens.checking.reading.model import Form, Reading
from nqueens.wording.language import _, listed, ngettext, sentences
from nqueens.wording.refusals import explain, quoted

_LINES_NAMED = 5


def describe_reading(reading: Reading) -> str:
    n, form = reading.n, reading.form
    if reading.only_total:
        return _("Read as the number of solutions for n=%(n)s.", n=n)
    match form.notation:
        case "grids":
            return _describe_grids(n, form)
        case "lists":
            return _describe_lists(reading)
        case "fen":
            return _("Read as FEN, for %(n)s × %(n)s boards.", n=n)
        case "sat":
            return _("Read as a SAT model, with a variable for each of %(n)s × %(n)s squares.", n=n)
        case "pairs" | "squares":
            return _describe_coordinates(reading)
    return _("Read as an empty answer for n=%(n)s.", n=n)


def _describe_grids(n: int, form: Form) -> str:
    said = _("Read as %(n)s × %(n)s grids with no queens.", n=n)
    if form.queens:
        marks = listed([quoted(mark) for mark in form.queens])
        said = _("Read as %(n)s × %(n)s grids, with %(marks)s for a queen.", n=n, marks=marks)
    if not form.run_together:
        return said
    return sentences(
        said, _("Nothing marks where a board ends, so rows were taken %(n)s at a time.", n=n)
    )


def _describe_lists(reading: Reading) -> str:
    base = reading.form.base
    if reading.by_column:
        said = _(
            "Read as lists that give the queen's row in each column, counted from %(base)s.",
            base=base,
        )
    else:
        said = _(
            "Read as lists that give the queen's column in each row, counted from %(base)s.",
            base=base,
        )
    if reading.form.numbered:
        return sentences(said, _("One number on each line counts the boards, and was left out."))
    return said


def _describe_coordinates(reading: Reading) -> str:
    base = reading.form.base
    if reading.form.notation == "squares":
        said = _("Read as chess squares, with a1 at the bottom left.")
    elif reading.by_column:
        said = _("Read as (column, row) pairs, counted from %(base)s.", base=base)
    else:
        said = _("Read as (row, column) pairs, counted from %(base)s.", base=base)
    if reading.n_is_guessed:
        return sentences(
            said, _("The smallest board that holds them is %(n)s × %(n)s.", n=reading.n)
        )
    return said


def describe_ignored(lines: list[int]) -> str:
    if not lines:
        return ""
    named = listed([str(line) for line in lines[:_LINES_NAMED]])
    if rest := len(lines[_LINES_NAMED:]):
        return ngettext(
            "Ignored lines %(lines)s and %(num)s other.",
            "Ignored lines %(lines)s and %(num)s others.",
            rest,
            lines=named,
        )
    return ngettext("Ignored line %(lines)s.", "Ignored lines %(lines)s.", len(lines), lines=named)


@explain.register
def _too_much(error: refusals.TooMuch) -> str:
    most = refusals.MOST[error.of]
    match error.of:
        case "bytes":
            return _(
                "That is larger than the limit of %(size)s MiB.", size=limits.ANSWER_BYTES >> 20
            )
        case "lines":
            limit = _("The limit is %(most)s lines.", most=most)
        case "rows":
            limit = _("The limit is %(most)s rows.", most=most)
        case "titles":
            limit = _("The limit is %(most)s titles and comments.", most=most)
        case "words":
            limit = _("The limit is %(most)s characters of words around the boards.", most=most)
        case "variety":
            limit = _("The limit is %(most)s different rows.", most=most)
        case "boards":
            limit = _("The limit is %(most)s boards.", most=most)
        case "queens":
            limit = _("The limit is %(most)s queens.", most=most)
        case "sizes":
            limit = _("The limit is %(most)s different sizes.", most=most)
    return sentences(_("That is too much to check at once."), limit)


@explain.register
def _not_text(error: refusals.NotText) -> str:
    match error.kind:
        case "spreadsheet":
            return _("That is a spreadsheet file, not text. Save it as CSV, or paste its cells.")
        case "picture":
            return _("That is a picture, not text. Paste the text that your program printed.")
        case "document":
            return _("That is a document, not plain text. Copy the boards from it and paste them.")
    return _("That is a binary file, not text. Save or paste your program's output as plain text.")


@explain.register
def _nothing(error: refusals.Nothing) -> str:
    return _("There is nothing to check. Paste a board or an answer, or choose a file.")


@explain.register
def _needs_size(error: refusals.NeedsSize) -> str:
    if error.total is None:
        return _("This answer has no boards, which is right for some n. Say which n it is.")
    return _("This looks like a total, %(total)s. Say which n it is for.", total=error.total)


@explain.register
def _several_sizes(error: refusals.SeveralSizes) -> str:
    sizes = listed([str(n) for n in error.sizes])
    return _("This has answers for several sizes: %(sizes)s. Give one at a time.", sizes=sizes)


@explain.register
def _unknown_total(error: refusals.UnknownTotal) -> str:
    return _("No total has been published for n=%(n)s, so it can't be checked.", n=error.n)


@explain.register
def _at_line(error: refusals.AtLine) -> str:
    if isinstance(error, refusals.SourceCode):
        return _(
            "This is source code, not its output. Check reads what a program prints, and never "
            "runs one."
        )
    return _("Can't read line %(line)s: %(why)s", line=str(error.line), why=_why(error))


def _why(error: refusals.AtLine) -> str:
    match error:
        case refusals.AtText():
            return _why_not_text(error)
        case refusals.WrongSize():
            return sentences(_size_found(error), _size_wanted(error))
        case refusals.Ambiguous():
            return _ambiguity(error)
        case refusals.Unclosed():
            return _(
                "a bracket there has no partner, so the output seems cut short. Copy all of it, "
                "or save it to a file."
            )
        case refusals.TooDeep():
            return _("its brackets nest more than %(most)s deep.", most=refusals.DEEPEST)
        case refusals.NoOutput():
            return _(
                "this result shows no Output of your own, and the Expected part isn't your "
                "answer. Paste the Output too."
            )
        case refusals.EmptyRow():
            return _("a row there is an empty string. A row looks like “.Q..”.")
        case refusals.EmptyBoard():
            return _(
                "a board there is an empty list. Does your program copy each board before saving "
                "it?"
            )
        case refusals.Unaligned():
            return _(
                "the empty squares there are blank, and nothing shows where the board's edges "
                "are. Print a dot for each."
            )
        case refusals.SquareTwice():
            return _("the board that starts there names one square twice.")
        case refusals.BadModel():
            return _(
                "the SAT model there doesn't have one variable for each square, in order. If it "
                "has more, give n."
            )
        case refusals.NotSquare(rows=rows, n=n):
            return _not_square(rows, n)
        case refusals.OffBoard(n=n, value=None):
            return _("a queen there is off the %(n)s × %(n)s board.", n=n)
        case refusals.OffBoard(n=n, value=value, base=base):
            return _(
                "%(value)s is off a board of n=%(n)s, whose columns run from %(first)s to "
                "%(last)s.",
                value=value,
                n=n,
                first=base,
                last=n - 1 + base,
            )
        case refusals.TwoTotals(one=one, other=other):
            return _(
                "it gives %(other)s as the total, but an earlier line gives %(one)s. Keep only "
                "the total.",
                one=one,
                other=other,
            )
        case refusals.LoneNumber(number=number):
            return _(
                "%(number)s has no label, so it could be a total, a time, or a board cut short. "
                "Label it, or remove it.",
                number=number,
            )
    raise TypeError(error)


def _not_square(rows: int, n: int) -> str:
    said = ngettext(
        "the board that starts there has %(num)s row of %(n)s, so it isn't square.",
        "the board that starts there has %(num)s rows of %(n)s, so it isn't square.",
        rows,
        n=n,
    )
    if rows < n:
        return sentences(said, _("Is a row missing, or the output cut short?"))
    return said


def _why_not_text(error: refusals.AtText) -> str:
    text = quoted(error.text)
    match error:
        case refusals.Crashed():
            return _(
                "the program stopped with an error, %(text)s. Mend that, and paste what it then "
                "prints.",
                text=text,
            )
        case refusals.TooSlow():
            return _(
                "%(text)s means that the program never ends, or is too slow. Check that each call "
                "moves on a row. Steps shows two quicker ways to test a square: Sets and Bitmask.",
                text=text,
            )
        case refusals.Address():
            return _(
                "%(text)s is an object's name or address, not its contents. Print each row "
                "itself; in Java, use Arrays.deepToString.",
                text=text,
            )
        case refusals.CutShort():
            return _(
                "%(text)s shows that the output was cut short. Print all of it, for instance as "
                "JSON, or a board to each line.",
                text=text,
            )
        case refusals.NoBoards():
            return _(
                "%(text)s is not a board, and no other line is. Try rows such as .Q.. or 1,3,0,2.",
                text=text,
            )
        case refusals.TitleAlone():
            return _(
                "%(text)s has no board, though the titles like it do. Is the output cut short?",
                text=text,
            )
        case refusals.BadRank():
            return _("the FEN rank %(text)s holds something other than queens.", text=text)
    return _(
        "%(text)s might be part of a board, but isn't a row such as .Q.. or a list such as "
        "1,3,0,2. Mend it, or remove it.",
        text=text,
    )


def _size_found(error: refusals.WrongSize) -> str:
    size = error.size
    match error.thing:
        case "row":
            return ngettext(
                "a row there has %(num)s square.", "a row there has %(num)s squares.", size
            )
        case "list":
            return ngettext(
                "a list there has %(num)s number.", "a list there has %(num)s numbers.", size
            )
        case "rank":
            return ngettext(
                "a FEN rank there has %(num)s square.",
                "a FEN rank there has %(num)s squares.",
                size,
            )
        case "board":
            return _("the board there is %(n)s × %(n)s.", n=size)
    return _("it says that n is %(n)s.", n=size)


def _size_wanted(error: refusals.WrongSize) -> str:
    match error.source:
        case "given":
            return _("But you gave n=%(n)s.", n=error.n)
        case "stated":
            return _("But the text says that n is %(n)s.", n=error.n)
    return _("The rest is for n=%(n)s.", n=error.n)


def _ambiguity(error: refusals.Ambiguous) -> str:
    match error.between:
        case "marks":
            return _("either of two marks could be the queen. Use Q for it.")
        case "header":
            return _(
                "it could be a table's header, or a board with every queen on one diagonal. If it "
                "is a header, remove it. If it is a board, it is wrong."
            )
        case "bands":
            return _(
                "these could be boards side by side, or a board on each line. Print one board "
                "under another."
            )
        case "bases":
            return _(
                "rows and columns may be counted from different numbers, or a queen may be "
                "missing from a larger board. Give n."
            )
        case "pair":
            return _(
                "this could be n and its total, or one queen's square. Write it as “n=8: 92”, or "
                "in brackets."
            )
        case "forms":
            return _(
                "the text shows boards in two forms, and they aren't the same boards. Keep only "
                "the answer."
            )
        case "stages":
            return _(
                "this seems to be a board from the middle of a search. Keep only the final boards."
            )
    return _("a second answer stands beside the first. Check one answer at a time.")
