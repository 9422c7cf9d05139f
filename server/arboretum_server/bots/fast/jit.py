"""Compiling with numba, and keeping the result for the next process."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs

_F = TypeVar("_F", bound=Callable[..., Any])

Record = Any
"""One element of a structured array. Compiled code changes it in place."""
Array = np.ndarray[Any, np.dtype[Any]]

# Nothing compiled allocates, so numba's reference counting would only cost time.
_OPTIONS: Any = {"_nrt": False, "fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def _cache_folder() -> str | None:
    """numba misses a change to a function's callees, so each version of them gets a folder."""
    package = Path(__file__).parent.parent
    sources = sorted([*package.glob("fast/*.py"), *package.glob("tuning/games.py")])
    version = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]
    homes = [package / "__pycache__", platformdirs.user_cache_path("arboretum")]
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        homes.insert(0, Path(chosen))
    for home in homes:
        folder = home / f"compiled-{version}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return str(folder)
    return None


_CACHE = _cache_folder()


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
