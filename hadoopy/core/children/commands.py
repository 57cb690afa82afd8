"""Turns a user's command into one that the system can start, or says why there is none."""

import os
import shutil
import tempfile
from collections.abc import Sequence

# ELF, then Mach-O in its thin and universal forms.
_BINARY_MAGICS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_SHELLS = ("sh", "bash", "dash", "ksh", "zsh")
_BYTE_ORDER_MARKS = (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")


class ProgramError(OSError):
    """A task's program could not start, or failed. The message is complete without a traceback."""

    # The exit status, if that is what was wrong, and the end of what the program wrote to stderr.
    status: int | None = None
    stderr = ""


def startable(command: Sequence[str], folder: str, search_path: str) -> list[str]:
    """`command` as it can be executed from `folder`. The user's file is never changed, even if it has no run bit."""
    name, *arguments = command
    path = _locate(name, folder, search_path)
    if os.path.basename(name) in _SHELLS:
        _check_shell_script(arguments, folder)
    runnable = os.access(path, os.X_OK)
    if runnable and not os.access(path, os.R_OK):
        return [path, *arguments]
    with open(path, "rb") as file:
        first_line = file.readline(4096)
    if first_line.startswith(_BINARY_MAGICS):
        return [path if runnable else _runnable_copy(path, folder), *arguments]
    interpreter = _interpreter(name, first_line, folder, search_path)
    if runnable and first_line.startswith(b"#!"):
        return [path, *arguments]
    return [*interpreter, path, *arguments]


def _locate(name: str, folder: str, search_path: str) -> str:
    nearby = os.path.normpath(os.path.join(folder, name))
    if os.path.isfile(nearby):
        return nearby
    if "/" not in name and (found := shutil.which(name, path=search_path)):
        return os.path.abspath(found)
    if os.path.isabs(name):
        raise ProgramError(f"the program {name} {'is not a file' if os.path.exists(name) else 'does not exist'}.")
    raise ProgramError(
        f"the program {name} is neither in the task's folder nor on the PATH. "
        "Send it along with -files and call it by its bare name, or give its absolute path."
    )


def _runnable_copy(path: str, folder: str) -> str:
    copy = shutil.copy(path, tempfile.mkdtemp(prefix=".program-", dir=folder))
    os.chmod(copy, 0o700)
    return copy


def _interpreter(name: str, first_line: bytes, folder: str, search_path: str) -> list[str]:
    _check_saved_as_script(name, first_line)
    if first_line.startswith(b"#!") and (words := os.fsdecode(first_line[2:]).strip().split(None, 1)):
        missing = _missing_interpreter(words, folder, search_path)
        if missing:
            advice = "python3" if os.path.basename(missing) in ("python", "python2") else "one that is"
            raise ProgramError(
                f"the first line of {name} asks for the interpreter {missing}, which is not installed. Name {advice}."
            )
        return words
    if name.endswith(".py"):
        raise ProgramError(
            f"{name} has no #! line. Make its first line #!/usr/bin/env python3, or run 'python3 {name}'."
        )
    return ["/bin/sh"]


def _check_shell_script(arguments: list[str], folder: str) -> None:
    """A shell takes a CR for part of a word, and so may give a wrong answer with no error."""
    name = next((word for word in arguments if not word.startswith("-")), "")
    if "-c" not in arguments and os.path.isfile(path := os.path.join(folder, name)):
        with open(path, "rb") as file:
            _check_saved_as_script(name, file.readline(4096))


def _check_saved_as_script(name: str, first_line: bytes) -> None:
    if first_line.startswith(_BYTE_ORDER_MARKS):
        raise ProgramError(
            f"{name} starts with a byte-order mark, which hides its first line. Save it as UTF-8 without one."
        )
    if b"\0" in first_line:
        raise ProgramError(f"{name} is neither a script nor a program built for this system.")
    if b"\r" in first_line:
        raise ProgramError(
            f"the first line of {name} ends in a carriage return (CR): the file has Windows line endings (CRLF). "
            "Save it with Unix line endings (LF), for example with dos2unix."
        )


def _missing_interpreter(words: list[str], folder: str, search_path: str) -> str | None:
    if not shutil.which(os.path.join(folder, words[0])):
        return words[0]
    if os.path.basename(words[0]) != "env" or len(words) == 1:
        return None
    wanted = words[1].split()[0]
    if wanted.startswith("-") or "=" in wanted:
        return None
    # Relative entries, such as an unpacked archive's `venv/bin`, count from the task's folder.
    folders = os.pathsep.join(os.path.join(folder, entry) for entry in search_path.split(os.pathsep))
    return None if shutil.which(os.path.join(folder, wanted) if "/" in wanted else wanted, path=folders) else wanted
