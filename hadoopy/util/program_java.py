"""Java source in the place of a Python program or library: it is ported into the user's cache, and that is used."""

import os
from collections.abc import Sequence


def holds_java(path: str) -> bool:
    from hadoopy.port.files import files_below

    return path.endswith(".java") or any(files_below(path, (".java",)))


def names_java_class(folder: str, word: str) -> bool:
    from hadoopy.port.files import files_below

    simple_name = word.partition("$")[0].rpartition(".")[2]
    return any(os.path.basename(file) == f"{simple_name}.java" for file in files_below(folder, (".java",)))


def ported_program(path: str, args: Sequence[str], encoding: str) -> tuple[str, str, str, list[str]]:
    """The folder to import from, the main module's file in it, the main class's path in that, and the arguments."""
    from hadoopy.port.cache import ported

    first = args[0] if args else ""
    main = first if os.path.isdir(path) and names_java_class(path, first) else None
    cached = ported(path, main, encoding)
    is_named = bool(main) or any(first in (name, name.rpartition(".")[2]) for name in cached.mains)
    wanted = first if is_named else None if os.path.isdir(path) else os.path.basename(path).removesuffix(".java")
    outer, _, nested = (wanted or "").partition("$")
    mains = [name for name in cached.mains if outer in (name, name.rpartition(".")[2])] or (
        [] if main else list(cached.mains)
    )
    if len(mains) != 1:
        problem = f"has several main classes. Name one of {', '.join(mains)}" if mains else "has no main(String[])"
        raise ValueError(f"{main or path} {problem}")
    simple_name = mains[0].rpartition(".")[2]
    if not is_named and first.lower() in (simple_name.lower(), mains[0].lower()) and not os.path.exists(first):
        raise ValueError(f"{path} has no class {first}. Did you mean {mains[0]}?")
    main_class = simple_name + ("." + nested.replace("$", ".") if nested else "")
    return cached.folder, cached.mains[mains[0]], main_class, list(args[is_named:])


def importable(library: str) -> str:
    """What to import from for a `-libjars` entry: the entry itself, unless it is Java source without Python."""
    from hadoopy.port.files import files_below

    if not (os.path.exists(library) and holds_java(library)) or any(files_below(library, (".py",))):
        return library
    from hadoopy.port.cache import ported

    return ported(library).folder
