"""The network's one hot loop, written with LLVM's vectors.

numba keeps a running sum of rows in memory. This keeps it in registers, on any processor.
"""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), _LANES)
_helpers: Any = cgutils


def _layer(_: Any, out: Any, at: Any, rows: Any, picks: Any, amounts: Any, count: Any) -> Any:
    """out[at] = max(0, rows[0] + the sum of amounts[i] * rows[picks[i]], for i below count).

    `out` and `rows` are float32 matrices in records, which is how their width is known here. It is
    a multiple of 16. With None for `picks`, the rows after the first are taken in order.
    """
    width = rows.shape[1]
    signature = types.void(out, types.intp, rows, picks, amounts, types.intp)

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        def element(argument: int, index: Any) -> Any:
            array = context.make_array(signature.args[argument])
            return builder.gep(array(context, builder, arguments[argument]).data, [index])

        def vectors(argument: int, row: Any) -> list[Any]:
            start = element(argument, builder.mul(row, row.type(width)))
            parts = (builder.gep(start, [row.type(lane)]) for lane in range(0, width, _LANES))
            return [builder.bitcast(part, _VECTOR.as_pointer()) for part in parts]

        def load(pointer: Any) -> Any:
            return builder.load(pointer, align=4, typ=_VECTOR)

        zero, number = _VECTOR(None), _helpers.intp_t
        totals = [_helpers.alloca_once_value(builder, load(b)) for b in vectors(2, number(0))]
        with _helpers.for_range(builder, arguments[5]) as loop:
            if picks == types.none:
                pick = builder.add(loop.index, number(1))
            else:
                pick = builder.load(element(3, loop.index))
            amount = builder.load(element(4, loop.index))
            spread = builder.insert_element(zero, amount, number(0))
            spread = builder.shuffle_vector(
                spread, zero, ir.VectorType(ir.IntType(32), _LANES)(None)
            )
            for total, part in zip(totals, vectors(2, pick), strict=True):
                term = builder.fmul(spread, load(part), flags=["fast"])
                builder.store(builder.fadd(load(total), term, flags=["fast"]), total)
        for total, part in zip(map(load, totals), vectors(0, arguments[1]), strict=True):
            positive = builder.fcmp_ordered(">", total, zero)
            builder.store(builder.select(positive, total, zero), part, align=4)

    return signature, generate


layer: Any = intrinsic(_layer)
