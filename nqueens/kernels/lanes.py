"""A 512-bit vector for kernels: eight 64-bit lanes, with `+`, `|`, `&`, `^`, `<<` and `>>`.

LLVM lowers it to the widest registers the processor has. Naming the vector outright means
that the join's speed doesn't hang on what the auto-vectoriser makes of a loop.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from nqueens.kernels.join_layout import LANES

unsigned = np.uint64  # an unsigned index spares Numba's test for a negative one

_VECTOR = ir.VectorType(ir.IntType(64), LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_lanes = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _intrinsic(typer: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(typer))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    words = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(words.data, [arguments[1]]), _VECTOR.as_pointer())


def _call(builder: Any, name: str, result: Any, vector: Any) -> Any:
    kind = ir.FunctionType(result, [vector.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [vector])


@_intrinsic
def load(typing: Any, words: Any, index: Any) -> Any:
    """`words[index : index + LANES]`. There is no bounds check."""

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
def count_ones(typing: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        per_lane = _call(builder, "llvm.ctpop.v8i64", _VECTOR, arguments[0])
        return _call(builder, "llvm.vector.reduce.add.v8i64", ir.IntType(64), per_lane)

    return types.int64(_lanes), generate


@_intrinsic
def zero_lanes(typing: Any, vector: Any) -> Any:
    """A bitmask of the lanes that are zero."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zero = builder.icmp_unsigned("==", arguments[0], _VECTOR(None))
        return builder.zext(builder.bitcast(zero, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(_lanes), generate


@_intrinsic
def any_ones(typing: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = _call(builder, "llvm.vector.reduce.or.v8i64", ir.IntType(64), arguments[0])
        return builder.icmp_unsigned("!=", word, word.type(0))

    return types.boolean(_lanes), generate


def _define(python_operator: Callable[..., Any], instruction: str) -> None:
    def result_type(left: Any, right: Any) -> Any:
        return _lanes if left == right == _lanes else None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments)

    type_callable(python_operator)(lambda context: result_type)
    lower_builtin(python_operator, _LanesType, _LanesType)(generate)


_define(operator.add, "add")
_define(operator.or_, "or_")
_define(operator.and_, "and_")
_define(operator.xor, "xor")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
