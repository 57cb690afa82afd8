"""Has Linux refuse changes to real files. A limit cannot be lifted, and binds every process started afterwards.

Landlock stops writes to files. It does not cover their modes, owners, times and attributes, so a seccomp filter does.
"""

import contextlib
import ctypes
import errno
import os
import struct
import sys
from collections.abc import Iterable

import attrs

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _REMOVE_FILE, _MAKE_FILE, _TRUNCATE = 1 << 1, 1 << 5, 1 << 8, 1 << 14
# Writing, and the rights from removing a folder to moving between folders.
_CHANGES = _WRITE_FILE | sum(1 << bit for bit in range(4, 14))
_SIGNALS = 1 << 1
# Landlock's versions. The first refuses every rename between folders, so no job could commit.
_WITH_RENAMES, _WITH_TRUNCATE, _WITH_SIGNALS = 2, 3, 6
_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/stdout", "/dev/stderr")
SHARED_MEMORY = "/dev/shm"

_SET_SECCOMP, _FILTER_MODE, _NO_NEW_PRIVILEGES = 22, 2, 38
_LOAD, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_NUMBER, _ARCHITECTURE, _SIXTH_ARGUMENT = 0, 4, 56
_ALLOW, _SKIP_WITH_ERRNO = 0x7FFF0000, 0x00050000
# A filter cannot read a path. It lets a call through that has this in an argument which the call does not use.
_MARK = 0x5C4A7C11
_CURRENT_FOLDER = -100


@attrs.frozen
class _Calls:
    """One processor's numbers for system calls. `metadata` has each form of chmod, chown, utime and setxattr."""

    architecture: int
    connect: int
    truncate: int
    fchmodat: int
    metadata: tuple[int, ...]


_NEWER_METADATA = (452, 463, 466, 469)
_PROCESSORS = {
    "x86_64": _Calls(
        0xC000003E, 42, 76, 268, (*range(90, 95), 132, 188, 189, 190, 197, 198, 199, 235, 260, 261, 268, 280)
    ),
    "aarch64": _Calls(0xC00000B7, 203, 45, 53, (5, 6, 7, 14, 15, 16, 52, 53, 54, 55, 88)),
}
_libc = ctypes.CDLL(None, use_errno=True)


def obstacle() -> str | None:
    """Why this machine cannot confine a program, or None if it can."""
    if sys.platform != "linux" or os.uname().machine not in _PROCESSORS:
        return "that takes Linux on x86-64 or 64-bit Arm"
    if _landlock_version() < _WITH_RENAMES:
        return "that takes Linux 5.19 or later, with Landlock turned on"
    return None


def confine(scratch: str, semaphores: bool) -> None:
    """Allows changes only below `scratch`. A change of metadata, there too, seems to succeed and does nothing."""
    version, calls = _landlock_version(), _PROCESSORS[os.uname().machine]
    changes = _CHANGES | _TRUNCATE * (version >= _WITH_TRUNCATE)
    rules = dict.fromkeys(_DEVICES, _WRITE_FILE | changes & _TRUNCATE)
    if semaphores:
        rules[SHARED_MEMORY] = _WRITE_FILE | _MAKE_FILE | _REMOVE_FILE | changes & _TRUNCATE
    handled = struct.pack("QQQ", changes, 0, _SIGNALS * (version >= _WITH_SIGNALS))
    ruleset = _call("syscall", _CREATE_RULESET, handled, len(handled), 0)
    _allow(ruleset, scratch, changes)
    for path, rights in rules.items():
        with contextlib.suppress(OSError):  # it is absent, or a pipe, which needs no rule
            _allow(ruleset, path, rights)
    _call("prctl", _NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
    _skip(calls.metadata + _NEWER_METADATA, 0)
    if version < _WITH_TRUNCATE:
        _skip([calls.truncate], errno.EACCES)


def go_offline() -> None:
    """Lets the calling thread, and the programs that it starts, connect to nothing."""
    _skip([_PROCESSORS[os.uname().machine].connect], errno.EACCES)


def chmod(path: str, mode: int) -> None:
    """Takes effect in spite of `confine`."""
    _call("syscall", _PROCESSORS[os.uname().machine].fchmodat, _CURRENT_FOLDER, os.fsencode(path), mode, 0, 0, _MARK)


def _landlock_version() -> int:
    try:
        return _call("syscall", _CREATE_RULESET, 0, 0, 1)
    except OSError:
        return 0


def _allow(ruleset: int, path: str, rights: int) -> None:
    place = os.open(path, getattr(os, "O_PATH", 0))
    try:
        _call("syscall", _ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, place), 0)
    finally:
        os.close(place)


def _skip(numbers: Iterable[int], code: int) -> None:
    """Has the kernel answer these calls with `code`, without making them."""
    allow, skip = (_RETURN, 0, 0, _ALLOW), (_RETURN, 0, 0, _SKIP_WITH_ERRNO | code)
    # A step is an operation, the steps to pass over if it holds and if it does not, and an operand.
    steps = [
        *[(_LOAD, 0, 0, _ARCHITECTURE), (_JUMP_IF_EQUAL, 1, 0, _PROCESSORS[os.uname().machine].architecture), allow],
        (_LOAD, 0, 0, _NUMBER),
    ]
    unless_marked = [(_LOAD, 0, 0, _SIXTH_ARGUMENT), (_JUMP_IF_EQUAL, 0, 1, _MARK), allow, skip]
    for number in numbers:
        steps += [(_JUMP_IF_EQUAL, 0, len(unless_marked), number), *unless_marked]
    program = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in [*steps, allow]))
    _call("prctl", _SET_SECCOMP, _FILTER_MODE, struct.pack("HP", len(steps) + 1, ctypes.addressof(program)), 0, 0)


def _call(function: str, *arguments: int | bytes) -> int:
    result: int = _libc[function](*(ctypes.c_long(each) if isinstance(each, int) else each for each in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
