"""The few things that `os` lacks for work on this machine's disk."""

import contextlib
import errno
import fcntl
import functools
import grp
import os
import pwd
import stat
from collections.abc import Callable

from hadoopy.fs._rename import try_rename_new


@functools.cache
def owner_name(uid: int) -> str:
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)


@functools.cache
def group_name(gid: int) -> str:
    try:
        return grp.getgrgid(gid).gr_name
    except KeyError:
        return str(gid)


def is_folder(path: str) -> bool:
    """True for a real folder, and false for a link to one."""
    return os.path.isdir(path) and not os.path.islink(path)


def remove_tree(path: str) -> bool:
    """Removes a file, link or tree, never following a link, and says whether there was one."""
    try:
        if not is_folder(path):
            os.unlink(path)
        elif not os.listdir(path):
            os.rmdir(path)
        else:
            import shutil

            shutil.rmtree(path)
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def sync(path: str) -> None:
    """Waits until a file's data, or a folder's list of names, has been handed to the drive."""
    mode = os.lstat(path).st_mode
    if stat.S_ISREG(mode) or stat.S_ISDIR(mode):
        _on_descriptor(path, os.fsync)


def flush_drive(path: str) -> None:
    """On macOS, `fsync` leaves data in the drive's own cache. One call writes out all that was synced before."""
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        _on_descriptor(path, lambda descriptor: fcntl.fcntl(descriptor, full_sync))


def _on_descriptor(path: str, call: Callable[[int], object]) -> None:
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except PermissionError:
        os.sync()
        return
    try:
        call(descriptor)
    except OSError as error:
        # Some network and virtual file systems have nothing to sync, above all for a folder.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS, errno.ENOTTY):
            raise OSError(error.errno, error.strerror, path) from None
    finally:
        os.close(descriptor)


def rename_new(source: str, target: str) -> None:
    """Renames in one step, and raises FileExistsError rather than replace anything."""
    code = try_rename_new(os.fsencode(source), os.fsencode(target))
    if code in (errno.ENOSYS, errno.EINVAL, errno.ENOTSUP):
        _reserve_and_rename(source, target)
    elif code:
        raise OSError(code, os.strerror(code), source, None, target)


def _reserve_and_rename(source: str, target: str) -> None:
    """For NFS and the like: takes the name exclusively, then replaces only that placeholder."""
    folder = is_folder(source)
    if folder:
        os.mkdir(target)
    else:
        os.close(os.open(target, os.O_CREAT | os.O_EXCL | os.O_WRONLY))
    try:
        os.rename(source, target)
    except OSError:
        with contextlib.suppress(OSError):
            (os.rmdir if folder else os.unlink)(target)
        raise
