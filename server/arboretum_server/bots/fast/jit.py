"""Compiling with numba, and keeping the result for the next process."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from arboretum_server.bots import compiled

_F = TypeVar("_F", bound=Callable[..., Any])

Record = Any
"""One element of a structured array. Compiled code changes it in place."""
Array = np.ndarray[Any, np.dtype[Any]]

# Nothing compiled allocates, so numba's reference counting would only cost time.
_OPTIONS: Any = {"_nrt": False, "fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}


_CACHE = str(compiled.folder() or "")


def _widened(dispatcher: Any) -> Any:
    """Compiles once for all whole numbers, and not again for each width and each constant."""
    usual = dispatcher.get_call_template

    def widen(kind: Any) -> Any:
        types: Any = numba.types
        return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)

    dispatcher.get_call_template = lambda args, kws: usual(tuple(map(widen, args)), kws)
    return dispatcher


def inner(function: _F) -> _F:
    """Compiles a function that only compiled code calls."""
    return cast(_F, _widened(numba.njit(**_OPTIONS | {"no_cpython_wrapper": True})(function)))


def entry(function: _F) -> _F:
    """Compiles a function that Python calls. With nowhere to write, each process compiles anew."""
    config: Any = numba.config
    usual, config.CACHE_DIR = config.CACHE_DIR, _CACHE
    try:
        return cast(_F, _widened(numba.njit(cache=bool(_CACHE), nogil=True, **_OPTIONS)(function)))
    finally:
        config.CACHE_DIR = usual


def records(layout: np.dtype[Any], count: int) -> Array:
    """Zeroed, and starting on a cache line, where vectors load fastest."""
    memory = np.zeros(count * layout.itemsize + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][: count * layout.itemsize].view(layout)
