"""A 512-bit vector for kernels: eight 64-bit lanes, with `|`, `&`, `^`, `<<` and `>>`.

LLVM lowers it to the widest registers the processor has. Naming the vector outright means
that the join's speed doesn't hang on what the auto-vectoriser makes of a loop.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 8
_VECTOR = ir.VectorType(ir.IntType(64), LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_lanes = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _intrinsic(typer: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(typer))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    words = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(builder.bitcast(words.data, _VECTOR.as_pointer()), [arguments[1]])


def _call(builder: Any, name: str, result: Any, vector: Any) -> Any:
    kind = ir.FunctionType(result, [vector.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [vector])


@_intrinsic
def load(typing: Any, words: Any, index: Any) -> Any:
    """Vector number `index` of an array of words. There is no bounds check."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=8)

    return _lanes(words, types.int64), generate


@_intrinsic
def store(typing: Any, words: Any, index: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=8)

    return types.void(words, types.int64, _lanes), generate


@_intrinsic
def spread(typing: Any, word: Any) -> Any:
    """The word in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _lanes(types.int64), generate


@_intrinsic
def count_zeros(typing: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        inverse = builder.xor(arguments[0], _VECTOR([-1] * LANES))
        per_lane = _call(builder, "llvm.ctpop.v8i64", _VECTOR, inverse)
        return _call(builder, "llvm.vector.reduce.add.v8i64", ir.IntType(64), per_lane)

    return types.int64(_lanes), generate


def _define(python_operator: Callable[..., Any], instruction: str) -> None:
    @_intrinsic
    def apply(typing: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments)

        return _lanes(_lanes, _lanes), generate

    def choose(left, right):  # type: ignore[no-untyped-def]  # Numba compares it with the lambda
        return (lambda left, right: apply(left, right)) if left == right == _lanes else None

    overload(python_operator)(choose)


_define(operator.or_, "or_")
_define(operator.and_, "and_")
_define(operator.xor, "xor")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
