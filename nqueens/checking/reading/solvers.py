"""Boards as chess programs and SAT solvers write them."""

import re
from math import isqrt

from nqueens.checking.reading.model import Draft, Form, Found
from nqueens.language import _, quoted
from nqueens.text.refusals import Unreadable, check_amount
from nqueens.text.tokens import AnyToken, Fen, Numbers, Token, only


def read_fen(tokens: list[AnyToken]) -> Found:
    positions = only(Fen, tokens)
    check_amount("boards", len(positions))
    return Found(list(map(_fen_board, positions)))


def _fen_board(token: Token[Fen]) -> Draft:
    """In a rank such as `1Q2`, each number counts empty squares."""
    n = len(token.content.ranks)
    queens = []
    for row, rank in enumerate(token.content.ranks):
        column = 0
        for item in re.findall(r"\d{1,7}|[Qq]", rank):
            if item.isdecimal():
                column += int(item)
            else:
                queens.append((row, column))
                column += 1
        if column != n:
            why = _("The FEN rank %(rank)s doesn't have %(n)s squares.", rank=quoted(rank), n=n)
            raise Unreadable(token.line, why)
    return Draft.of([token], n, queens, Form("fen"), in_list=token.depth > 0)


def read_sat(tokens: list[AnyToken]) -> Found:
    """A model has a literal for each square, in order: `-1 2 -3 -4 …`, and perhaps a last 0."""
    models: list[list[Token[Numbers]]] = []
    for token in only(Numbers, tokens):
        values = token.content.values
        if tuple(map(abs, values[:3])) == (1, 2, 3) and min(values[:4]) < -1:
            models.append([token])
        elif models and _goes_on(models[-1][-1], token):
            models[-1].append(token)
    return Found(list(map(_sat_board, models)))


def _goes_on(last: Token[Numbers], token: Token[Numbers]) -> bool:
    return token.line <= last.last_line + 1 and last.content.values[-1] != 0


def _sat_board(model: list[Token[Numbers]]) -> Draft:
    literals = [value for token in model for value in token.content.values if value]
    n = isqrt(len(literals))
    if list(map(abs, literals)) != list(range(1, n * n + 1)):
        why = _("A SAT model needs one literal for each square, in order from 1 to n × n.")
        raise Unreadable(model[0].line, why)
    queens = [divmod(literal - 1, n) for literal in literals if literal > 0]
    return Draft.of(model, n, queens, Form("sat"))
