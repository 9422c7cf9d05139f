"""The network's one hot loop, written with LLVM's vectors.

numba keeps a running sum of rows in memory. This keeps it in registers, on any processor.
"""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _layer(_: Any, out: Any, at: Any, rows: Any, picks: Any, amounts: Any, count: Any) -> Any:
    """out[at] = max(0, rows[0] + the sum of amounts[i] * rows[picks[i]], for i below count).

    `out` and `rows` are float32 matrices in records, which is how their width is known here. With
    None for `picks`, the rows after the first are taken in order.
    """
    width = rows.shape[1]
    vector = ir.VectorType(ir.FloatType(), width)
    signature = types.void(out, types.intp, rows, picks, amounts, types.intp)

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        def element(argument: int, index: Any) -> Any:
            array = context.make_array(signature.args[argument])
            return builder.gep(array(context, builder, arguments[argument]).data, [index])

        def row(argument: int, index: Any) -> Any:
            start = element(argument, builder.mul(index, index.type(width)))
            return builder.bitcast(start, vector.as_pointer())

        first = builder.load(row(2, cgutils.intp_t(0)), align=4, typ=vector)
        total = cgutils.alloca_once_value(builder, first)  # type: ignore[no-untyped-call]
        with cgutils.for_range(builder, arguments[5]) as loop:
            if picks == types.none:
                pick = builder.add(loop.index, loop.index.type(1))
            else:
                pick = builder.load(element(3, loop.index))
            amount = builder.load(element(4, loop.index))
            lanes = ir.Constant(ir.VectorType(cgutils.int32_t, width), None)
            spread = builder.insert_element(vector(None), amount, cgutils.int32_t(0))
            spread = builder.shuffle_vector(spread, spread, lanes)
            term = builder.load(row(2, pick), align=4, typ=vector)
            term = builder.fmul(spread, term, flags=["fast"])
            builder.store(builder.fadd(builder.load(total), term, flags=["fast"]), total)
        result = builder.load(total)
        result = builder.select(
            builder.fcmp_ordered(">", result, vector(None)), result, vector(None)
        )
        builder.store(result, row(0, arguments[1]), align=4)

    return signature, generate


layer: Any = intrinsic(_layer)
