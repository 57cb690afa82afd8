"""Java source in the place of a Python program or library: it is ported into the user's cache, and that is used."""

import os
from collections.abc import Iterator, Sequence


def _file_names(folder: str) -> Iterator[str]:
    for _, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from names


def holds_java(path: str) -> bool:
    return path.endswith(".java") or any(name.endswith(".java") for name in _file_names(path))


def names_java_class(folder: str, word: str) -> bool:
    return _simple(word.partition("$")[0]) + ".java" in _file_names(folder)


def ported_program(path: str, args: Sequence[str], encoding: str) -> tuple[str, str, str, list[str]]:
    """The folder to import from, the main module's file in it, the main class's path in that, and the arguments."""
    from hadoopy.port.cache import ported

    first = args[0] if args else ""
    cached = ported(path, first if names_java_class(path, first) else None, encoding)
    outer, *nested = first.split("$")
    if named := [name for name in cached.files if outer in (name, _simple(name))]:
        return cached.folder, cached.files[named[0]], ".".join([_simple(named[0]), *nested]), list(args[1:])
    stem = os.path.basename(path).removesuffix(".java")
    mains = [name for name in cached.mains if _simple(name) == stem] or cached.mains
    if len(mains) != 1:
        problem = f"has several main classes. Name one of {', '.join(mains)}" if mains else "has no main(String[])"
        raise ValueError(f"{path} {problem}")
    (main,) = mains
    if first.lower() in (main.lower(), _simple(main).lower()) and not os.path.exists(first):
        raise ValueError(f"{path} has no class {first}. Did you mean {main}?")
    return cached.folder, cached.files[main], _simple(main), list(args)


def _simple(name: str) -> str:
    return name.rpartition(".")[2]


def importable(library: str) -> str:
    """What to import from for a `-libjars` entry: the entry itself, unless it is Java source without Python."""
    has_python = any(name.endswith(".py") for name in _file_names(library))
    if has_python or not (os.path.exists(library) and holds_java(library)):
        return library
    from hadoopy.port.cache import ported

    return ported(library).folder
