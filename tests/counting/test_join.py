import zlib

import pytest

from nqueens.counting import halves
from nqueens.kernels import join


@pytest.mark.parametrize(
    ("n", "unit", "checksum"),
    [
        (15, 34, 0xBFA14E88),
        (16, 8, 0xA97AFB70),
        (17, 36, 0xE44BC3C0),
        (18, 32, 0x809BEE45),
        (19, 301, 0xF1C266E3),
        (20, 969, 0x03FD0F26),
    ],
)
def test_a_unit_s_tally_is_the_one_that_released_stores_hold(n, unit, checksum):
    assert zlib.crc32(halves.tally_unit(n, unit).astype("<u4").tobytes()) == checksum


@pytest.mark.parametrize("n", [16, 17])
def test_buffers_grow_without_losing_or_repeating_a_split(n, monkeypatch):
    expected = halves.tally_unit(n, 3)
    join_splits, capacities = join.join_splits, []

    def watched(splits, capacity, *tables):
        capacities.append(capacity)
        return join_splits(splits, capacity, *tables)

    monkeypatch.setattr(join, "join_splits", watched)
    monkeypatch.setattr(join, "FIRST_CAPACITY", join.BLOCK)
    assert halves.tally_unit(n, 3).tolist() == expected.tolist()
    assert len(set(capacities)) > 1
