"""Files as Western and Chinese versions of Windows save them."""

import pytest

from nqueens.text import decode


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('printf("voilà\\n");', "cp1252"),  # GB 18030 would take the backslash for half a character
        ("Número de soluções: 92", "cp1252"),
        ("第1种解法：", "gb2312"),
        ("順序不亂的解法：", "gb18030"),
    ],
)
def test_a_line_decodes_exactly(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_zip_from_western_windows_has_its_own_encoding():
    assert decode("José Müller".encode("cp437"), western="cp437") == "José Müller"
