"""Finds the source to run in what `hadoopy jar` was given: a Python or Java file, a folder or a zip."""

import ast
import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from importlib.util import decode_source

import attrs

from hadoopy.java.classes import python_module
from hadoopy.util import program_java


@attrs.frozen(eq=False, repr=False)
class Program:
    """The module to run, and how."""

    root: str  # the folder or zip to import from
    file: str  # relative to the root, with slashes
    source: str
    main_class: str | None
    args: list[str]

    @property
    def is_ported(self) -> bool:
        return (
            self.source.startswith("# Ported from ") and self.file.removesuffix(".py").replace("/", "").isidentifier()
        )


def locate_program(path: str, args: Sequence[str], encoding: str = "utf-8") -> Program:
    """Chooses the module, and takes the main class's name off the arguments if the first of them is one."""
    path = _existing_program(path)
    if _is_java(path, args):
        root, file, main_class, rest = program_java.ported_program(path, args, encoding)
        return Program(root, file, _read(root, file), main_class, rest)
    if os.path.isdir(path) or zipfile.is_zipfile(path):
        root = os.path.abspath(path)
        files = _python_files(root)
    else:
        root, name = os.path.split(os.path.abspath(path))
        files = [name]
    if args and (found := _main_class(root, files, args[0])):
        return Program(root, found[0], _read(root, found[0]), found[1], list(args[1:]))
    if len(files) > 1 and "__main__.py" not in files:
        problem = f"has no class or module named {args[0]}" if args else "holds several modules"
        raise ValueError(f"{path} {problem}. Name the main class after it, or add a __main__.py")
    file = files[0] if len(files) == 1 else "__main__.py"
    return Program(root, file, _read(root, file), None, list(args))


def _is_java(path: str, args: Sequence[str]) -> bool:
    """In a folder that holds both languages, it is Java only if the class that is asked for has no port."""
    if not os.path.isdir(path):
        return path.endswith(".java")
    files = [file for file in _walk(path) if file.endswith(".py")]
    if not files:
        return program_java.holds_java(path)
    return bool(args) and not _main_class(path, files, args[0]) and program_java.names_java_class(path, args[0])


def python_twin(path: str) -> str | None:
    """The `x.py` that stands in for an `x.jar`, if there is one."""
    twin = path.removesuffix(".jar") + ".py"
    return twin if path.endswith(".jar") and os.path.isfile(twin) else None


def stock_command(path: str) -> str | None:
    """`streaming` or `examples`, for the name of one of Hadoop's own jars. The file need not exist."""
    stock = re.fullmatch(r"hadoop-.*?(streaming|examples).*\.jar", os.path.basename(path))
    return stock[1] if stock and not python_twin(path) else None


def _existing_program(path: str) -> str:
    if not os.path.exists(path):
        if twin := python_twin(path):
            return twin
        if path.startswith("-"):
            raise ValueError(f"{path} stands where the program or jar should. If a variable names that, it is empty")
        source = path.removesuffix(".jar") + ".java"
        remedy = (
            f"Did you mean {source}?" if os.path.isfile(source) else "Give a Python or Java file, or a folder of them"
        )
        raise FileNotFoundError(f"{path} does not exist. {remedy}")
    if path.endswith(".class") or path.endswith(".jar") and not is_python_archive(path):
        remedy = (
            f"Run {twin}"
            if (twin := python_twin(path))
            else "Give its source instead: a .java file, or the folder that holds them"
        )
        raise ValueError(f"{path} is compiled Java, which hadoopy cannot run. {remedy}")
    return path


def is_python_archive(path: str) -> bool:
    if not zipfile.is_zipfile(path):
        return os.path.isdir(path)
    with zipfile.ZipFile(path) as archive:
        return {os.path.splitext(name)[1] for name in archive.namelist()} & {".py", ".class"} == {".py"}


def _python_files(root: str) -> list[str]:
    if os.path.isdir(root):
        names = list(_walk(root))
    else:
        with zipfile.ZipFile(root) as archive:
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
    files = [name for name in names if name.endswith(".py") and not os.path.basename(name).startswith(".")]
    if not files:
        raise ValueError(f"{root} holds no Python files")
    return sorted(files)


def _walk(root: str) -> Iterator[str]:
    for folder, children, names in os.walk(root):
        children[:] = [name for name in children if name.isidentifier() and not _is_environment(folder, name)]
        yield from (os.path.relpath(os.path.join(folder, name), root) for name in names)


def _is_environment(*folder: str) -> bool:
    return os.path.exists(os.path.join(*folder, "pyvenv.cfg"))


def _read(root: str, file: str) -> str:
    try:
        if os.path.isdir(root):
            with open(os.path.join(root, file), "rb") as stream:
                return decode_source(stream.read())
        with zipfile.ZipFile(root) as archive:
            return decode_source(archive.read(file))
    except (SyntaxError, UnicodeError, zipfile.BadZipFile) as error:
        raise ValueError(f"{os.path.join(root, file)} cannot be read as UTF-8 text: {error}") from None


def _main_class(root: str, files: list[str], name: str) -> tuple[str, str | None] | None:
    """The file that `name` points to, with the class's path inside it; None if `name` is an ordinary argument."""
    parts = name.partition("$")[0].split(".")
    if not all(part.isidentifier() for part in parts):
        return None
    *package, simple = parts
    holders = [file for file in files if _defines_class(_read(root, file), simple, os.path.join(root, file))]
    if holders:
        return _closest(holders, package, name), name.rpartition(".")[2].replace("$", ".")
    if os.path.exists(name):
        return None
    # Java's main class is often ported as a module: WordCount as wordcount.py or word_count.py.
    if simple[0].isupper() or len(files) > 1:
        holders = [file for file in files if _loosely(os.path.basename(file)[:-3]) == _loosely(simple)]
    return (_closest(holders, package, name), None) if holders else None


def _loosely(name: str) -> str:
    return name.replace("_", "").lower()


def _defines_class(source: str, name: str, file: str) -> bool:
    if not re.search(rf"^class\s+{name}\b", source, re.MULTILINE):
        return False
    return any(isinstance(node, ast.ClassDef) and node.name == name for node in ast.parse(source, file).body)


def _closest(files: list[str], package: list[str], name: str) -> str:
    """The one file meant. A Java package need not exist here, so it only breaks ties."""
    folder = python_module(".".join(package)).replace(".", "/") if package else ""
    files = [file for file in files if {folder, "/".join(package)} & {file[:-3], os.path.dirname(file)}] or files
    if len(files) > 1:
        raise ValueError(f"{name} could be in any of {', '.join(files)}. Put its module's name in front")
    return files[0]
