"""Numba's cache on disk, which a crash or a full disk can leave in any state."""

import importlib.util
import sys

import numba
import pytest

SOURCE = """
from nqueens.kernels.jit import kernel

@kernel("int64(int64)")
def double(x):
    return 2 * x
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Imports a small kernel afresh, with its cache in `tmp_path`."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    (tmp_path / "small.py").write_text(SOURCE)

    def load():
        spec = importlib.util.spec_from_file_location("small", tmp_path / "small.py")
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "small", module)
        spec.loader.exec_module(module)
        return module.double

    return load


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: bytes(len(data))],
    ids=["empty", "truncated", "zeroed"],
)
def test_a_damaged_file_is_compiled_again_and_replaced(load, tmp_path, pattern, damage):
    load()
    (file,) = tmp_path.rglob(pattern)
    file.write_bytes(damage(file.read_bytes()))
    assert load()(21) == 42
    assert load().stats.cache_hits


def test_a_cache_that_cant_be_read_or_replaced_is_done_without(load, tmp_path):
    load()
    (file,) = tmp_path.rglob("*.nbi")
    file.unlink()
    file.mkdir()
    assert load()(21) == 42
