"""What the brackets around the boards say about the answer as a whole."""

import re
from dataclasses import replace

from nqueens.checking.reading.model import Reading
from nqueens.checking.reading.pieces import Piece

_LEETCODE_ROWS = re.compile(r'(?:"[Q.]++"[,\s]*+)++')


def with_shape(reading: Reading, pieces: list[Piece]) -> Reading:
    deepest = max(piece.depth for piece in pieces)
    inner = [piece for piece in pieces if piece.depth == deepest]
    around_each = min((piece.gap.closers for piece in inner[1:]), default=0)
    is_list = len(reading.positions) > 1 or deepest - around_each > 1
    sentence = reading.sentence
    strings = {piece.text for piece in inner if '"' in piece.text}
    fits = deepest == 2 and all(map(_LEETCODE_ROWS.fullmatch, strings))
    if is_list and deepest and strings and not fits:
        sentence += " LeetCode itself takes only a list of lists of strings such as “.Q..”."
    return replace(reading, sentence=sentence, is_list=is_list)
