"""Loops over arrays, as machine code that leaves other threads free to run."""

from collections.abc import Callable
from functools import cache, wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_loading = Lock()


def compiled(loop: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compiled at its first call and then kept on disk, as importing numba takes 0.4 s and 120 MB.

    Such a loop checks no index and can't call another. It is handed the arrays that it fills: allocating them inside
    would triple the time that compiling takes.
    """

    @cache
    def machine_code() -> Any:
        import numba

        return numba.njit(cache=True, nogil=True)(loop)

    @wraps(loop)
    def call(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        with _loading:
            run = machine_code()
        return run(*arguments, **options)

    return call
