"""A scratch folder that takes every change to files, in front of the real ones, which are only read."""

import errno
import os
import shutil
from collections.abc import Callable

import attrs

from hadoopy.fs import disk
from hadoopy.history.units import size

COPY_LIMIT = 64 << 20
# Kept from before the redirection, which replaces it.
_rmtree = shutil.rmtree


@attrs.frozen(eq=False)
class Overlay:
    """A file that the program writes goes to the same absolute name below `scratch`, and is read from there."""

    scratch: str
    # Real files and folders that the program has deleted or replaced, and must no longer see.
    hidden: set[str] = attrs.Factory(set)
    # What the program would have done, for the report.
    held_back: dict[str, None] = attrs.Factory(dict)

    def copy_of(self, name: str) -> str:
        return f"{self.scratch}/files{name}"

    def hides(self, name: str) -> bool:
        return any(is_within(name, hidden) for hidden in self.hidden)

    def hide(self, name: str) -> None:
        self.hidden.add(name)

    def note(self, action: str) -> None:
        if "/hadoopy/ported/" not in action:  # hadoopy's own cache of ported Java
            self.held_back[action] = None


def is_within(name: str, folder: str) -> bool:
    return f"{name}/".startswith(folder.rstrip("/") + "/")


def check_copy_size(name: object, length: int) -> None:
    if length > COPY_LIMIT:
        raise OSError(f"explain changes only copies of files, and {name} is over its limit of {size(COPY_LIMIT)}")


def _error(code: int, name: str) -> OSError:
    return OSError(code, os.strerror(code), name)


@attrs.frozen
class DiskOverlay:
    """This machine's disk as the program is to see it."""

    _overlay: Overlay

    @property
    def scratch(self) -> str:
        return self._overlay.scratch

    @property
    def copies(self) -> str:
        return self._overlay.copy_of("")

    def is_exempt(self, name: str) -> bool:
        is_device = name.startswith(("/dev/", "/proc/")) and not is_within(name, "/dev/shm")
        return is_device or is_within(name, self._overlay.scratch)

    def to_read(self, name: str) -> str:
        if self.is_exempt(name):
            return name
        copy = self._overlay.copy_of(name)
        return copy if self._overlay.hides(name) or os.path.lexists(copy) and not os.path.isdir(name) else name

    def to_write(self, name: str, keep: bool = False, new: bool = False, noted: bool = True) -> str:
        """Where `name` may be changed. `keep` asks for its content there, and `new` for an error if it exists."""
        if self.is_exempt(name):
            return name
        current, copy = self.to_read(name), self._overlay.copy_of(name)
        if new and os.path.lexists(current):
            raise _error(errno.EEXIST, name)
        if not os.path.isdir(self.to_read(os.path.dirname(name))):
            raise _error(errno.ENOENT, name)
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        if current == name and os.path.exists(name):
            if os.path.isdir(name) and not keep:
                raise _error(errno.EISDIR, name)
            if noted:
                self._overlay.note(f"change {shown(name)}")
            if keep:
                self._copy(name)
                self._overlay.hide(name)
        return copy

    def _copy(self, name: str, copied: int = 0) -> int:
        copy = self._overlay.copy_of(name)
        if self.to_read(name) != name:
            return copied
        if os.path.isdir(name):
            os.makedirs(copy, exist_ok=True)
            for entry in os.listdir(name):
                copied = self._copy(os.path.join(name, entry), copied)
            return copied
        check_copy_size(shown(name), copied := copied + os.path.getsize(name))
        shutil.copyfile(name, copy)
        return copied

    def list(self, name: str) -> list[str]:
        entries = os.listdir(self.to_read(name))
        if self.to_read(name) != name or self.is_exempt(name):
            return entries
        copy = self._overlay.copy_of(name)
        kept = [entry for entry in entries if not self._overlay.hides(os.path.join(name, entry))]
        return list(dict.fromkeys(kept + (os.listdir(copy) if os.path.isdir(copy) else [])))

    def unlink(self, name: str) -> None:
        if disk.is_folder(self.to_read(name)):
            raise _error(errno.EISDIR, name)
        self._remove(name)

    def rmdir(self, name: str) -> None:
        if self.list(name):
            raise _error(errno.ENOTEMPTY, name)
        self._remove(name)

    def rmtree(self, name: str, ignore_errors: bool = False, *handler: object, **handlers: object) -> None:
        if not ignore_errors or os.path.lexists(self.to_read(name)):
            self._remove(name)

    def _remove(self, name: str) -> None:
        os.lstat(current := self.to_read(name))
        if current == name and not self.is_exempt(name):
            self._overlay.note(f"delete {shown(name)}")
        self.forget(name)

    def forget(self, name: str) -> None:
        """Makes `name` absent, whatever it was."""
        own = name if is_within(name, self._overlay.scratch) else self._overlay.copy_of(name)
        if own != name and os.path.lexists(name):
            self._overlay.hide(name)
        if disk.is_folder(own):
            _rmtree(own)
        elif os.path.lexists(own):
            os.unlink(own)

    def rename(self, rename: Callable[[str, str], object], source: str, target: str) -> None:
        if source != target:
            rename(self.to_write(source, keep=True), self.to_write(target, keep=os.path.isdir(self.to_read(target))))
            self.forget(source)


def shown(path: object) -> str:
    """A name or a qualified Path as the user would type it."""
    name = str(path).removeprefix("file:")
    return os.path.relpath(name) if is_within(name, os.getcwd()) else name
