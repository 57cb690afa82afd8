"""Turns this process's file calls to the overlay, so that a program runs on where the kernel would refuse it."""

import _io
import builtins
import contextlib
import functools
import importlib
import io
import os
import posix
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Self

import attrs

from hadoopy.explain import kernel
from hadoopy.explain.overlay import DiskOverlay, is_within
from hadoopy.fs import disk

Call = Callable[..., object]
Name = str | bytes | os.PathLike[str]

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# They keep `open` or `os.unlink` under a name of their own from the time when they were imported.
_EARLY_BINDERS = ("bz2", "tarfile", "tempfile")


@attrs.frozen
class Redirection:
    """A handler is given the real function, the absolute name, and the call's other arguments."""

    _disk: DiskOverlay
    _confined: bool
    _thread: threading.local = attrs.Factory(threading.local)

    def install(self) -> None:
        handlers: list[tuple[list[ModuleType], str, Call]] = [
            ([builtins, io, _io], "open", self._open),
            ([os], "open", self._open_descriptor),
            ([os], "stat lstat access scandir chdir readlink listxattr", self._read),
            ([os], "chmod", self._chmod),
            ([os], "chown utime setxattr", self._touch),
            ([os], "listdir", lambda real, name: self._disk.list(name)),
            ([os], "mkdir", lambda real, name, mode=0o777: real(self._disk.to_write(name, new=True), mode)),
            ([os], "truncate", self._truncate),
            ([os], "remove unlink", lambda real, name: self._disk.unlink(name)),
            ([os], "rmdir", lambda real, name: self._disk.rmdir(name)),
            ([shutil], "rmtree", lambda real, *arguments, **options: self._disk.rmtree(*arguments, **options)),
            ([os, disk], "rename replace rename_new", self._rename),
        ]
        for modules, names, handler in handlers:
            for module, name in [(module, name) for module in modules for name in names.split()]:
                if hasattr(module, name):
                    setattr(module, name, self._redirected(getattr(module, name), handler))
        vars(os).update(
            listdir=staticmethod(functools.partial(lambda real, path=".": real(path), os.listdir)),
            scandir=staticmethod(functools.partial(self._scan, os.scandir)),
            symlink=staticmethod(functools.partial(self._link, os.symlink)),
            link=staticmethod(functools.partial(self._link, os.link)),
        )
        # The import system calls these, and has to find modules that the program wrote, such as ported Java.
        vars(posix).update(stat=os.stat, listdir=os.listdir)
        for name in sys.modules.keys() & _EARLY_BINDERS:
            importlib.reload(sys.modules[name])

    def forget(self, name: str) -> None:
        with self._suspended():
            self._disk.forget(name)

    def to_read(self, name: str) -> str:
        with self._suspended():
            return self._disk.to_read(name)

    def to_write(self, name: str, keep: bool = False) -> str:
        with self._suspended():
            return self._disk.to_write(name, keep, noted=False)

    def is_users(self, name: str) -> bool:
        """Whether something real, and not a copy, goes by this name."""
        with self._suspended():
            return not self._disk.is_exempt(name) and self._disk.to_read(name) == name and os.path.lexists(name)

    @contextlib.contextmanager
    def _suspended(self) -> Iterator[None]:
        before, self._thread.suspended = self._is_suspended(), True
        try:
            yield
        finally:
            self._thread.suspended = before

    def _is_suspended(self) -> bool:
        return getattr(self._thread, "suspended", False)

    def _redirected(self, real: Call, handler: Call) -> Call:
        def call(*arguments: object, **options: object) -> object:
            options = {name: value for name, value in options.items() if value is not None}
            given, *rest = arguments or [options.pop(name) for name in options.keys() & {"file", "path", "src"}] or [0]
            indirect = any(name.endswith(("dir_fd", "opener")) for name in options)
            if self._is_suspended() or indirect or not (given and isinstance(given, str | bytes | os.PathLike)):
                return real(*arguments or [given], **options)

            def as_given(path: str, *rest: object, **options: object) -> object:
                """A file that stays where it is keeps the name that the program used."""
                return real(given if path == _plain(given) else path, *rest, **options)

            with self._suspended():
                name = self._absolute(given)
                if self._disk.is_exempt(name) and handler not in (self._rename, self._chmod):
                    return real(given, *rest, **options)
                return handler(as_given, name, *rest, **options)

        # Like the function that it replaces, it must not turn into a method when a class's body names it.
        return staticmethod(call)

    def _read(self, real: Call, name: str, *rest: object, **options: object) -> object:
        return real(self._disk.to_read(name), *rest, **options)

    def _touch(self, real: Call, name: str, *rest: object, **options: object) -> None:
        if is_within(own := os.path.realpath(self._disk.to_read(name), strict=True), self._disk.scratch):
            real(own, *rest, **options)

    def _chmod(self, real: Call, name: str, mode: int, follow_symlinks: bool = True) -> None:
        self._touch(kernel.chmod if self._confined else real, name, mode)

    def _open(self, real: Call, name: str, mode: str = "r", *rest: object, **options: object) -> object:
        if set(mode).isdisjoint("wax+"):
            return self._read(real, name, mode, *rest, **options)
        return real(self._disk.to_write(name, keep="w" not in mode, new="x" in mode), mode, *rest, **options)

    def _open_descriptor(self, real: Call, name: str, flags: int, mode: int = 0o777) -> object:
        if not flags & _WRITING:
            return self._read(real, name, flags, mode)
        keep = not flags & os.O_TRUNC and not os.path.isdir(name)
        return real(self._disk.to_write(name, keep=keep, new=bool(flags & os.O_EXCL)), flags, mode)

    def _truncate(self, real: Call, name: str, length: int) -> None:
        with open(self._disk.to_write(name, keep=True), "r+b") as file:
            file.truncate(length)

    def _rename(self, real: Call, src: str, dst: Name) -> None:
        self._disk.rename(real, src, self._absolute(dst))

    def _link(self, real: Call, src: Name, dst: Name, *rest: object, **options: object) -> None:
        with self._suspended():
            name = self._absolute(dst)
            base = os.path.dirname(name) if real.__name__ == "symlink" else ""
            moved = self._disk.to_read(self._absolute(os.path.join(base, os.fsdecode(src))))
            real(moved, self._disk.to_write(name, new=True), *rest, **options)

    def _absolute(self, given: Name) -> str:
        """In a folder that the program made and entered, which lies in scratch, `..` must lead back to real ones."""
        name, copies = _plain(given), self._disk.copies
        return name.removeprefix(copies) or "/" if is_within(name, copies) and is_within(os.getcwd(), copies) else name

    def _scan(self, real: Call, path: Name | int | None = None) -> object:
        folder = os.fspath(path) if isinstance(path, os.PathLike) else "." if path is None else path
        if isinstance(folder, str) and not self._is_suspended():
            return _Scan(folder, iter(os.listdir(folder)))
        return real(folder)


def _plain(name: Name) -> str:
    return os.path.abspath(os.fsdecode(name))


@attrs.frozen
class _Entry:
    """An `os.DirEntry` in terms of `os.stat`, so that `glob` and `os.walk` see the overlay too."""

    name: str
    path: str

    def __fspath__(self) -> str:
        return self.path

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self.path, follow_symlinks=follow_symlinks)

    def inode(self) -> int:
        return os.lstat(self.path).st_ino

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isdir(self.path) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isfile(self.path) and (follow_symlinks or not self.is_symlink())

    def is_symlink(self) -> bool:
        return os.path.islink(self.path)

    def is_junction(self) -> bool:
        return False


@attrs.define
class _Scan(Iterator[_Entry]):
    """Stands for what `os.scandir` returns."""

    _folder: str
    _names: Iterator[str]

    def __next__(self) -> _Entry:
        return _Entry(name := next(self._names), os.path.join(self._folder, name))

    def close(self) -> None:
        self._names = iter(())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
