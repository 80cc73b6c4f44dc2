"""What is a word, and what a line of words claims about n and the total."""

import re

from nqueens.checking.reading.model import Claim, Says

GAP = " zz "  # a word that stands where something was taken out of a line

_NUMBER = r"(?<![\d.,])(\d{1,3}(?:,\d{3})++|\d{1,30}+)(?![.:/,]?\d)"
# Not the first of a list or a range, nor a time.
_ALONE = (
    r"(?![\ \t,;|]++\d++(?![.\d]|\ ?[a-z])|(?:-|\)\ |\ to\ |\ and\ |\ of\ )\d"
    r"|\ ?(?:[mnµμ]?s|sec\w*+)\b)"
)

# Two letters or more that aren't a row of marks or a square's file; any other script; "n ="; "8x8".
WORD = re.compile(
    r"(?<![a-z])(?![qxo]++(?![a-z])|[a-z]{2}\d|[qbw]{4})[a-z]{2,}+|[^\W\x00-\x7f]++"
    r"|\bn\"? *+[=:]|\b([2-9]|\d\d) ?[x×] ?\1\b|\b1 ?x ?1 *+:",
    re.IGNORECASE,
)
_LETTER = re.compile(r"[^\W\d_qQ]|×")
_COUNTER = re.compile(
    r"#? ?\d++ ?(?:/ ?\d++|%)|\d++\.\d++ ?s?|#\d++|\d++(?:-|\.\.)\d\d++|[-+*!i>✓✔]"
)
_WORDS = ["four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_NUMBER_WORDS = {word: str(number) for number, word in enumerate(_WORDS, 4)}
# Dates, times, decimals, versions, percentages, thousands and the names of files.
NOISE = re.compile(
    r"(?<![\w.])(?:\d{4}[-/]\d\d[-/]\d\d|\d\d?[/.]\d\d?[/.]\d{4}|\d++:\d\d:\d\d[.,\d]*+"
    r"|[\d.m]++s\b|v?\d++(?:\.\d++){2,}+"
    r"|\d++\.0*+[1-9]\d*+(?:e-?\d++)?|\d++ ?%|\(\d++ ?(?:-|\.\.|to) ?\d++\)"
    r"|(?<!,)\d{1,3}(?:,\d{3})++(?!,?\d)|(?<![/-])[\w/-]{1,80}+\.[a-z]{2,4}+\b)"
)
_ASKED = re.compile(r"(?:enter|how many|input|输入)[^:?>]{0,60}+[:?>] *+(\d{1,7})\s*+$")
_SIZES = re.compile(
    r"""
      (?<![\w.])n"?\ *+(?:==?|:|is\b)?\ *+"?(\d{1,7})(?![.\d])
    | (?<![\w.])(\d{1,7})\ ?(?:[x×*]|by)\ ?\2(?!\d)
    | (?:^\W*+|board[ _]?|grid\ |for\ |of\ |with\ |")(?:size|dimension)"?
        (?:\ of\ (?:the\ )?(?:chess)?board)?(?:\ is)?[ :=]*+(\d{1,7})(?![.\dx×]|\ [x×])
    | (?<![\w.\#])(?<!solution\ )(\d{1,7})[- _]?(?:queens\b(?!\ (?:att|are|sha|in\ conf))|个?皇后)
    | (?:^\W*+|of\ |num_?|\bn_?)queens"?\ *+[:=]\ *+(\d{1,7})(?!\d|[\s,]++\d)
    | queens\w*+\((\d{1,7})(?=\)|,\ *+[a-z_])
    | ^n?queens\ (\d{1,7})$
    | (?:/n?_?queens?|queens?\.[a-z]++)\ (\d{1,7})$
    | (?<=solutions\ for\ )(\d{1,7})(?![\dx×]|\ [x×])
    """,
    re.VERBOSE,
)
_TOTALS = re.compile(
    rf"""
      (?<![\w\#])(?<!of\ )(?<!第\ ){_NUMBER}\ ++
        (?:(?:distinct|unique|valid|possible|different|total)\ )*+
        (?:solutions?|ways|arrangements|configurations|answers)\b(?!\ (?:check|tri|test|ex))
    | {_NUMBER}\ (?:in\ total|altogether|total\W*+$)
    | (?:total\ of|found)\ {_NUMBER}\ (?:solutions?|boards)\b
    | (?<![第\d])(?<!第\ ){_NUMBER}\ *+[个种组](?:不同的?)?(?:解|方案|摆法|方法)
    | (?:共有?|总数|总计|解的个数|解的数量|方案数|解法数|解数)
        [为是:=\ ]*+{_NUMBER}(?!\ *+[步次毫秒])
    | (?: (?:solutions|solution.?count|solution\(s\)|ways|len\(\w++\)
          |(?:total|number\ of)\ (?:valid\ )?(?:boards|configurations|arrangements|results|answers))
          (?:(?!time|step|node|call|per\b|took)[^\d:=,]){{0,40}}?(?:[:=]|->|\bis|\bare)?
        | (?:^\W*+|§\W*+|,\W*+|the\ |grand\ |final\ )(?:total(?:\ count|\ found)?|count)"?
          (?:\ for\ §)?\ *+(?:[:=]|->|is)?
      )[ \t]*+{_NUMBER}{_ALONE}
    | §(?:\ board)?\W*+(?:(?:result|answer|output)\W*+)?{_NUMBER}\.?\s*+(?:$|\(|zz|in\ zz)
    """,
    re.VERBOSE,
)
_NOT_THE_TOTAL = re.compile(
    r"fundamental|symmetr|essential|\bfirst \d|first s|last|show|printing"
    r"|invalid|duplicate|wrong|expected"
    r"|so far|more|other|max|limit|partial|candidate|前|本质"
)
_NONE = re.compile(
    r"\bno (?:\w++ )?(?<!more )(?<!other )(?<!further )(?:solutions?|answers?|arrangements?|way)\b"
    r"|(?:not|n\"t) (?:exist|possible|solvable|be solved)|not found|impossible|unsolvable|\bunsat"
    r"|infeasible|无解|没有解|不存在"
)
_NULL = re.compile(
    r"(?:^|§|result|answer|solutions?|output|returned)\W*+"
    r"(none|null|nil|undefined|nothing|false|no|empty)\W*+$"
)
_RESULT = re.compile(
    rf"^\W*+(?:the )?(?:answer|result|ans|res|output|答案|结果)(?: is)?\W*+{_NUMBER}\.?$"
)
_MORE = re.compile(
    r"(?:\band|\.\.\.|\d) ++more\b|\betc\b|truncated|not shown|omitted|\bsnip|and so on|view more"
    r"|\d others|remaining (?:out|sol|lines)"
    r"|(?:lines|solutions|output|rest) (?:remov|skipp|cut|elid)"
    r"|省略|查看更多"
)


def has_word(text: str) -> bool:
    if not (_LETTER.search(text) and WORD.search(text)):
        return False
    # A row may be drawn with any letter, so long as it is used again and again.
    letters = [character for character in text[:200] if character.isalpha()]
    is_row = len(letters) >= 4 and len(set(letters)) <= 2 and not re.search(r"[\d:=]", text)
    return not (is_row and max(map(letters.count, set(letters))) >= len(letters) - 2 > 1)


def is_counter(text: str) -> bool:
    return _COUNTER.fullmatch(text) is not None


def with_digits(text: str) -> str:
    """In lower case, with "eight" as 8."""
    return re.sub(r"[a-z]{3,}", lambda word: _NUMBER_WORDS.get(word[0], word[0]), text.lower())


def claimed(text: str, n: int | None) -> tuple[Claim | None, str]:
    """What the line claims, and the rest of it in lower case."""
    text = with_digits(text.strip())
    if asked := _ASKED.search(text):
        # Where input was piped in, what follows the prompt is output.
        if n is not None or not re.search(r"\bn\b|size|queens|dimension|皇后", text):
            return Claim(total=int(asked[1]), says="number") if n else None, GAP
        return Claim(int(asked[1]) or None), GAP
    size, rest = _size(text)
    rest = re.sub(r"\d++\.\d++ ?\w*+", "zz", rest) if size and "§" in rest else rest
    total, says, rest = _total(rest, size)
    if (
        total is not None
        and size is None
        and (leading := re.match(r"\W*+(?:for )?(\d\d?)(?: *+[:,\t>-]| has )", rest))
    ):
        size = int(leading[1])
    claim = Claim(size)
    if total is not None:
        claim = Claim(size, total, says)
    elif _MORE.search(rest):
        claim = Claim(says="more")
    elif _NONE.search(rest):
        claim = Claim(size, says="none")
    elif null := _NULL.search(rest):
        claim = Claim(
            size, says="null" if null[1] in ("null", "none", "undefined", "false") else "none"
        )
    elif result := _RESULT.match(rest):
        claim = Claim(size, int(result[1].replace(",", "")), "result")
    return (claim if claim != Claim() else None), rest.replace("§", GAP)


def _size(text: str) -> tuple[int | None, str]:
    size = None

    def take(found: re.Match[str]) -> str:
        nonlocal size
        if re.match(r"[ \t,;|]++\d++[ \t,;|]++\d", text[found.end() : found.end() + 40]):
            return found[0]  # the first of a list
        size = size or int(found[found.lastindex or 0]) or None
        return " § "

    rest = _SIZES.sub(take, text)
    return size, re.sub(r"§\W{0,4}§", "§", rest).replace(" § ", "§ ").replace("for§", "for §")


def _total(text: str, size: int | None) -> tuple[int | None, Says, str]:
    """The first total that the line gives, how it is put, and the rest of the line."""
    best: tuple[int | None, Says, str] = None, "total", text
    for found in _TOTALS.finditer(text):
        before = re.split(r", |[(;]|\. ", text[max(found.start() - 100, 0) : found.start() + 2])
        clause = before[-1] + re.split(r", |[(;]|\. ", text[found.start() + 2 :][:100])[0]
        number = found[found.lastindex or 0]
        is_board = len(number) == size and max(number) <= str(size) and number != "1"
        if _NOT_THE_TOTAL.search(clause) or (is_board and found[0][0] == "§"):
            continue
        total, rest = (
            int(number.replace(",", "")),
            text[: found.start()] + GAP + text[found.end() :],
        )
        if "unique" in clause:
            best = total, "unique", rest
        elif found[0].endswith("1 solution") and "total" not in clause:
            return total, "found", rest
        else:
            return total, "total", rest
    return best
