"""`${name}` references in the values of settings."""

import os
import pwd
import re
import sys
from collections.abc import Callable

MAX_SUBSTITUTIONS = 20

_REFERENCE = r"\$\{([^}$ ]+)\}"


def _user_name() -> str:
    try:
        return os.environ.get("LOGNAME") or os.environ.get("USER") or pwd.getpwuid(os.getuid()).pw_name
    except KeyError:  # a container's user may have no name
        return str(os.getuid())


_SYSTEM_PROPERTIES: dict[str, Callable[[], str]] = {
    "file.separator": lambda: os.sep,
    "java.io.tmpdir": lambda: os.environ.get("TMPDIR", "/tmp"),
    "line.separator": lambda: os.linesep,
    "path.separator": lambda: os.pathsep,
    "user.dir": os.getcwd,
    "user.home": lambda: os.path.expanduser("~"),
    "user.name": _user_name,
}


def expand(name: str, text: str, raw_value: Callable[[str], str | None]) -> str:
    """Replaces references from the left, innermost first, and stops at the first one that has no value."""
    result = text
    for _ in range(MAX_SUBSTITUTIONS):
        reference = re.search(_REFERENCE, result)
        if reference is None:
            return result
        value = _outside_value(reference[1])
        if value is None:
            value = raw_value(reference[1])
        if value is None:
            return result
        if reference[0] in value:
            return text
        result = result[: reference.start()] + value + result[reference.end() :]
    raise ValueError(
        f"setting {name} needs {MAX_SUBSTITUTIONS} or more ${{...}} substitutions; "
        "look for settings that refer to each other in a circle"
    )


def _outside_value(variable: str) -> str | None:
    """The value of `env.NAME`, `env.NAME:-fallback`, `env.NAME-fallback` or one of Java's system properties."""
    if variable.startswith("env."):
        name, dash, fallback = variable[4:].partition("-")
        if dash and name.endswith(":"):
            return os.environ.get(name[:-1]) or fallback
        return os.environ.get(name, fallback if dash else None)
    if variable in _SYSTEM_PROPERTIES:
        return _SYSTEM_PROPERTIES[variable]()
    # Only a program that has loaded `System` can have set a property.
    module = sys.modules.get("hadoopy.java.lang.system")
    return module.System.getProperty(variable) if module else None
