"""Turns this process's file calls to the overlay, for good. It guards against accidents, and is no sandbox."""

import builtins
import contextlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from typing import Any

from hadoopy.core.scope import current_task
from hadoopy.explain.overlay import DiskOverlay, Overlay, shown
from hadoopy.explain.scanning import Scan
from hadoopy.fs import disk

# Takes the real function, the absolute name, and the call's other arguments.
Handler = Callable[..., Any]

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# The audit events that change files, and which of their arguments name them.
_CHANGES = {
    "open": (0,),
    "os.link": (0, 1),
    "os.mkdir": (0,),
    "os.remove": (0,),
    "os.rename": (0, 1),
    "os.rmdir": (0,),
    "os.symlink": (1,),
    "os.truncate": (0,),
}


def _absolute(path: Any) -> str | None:
    return os.path.abspath(os.fsdecode(path)) if isinstance(path, str | bytes | os.PathLike) and path else None


class Guards:
    def __init__(self, overlay: Overlay) -> None:
        self._overlay = overlay
        self._disk = DiskOverlay(overlay)
        self._thread = threading.local()

    def install(self) -> None:
        os.mkdir(temporary := os.path.join(self._overlay.scratch, "tmp"))
        tempfile.tempdir = os.environ["TMPDIR"] = temporary
        sys.dont_write_bytecode = True
        handlers: list[tuple[list[Any], str, Handler]] = [
            ([builtins, io], "open", self._open),
            ([os], "open", self._open_descriptor),
            ([os], "stat lstat access scandir chdir listxattr", self._read),
            ([os], "chmod chown utime setxattr", self._touch),
            ([os], "listdir", lambda real, name: self._disk.list(name)),
            ([os], "mkdir", lambda real, name, mode=0o777: real(self._disk.to_write(name, new=True), mode)),
            ([os], "remove unlink", lambda real, name: self._disk.unlink(name)),
            ([os], "rmdir", lambda real, name: self._disk.rmdir(name)),
            ([shutil], "rmtree", lambda real, *arguments, **options: self._disk.rmtree(*arguments, **options)),
            ([os, disk], "rename replace rename_new", self._rename),
        ]
        for modules, names, handler in handlers:
            for module, name in [(module, name) for module in modules for name in names.split()]:
                if hasattr(module, name):
                    setattr(module, name, self._guarded(getattr(module, name), handler))
        self._cover_listings()
        self._hold_back_commands()
        sys.addaudithook(self._refuse_other_changes)

    def forget(self, name: str) -> None:
        with self._unguarded():
            self._disk.forget(name)

    def to_write(self, name: str) -> str:
        with self._unguarded():
            return self._disk.to_write(name)

    def is_users(self, name: str) -> bool:
        """Whether something real, and not a copy, goes by this name."""
        with self._unguarded():
            return not self._disk.is_exempt(name) and self._disk.to_read(name) == name and os.path.lexists(name)

    @contextlib.contextmanager
    def _unguarded(self) -> Iterator[None]:
        before, self._thread.inside = self._is_inside(), True
        try:
            yield
        finally:
            self._thread.inside = before

    def _is_inside(self) -> bool:
        return getattr(self._thread, "inside", False)

    def _guarded(self, real: Callable[..., Any], handler: Handler) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            options = {name: value for name, value in options.items() if value is not None}
            indirect = any(name.endswith(("dir_fd", "opener")) for name in options)
            if self._is_inside() or indirect or not (name := _absolute(arguments[0]) if arguments else None):
                return real(*arguments, **options)
            with self._unguarded():
                if self._disk.is_exempt(name) and handler != self._rename:
                    return real(*arguments, **options)
                return handler(as_given(name, arguments[0]), name, *arguments[1:], **options)

        def as_given(name: str, given: Any) -> Callable[..., Any]:
            """A file that stays where it is keeps the name that the program used."""
            return lambda path, *rest, **options: real(given if path == name else path, *rest, **options)

        # Like the function that it replaces, it must not turn into a method when a class's body names it.
        return staticmethod(call)

    def _read(self, real: Handler, name: str, *rest: Any, **options: Any) -> Any:
        return real(self._disk.to_read(name), *rest, **options)

    def _touch(self, real: Handler, name: str, *rest: Any, **options: Any) -> None:
        if (current := self._disk.to_read(name)) != name:
            real(current, *rest, **options)

    def _open(self, real: Handler, name: str, mode: str = "r", *rest: Any, **options: Any) -> Any:
        if set(mode).isdisjoint("wax+"):
            return self._read(real, name, mode, *rest, **options)
        return real(self._disk.to_write(name, keep="w" not in mode, new="x" in mode), mode, *rest, **options)

    def _open_descriptor(self, real: Handler, name: str, flags: int, mode: int = 0o777) -> int:
        if not flags & _WRITING:
            return self._read(real, name, flags, mode)
        keep = not flags & os.O_TRUNC and not os.path.isdir(name)
        return real(self._disk.to_write(name, keep=keep, new=bool(flags & os.O_EXCL)), flags, mode)

    def _rename(self, real: Handler, source: str, target: Any) -> None:
        self._disk.rename(real, source, os.path.abspath(os.fsdecode(target)))

    def _cover_listings(self) -> None:
        listdir, scandir = os.listdir, os.scandir

        def scan(path: Any = None) -> Any:
            folder = os.fspath(path) if isinstance(path, os.PathLike) else "." if path is None else path
            return Scan(folder) if isinstance(folder, str) and not self._is_inside() else scandir(folder)

        os.listdir = lambda path=".": listdir(path)  # type: ignore[assignment]
        os.scandir = staticmethod(scan)

    def _hold_back_commands(self) -> None:
        """What a driver's command, such as `rm -r out`, would do cannot be known. Tasks' commands do run."""
        system, start = os.system, subprocess.Popen.__init__

        def allowed(command: Any) -> Any:
            if current_task():
                return command
            words = str(command).split() if isinstance(command, str | bytes | os.PathLike) else list(command)
            self._overlay.note(f"run the command {words[0] if words else ''}")
            return "true"

        def start_allowed(process: Any, args: Any, *rest: Any, **options: Any) -> None:
            if (command := allowed(args)) is not args:
                options.pop("executable", None)
            start(process, command, *rest, **options)

        os.system = lambda command: system(allowed(command))
        subprocess.Popen.__init__ = start_allowed  # type: ignore[method-assign, assignment]

    def _refuse_other_changes(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _CHANGES or self._is_inside() or event == "open" and not arguments[2] & _WRITING:
            return
        for name in filter(None, (_absolute(arguments[index]) for index in _CHANGES[event])):
            if not self._disk.is_exempt(name):
                raise PermissionError(f"explain lets no program change {shown(name)}, and cannot redirect this {event}")
