"""Keeps the thread pools of numerical libraries to a task's share of the cores."""

import contextlib
import gc
import importlib
import os
import sys
from collections.abc import Iterator

# Libraries read these as they load, and some start their threads at once.
_READ_AT_IMPORT = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMEXPR_NUM_THREADS")
_VARIABLES = (
    *_READ_AT_IMPORT,
    *("BLIS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "RAYON_NUM_THREADS", "POLARS_MAX_THREADS", "LOKY_MAX_CPU_COUNT"),
)
_NO_THREADS = dict.fromkeys(_READ_AT_IMPORT, "1") | {"JE_ARROW_MALLOC_CONF": "background_thread:false"}


@contextlib.contextmanager
def no_threads() -> Iterator[None]:
    """Has the libraries that load meanwhile start no pools. Each attempt then gives those their size."""
    before = {name: os.environ.get(name) for name in _NO_THREADS}
    os.environ.update(_NO_THREADS)
    yield
    for name, value in before.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value


def import_all(names: list[str]) -> None:
    was_collecting = gc.isenabled()
    gc.disable()  # An import leaves next to no garbage, and looking for it takes a twentieth of the time.
    for name in names:
        if name not in sys.modules:
            # The task that needs a missing one says so.
            with contextlib.suppress(Exception):
                importlib.import_module(name)
    if was_collecting:
        gc.enable()


class NativePools:
    """Leaves alone the variables that the program has set. Its OMP_NUM_THREADS, or the like, sizes every pool."""

    def __init__(self, size: int | None) -> None:
        """`size` is that of the pools of the libraries that are loaded, if it is known."""
        self._size = size
        self._unset = [name for name in _VARIABLES if name not in os.environ]
        chosen = (os.environ.get(name, "") for name in _READ_AT_IMPORT[:3])
        self._chosen = next((int(text) for text in chosen if text.isdecimal()), 0)
        self._in_variables = 0

    def announce(self, share: int) -> None:
        """For the libraries that load later, and the programs that the task starts."""
        if (threads := self._chosen or share) != self._in_variables:
            os.environ.update(dict.fromkeys(self._unset, str(threads)))
            self._in_variables = threads

    def preload(self, modules: list[str]) -> None:
        with no_threads():
            import_all(modules)
        # Otherwise each attempt would touch, and so copy, every page of their objects.
        gc.freeze()
        self._size = 1 if self._size == 1 else None

    def limit(self, share: int) -> None:
        self.announce(share)
        if (threads := self._chosen or share) == self._size:
            return
        self._size = threads
        # Every library that has such a pool imports NumPy.
        if "numpy" in sys.modules:
            import threadpoolctl

            threadpoolctl.threadpool_limits(threads)
        with contextlib.suppress(KeyError):
            sys.modules["pyarrow"].set_cpu_count(threads)
