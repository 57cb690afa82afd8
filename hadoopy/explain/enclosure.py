"""Keeps a program from changing real data: the kernel's limits, and the redirection of files, stores and clients."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterable
from typing import ClassVar

import attrs

from hadoopy.explain import clients, kernel, programs
from hadoopy.explain.overlay import DiskOverlay, Overlay
from hadoopy.explain.redirection import Redirection
from hadoopy.explain.remote import cover_remote_stores


@attrs.frozen(eq=False)
class Enclosure:
    """Entering it changes this process for good. Unpickling it has another process enter too, such as a launcher."""

    overlay: Overlay
    confined: bool
    online: bool
    files: Redirection = attrs.field(
        init=False,
        default=attrs.Factory(lambda self: Redirection(DiskOverlay(self.overlay), self.confined), takes_self=True),
    )
    _entered: ClassVar[list["Enclosure"]] = []

    def enter(self, arguments: Iterable[str]) -> None:
        os.mkdir(temporary := os.path.join(self.overlay.scratch, "tmp"))
        tempfile.tempdir = os.environ["TMPDIR"] = temporary
        if self.confined:
            kernel.confine(self.overlay.scratch, semaphores=not _has_data_in_shared_memory(arguments))
        self._redirect()

    def _redirect(self) -> None:
        self._entered.append(self)
        sys.dont_write_bytecode = True
        self.files.install()
        cover_remote_stores(self.overlay)
        clients.cover(self.files, self.online)
        programs.cover(self.overlay, self.confined, self.online)

    def __reduce__(self) -> tuple[Callable[..., "Enclosure"], tuple[object, ...]]:
        return _joined, (self.overlay, self.confined, self.online)


def _joined(overlay: Overlay, confined: bool, online: bool) -> Enclosure:
    """The kernel's limits were inherited, so only the redirection is missing."""
    if not Enclosure._entered:
        Enclosure(overlay, confined, online)._redirect()
    Enclosure._entered[0].overlay.hidden.update(overlay.hidden)
    return Enclosure._entered[0]


def _has_data_in_shared_memory(arguments: Iterable[str]) -> bool:
    """multiprocessing needs to make its semaphores there, but some people use it as a fast disk."""
    with contextlib.suppress(OSError), os.scandir(kernel.SHARED_MEMORY) as entries:
        has_folder = any(entry.is_dir() and os.access(entry, os.W_OK) for entry in entries)
        return has_folder or any(kernel.SHARED_MEMORY in word for word in (os.getcwd(), *arguments))
    return True
