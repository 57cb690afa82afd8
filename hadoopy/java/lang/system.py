"""System and Runtime."""

from __future__ import annotations

import atexit
import gc
import os
import sys
import time
from collections.abc import MutableSequence, Sequence
from typing import TYPE_CHECKING, NoReturn, TypeVar

from hadoopy.java._values import identity_hash
from hadoopy.java.defaults import DEFAULTS
from hadoopy.java.io.printing import Console, PrintStream

if TYPE_CHECKING:
    from hadoopy.java.io.byte_streams import InputStream
    from hadoopy.java.lang.objects import Runnable
    from hadoopy.java.util.maps import Map
    from hadoopy.java.util.properties import Properties

T = TypeVar("T")


def _properties() -> Properties:
    import getpass
    import tempfile

    from hadoopy.java.util.properties import Properties

    if isinstance(known := DEFAULTS.get("Properties"), Properties):
        return known
    system = os.uname()
    properties = DEFAULTS["Properties"] = Properties()
    properties.putAll({
        "file.encoding": "UTF-8",
        "file.separator": "/",
        "java.io.tmpdir": tempfile.gettempdir(),
        "line.separator": "\n",
        "os.arch": "amd64" if system.machine == "x86_64" else system.machine,
        "os.name": "Mac OS X" if system.sysname == "Darwin" else system.sysname,
        "os.version": system.release,
        "path.separator": ":",
        "user.dir": os.getcwd(),
        "user.home": os.path.expanduser("~"),
        "user.name": getpass.getuser(),
    })  # fmt: skip
    return properties


class _StandardInput:
    """Wraps `sys.stdin` on first use."""

    def __get__(self, instance: object, owner: type[System]) -> InputStream:
        from hadoopy.java.io.byte_streams import BufferedInputStream

        owner.in_ = BufferedInputStream(sys.stdin.buffer)
        return owner.in_


class System:
    """`System.out` and `System.err` write to whatever `sys.stdout` and `sys.stderr` are at the time."""

    out = PrintStream(Console("stdout"))
    err = PrintStream(Console("stderr"))
    in_: InputStream | _StandardInput = _StandardInput()

    identityHashCode = staticmethod(identity_hash)
    getProperties = staticmethod(_properties)
    nanoTime = staticmethod(time.monotonic_ns)

    @staticmethod
    def setOut(stream: PrintStream) -> None:
        System.out = stream

    @staticmethod
    def setErr(stream: PrintStream) -> None:
        System.err = stream

    @staticmethod
    def exit(status: int) -> NoReturn:
        sys.exit(status)

    @staticmethod
    def currentTimeMillis() -> int:
        return time.time_ns() // 1_000_000

    @staticmethod
    def lineSeparator() -> str:
        return "\n"

    @staticmethod
    def gc() -> None:
        gc.collect()

    @staticmethod
    def getenv(name: str | None = None) -> str | Map[str, str] | None:
        from hadoopy.java.util.hashed import HashMap

        return HashMap(os.environ) if name is None else os.environ.get(name)

    @staticmethod
    def getProperty(name: str, default: str | None = None) -> str | None:
        return _properties().getProperty(name, default)

    @staticmethod
    def setProperty(name: str, value: str) -> object:
        return _properties().setProperty(name, value)

    @staticmethod
    def clearProperty(name: str) -> object:
        return _properties().remove(name)

    @staticmethod
    def arraycopy(source: Sequence[T], start: int, target: MutableSequence[T], offset: int, count: int) -> None:
        if min(start, offset, count) < 0 or start + count > len(source) or offset + count > len(target):
            raise IndexError(
                f"arraycopy: {count} elements from index {start} of {len(source)} to index {offset} of {len(target)}"
            )
        target[offset : offset + count] = source[start : start + count]


class Runtime:
    @staticmethod
    def getRuntime() -> Runtime:
        return Runtime()

    def availableProcessors(self) -> int:
        return os.cpu_count() or 1

    def maxMemory(self) -> int:
        """The machine's, since Python has no heap of a fixed size."""
        return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")

    totalMemory = maxMemory

    def freeMemory(self) -> int:
        """What is left beside the most that this process has held."""
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        return self.maxMemory() - unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    def addShutdownHook(self, hook: Runnable) -> None:
        atexit.register(hook.run)

    def gc(self) -> None:
        gc.collect()

    def exit(self, status: int) -> NoReturn:
        sys.exit(status)
