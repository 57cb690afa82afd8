"""Takes Java sources through the five rooms: parse, resolve, type, lower and print."""

import ast
import contextlib
import gc
import os
import sys
import warnings
from collections.abc import Iterator, Sequence

import attrs

from hadoopy.port.files import files_below, project_around, sources_in
from hadoopy.port.lower.modules import module_name
from hadoopy.port.lower.units import lower_program, main_class
from hadoopy.port.notes import notes_on
from hadoopy.port.parse.sources import SourceFile
from hadoopy.port.parse.syntax import MAX_DEPTH
from hadoopy.port.print.code import Line
from hadoopy.port.print.layout import lay_out
from hadoopy.port.refusals import PortError
from hadoopy.port.resolve.program import Program, Unit, qualified
from hadoopy.port.type.classes import unit_body


@attrs.frozen
class PortedModule:
    name: str
    text: str
    java_file: str
    java_lines: list[int]  # for each line of the text
    classes: list[str]
    main_class: str | None
    source_root: str

    @property
    def path(self) -> str:
        return os.path.join(*self.name.split(".")) + ".py"


@attrs.frozen
class Port:
    modules: list[PortedModule]  # those that were asked for come first
    notes: list[str]
    files_read: list[str]


def port(sources: Sequence[str], main: str | None = None, encoding: str = "utf-8") -> Port:
    """Ports the files and folders, or only what `main` reaches. Raises PortError, with every refusal.

    A file may use classes that lie beside it or below the root of its package, and those are ported with it. If that
    is not enough, the other modules of its Maven or Gradle project are searched.
    """
    try:
        return _port(sources, main, Program(encoding))
    except PortError:
        projects = {project for source in sources if (project := project_around(source))}
        if not projects:
            raise
    program = Program(encoding)
    for source in sources:
        _add(source, program)  # first, so that refusals name them as the user did
    for project in sorted(projects):
        _add(project, program)
    return _port(sources, main, program)


def _port(sources: Sequence[str], main: str | None, program: Program) -> Port:
    given = [file for source in sources for file in _add(source, program)]
    with _room_to_recurse():
        for file in [_holder_of(main, given, sources, program)] if main else given:
            program.reach(file)
        bodies = {unit: unit_body(unit) for unit in program.units}  # which grows, as typing reaches more files
        modules = [_printed(unit, lines) for unit, lines in lower_program(bodies).items()]
        notes = [note for unit, body in bodies.items() for note in notes_on(unit.file.path, body)]
    _refuse_twins(modules, program)
    program.refusals.raise_any()
    return Port(modules, notes, list(program.files))


def _add(source: str, program: Program) -> list[SourceFile]:
    if os.path.isdir(source):
        if files := [program.add(path) for path in files_below(source, (".java",))]:
            return files
        raise ValueError(f"{source} holds no .java files")
    if not os.path.exists(source):
        raise FileNotFoundError(f"{source} does not exist")
    if not source.endswith(".java"):
        raise ValueError(f"{source} is not Java source. Give .java files, or a folder of them")
    file = program.add(source)
    program.roots.append(file.root)
    for sibling in sources_in(os.path.dirname(source) or "."):
        program.add(sibling.removeprefix("./"))
    return [file]


def _holder_of(main: str, given: list[SourceFile], sources: Sequence[str], program: Program) -> SourceFile:
    """The file of the main class, whose package may be left out."""
    name = main.partition("$")[0]
    holders = [
        file for file in given if name in (qualified(file.parsed.package, each) for each in file.parsed.class_names)
    ]
    holders = holders or [file for file in given if name in file.parsed.class_names] or program.holders(name)
    holders = [
        program.add(each) for each in sources if os.path.isfile(each) and program.add(each) in holders
    ] or holders
    if len(set(holders)) == 1:
        return holders[0]
    if holders:
        raise ValueError(f"{main} could be in any of {', '.join(file.path for file in holders)}. Give that file too")
    raise ValueError(f"no source file has a class {main}")


@contextlib.contextmanager
def _room_to_recurse() -> Iterator[None]:
    """Also pauses the garbage collector, which would go over the growing trees again and again."""
    limit, was_collecting = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(limit, 20 * MAX_DEPTH))
    gc.disable()
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        if was_collecting:
            gc.enable()


def _printed(unit: Unit, lines: list[Line]) -> PortedModule:
    name, main = module_name(unit), main_class(unit)
    source = "/".join([*unit.package.split("."), os.path.basename(unit.file.path)]).lstrip("/")
    text, origins = lay_out([Line(f"# Ported from {ascii(source)[1:-1]}"), *lines])
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(ast.parse(text), name, "exec")
    except (SyntaxError, RecursionError, MemoryError) as error:
        line = origins[min(getattr(error, "lineno", None) or 1, len(origins)) - 1]
        reason = getattr(error, "msg", "it nests too deep")
        unit.program.refusals.add(unit.file.path, line, f"Python cannot compile what this becomes: {reason}")
    classes = [cls.name for cls in unit.classes.values()]
    return PortedModule(
        name, text, os.path.abspath(unit.file.path), origins, classes, main.name if main else None, unit.file.root
    )


def _refuse_twins(modules: list[PortedModule], program: Program) -> None:
    first: dict[str, PortedModule] = {}
    for module in modules:
        if (twin := first.setdefault(module.name, module)) is not module:
            reason = f"{os.path.relpath(twin.java_file)} has the same class. Port one program at a time, with --main"
            program.refusals.add(os.path.relpath(module.java_file), 1, reason)
