"""The generic options, which every Hadoop program takes in front of its own arguments."""

import os
import re
import sys
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TextIO

from hadoopy.conf import Configuration
from hadoopy.fs import URI, Path
from hadoopy.java.libraries import LIBRARIES
from hadoopy.util.program_java import importable

Option = tuple[str, str]

# In the order in which they are applied, wherever they stand on the command line.
_OPTIONS = {
    "fs": ("<file:///|hdfs://host:port>", "the default file system"),
    "jt": ("<local|inline|spark://host:port>", "where tasks run: worker processes, this process, or Spark"),
    "conf": ("<file>", "read settings from an XML file"),
    "D": ("<name=value>", "set one setting"),
    "libjars": ("<path,...>", "Python files, folders, zips or wheels that the program and its tasks import"),
    "files": ("<path[#alias],...>", "files that tasks open by their short names"),
    "archives": ("<path[#alias],...>", "archives that are unpacked for the tasks"),
}
_SHIPPED = {"libjars": "tmpjars", "files": "tmpfiles", "archives": "tmparchives"}
_LIBRARY_SUFFIXES = (".py", ".zip", ".whl", ".egg", ".jar")

GENERIC_USAGE = "Generic options, which go before the program's own arguments:\n" + "".join(
    f"  {f'-{name} {value}':<38}{meaning}\n" for name, (value, meaning) in _OPTIONS.items()
)


class GenericOptionsParser:
    """`GenericOptionsParser(conf, args)` or `GenericOptionsParser(args)`: applies the leading generic options.

    Parsing stops at the first argument that is not one, or after `--`. A bad option is a ValueError, and a file
    that does not exist a FileNotFoundError.
    """

    def __init__(self, *arguments: Any) -> None:
        conf, args = (None, *arguments) if len(arguments) == 1 else arguments
        self._conf = Configuration() if conf is None else conf
        self._remaining = list(args or ())
        options = []
        while option := _pop_option(self._remaining):
            options.append(option)
        if self._remaining[:1] == ["--"]:
            del self._remaining[0]
        _apply(self._conf, options)

    def getConfiguration(self) -> Configuration:
        """The configuration, with the options applied."""
        return self._conf

    def getRemainingArgs(self) -> list[str]:
        """The program's own arguments."""
        return list(self._remaining)

    def isParseSuccessful(self) -> bool:
        """True for every parser that exists, as the constructor raises on a bad option."""
        return True

    @staticmethod
    def printGenericCommandUsage(out: TextIO | None = None) -> None:
        """Prints a summary of the generic options."""
        print(GENERIC_USAGE, file=out)


def with_plain_dash(word: str) -> str:
    """Books and slides print the hyphen of an option as a typographic dash."""
    return re.sub("^[\u2010-\u2015\u2212\uff0d]", "-", word)


def parse_generic_options(conf: Configuration, args: Sequence[str], value_options: Collection[str] = ()) -> list[str]:
    """Applies generic options wherever they stand, and returns the other arguments in order.

    `value_options` are the caller's options that take a value, such as `-mapper`: what follows one is left alone.
    """
    pending, options = list(args), []
    others: list[str] = []
    while pending:
        if option := _pop_option(pending):
            options.append(option)
        else:
            count = 2 if pending[0] in value_options else 1
            others += pending[:count]
            del pending[:count]
    _apply(conf, options)
    return others


def _pop_option(args: list[str]) -> Option | None:
    """Removes the generic option that `args` opens with, if it does."""
    if not args or not isinstance(args[0], str) or not with_plain_dash(args[0]).startswith("-"):
        return None
    name, equals, value = args[0][1:].removeprefix("-").partition("=")
    if name not in _OPTIONS:
        defines = (with_plain_dash(args[0]) if equals else args[0]).startswith("-D")
        return ("D", args.pop(0)[2:]) if defines else None
    if not equals and (len(args) < 2 or str(args[1]).startswith("-") and args[1].lstrip("-") in _OPTIONS):
        raise ValueError(f"option -{name} needs a value: -{name} {_OPTIONS[name][0]}")
    del args[0]
    return name, value if equals else str(args.pop(0))


def _apply(conf: Configuration, options: Iterable[Option]) -> None:
    shipped: dict[str, list[str]] = {}
    for name, value in sorted(options, key=lambda option: list(_OPTIONS).index(option[0])):
        source = f"from -{name} command line option"
        if name == "fs":
            uri = "file:///" if value == "local" else value if "/" in value else f"hdfs://{value}"
            conf.set("fs.defaultFS", uri, source)
        elif name == "jt":
            _choose_runner(conf, value, source)
        elif name == "conf":
            conf.addResource(_existing(conf, value, name))
        elif name == "D":
            _define(conf, value)
        else:
            shipped.setdefault(name, []).extend(_shipped_uris(conf, value, name))
            conf.set(_SHIPPED[name], shipped[name], source)


def _define(conf: Configuration, definition: str) -> None:
    name, equals, value = definition.partition("=")
    if not equals or not name.strip():
        lack = "name" if equals else "value"
        raise ValueError(f"-D {name} has no {lack}. Write -D name=value, with no spaces around the =")
    conf.set(name, value, "from command line")


def _choose_runner(conf: Configuration, target: str, source: str) -> None:
    if target.lower() in ("local", "inline"):
        conf.set("mapreduce.framework.name", target.lower(), source)
    elif target.startswith("spark://"):
        conf.set("mapreduce.framework.name", "spark", source)
        conf.set("spark.master", target, source)
    else:
        raise ValueError(f"-jt {target}: tasks cannot run on a JobTracker or YARN. Use -jt {_OPTIONS['jt'][0]}")


def _existing(conf: Configuration, location: str, option: str) -> Path:
    """The qualified Path of a file that must exist. With no scheme it is local, whatever the default file system."""
    if os.path.exists(location):
        return Path("file", "", os.path.abspath(location))
    path = Path(URI(location))
    if not path.scheme:
        path = Path("file", "", os.path.abspath(path.path))
    file_system = path.getFileSystem(conf)
    if not file_system.exists(path):
        raise FileNotFoundError(f"-{option}: File {location} does not exist")
    return path.makeQualified(file_system)


def _shipped_uris(conf: Configuration, value: str, option: str) -> list[str]:
    uris = []
    for entry in _expand_wildcards(value.split(",")) if option == "libjars" else value.split(","):
        location, mark, alias = (entry, "", "") if os.path.exists(entry) else entry.partition("#")
        if not location:
            raise ValueError(f"-{option} {value}: a file name is empty")
        path = _existing(conf, importable(location) if option == "libjars" else location, option)
        if option == "libjars" and path.scheme == "file":
            add_to_import_path(path.path)
        uris.append(path.toUri().replace(",", "%2C") + mark + alias)
    return uris


def _expand_wildcards(entries: Iterable[str]) -> Iterable[str]:
    for entry in entries:
        if os.path.basename(entry) == "*":
            folder = os.path.dirname(entry) or "."
            names = sorted(name for name in os.listdir(folder) if name.endswith(_LIBRARY_SUFFIXES))
            yield from (os.path.join(folder, name) for name in names)
        else:
            yield entry


def add_to_import_path(library: str) -> None:
    """Makes a local Python file, a package's folder, a folder of modules, a zip or a wheel importable."""
    if library not in LIBRARIES:
        LIBRARIES.append(library)
    is_module = library.endswith(".py") or os.path.isfile(os.path.join(library, "__init__.py"))
    entry = os.path.dirname(library) if is_module else library
    if entry not in sys.path:
        sys.path.append(entry)
