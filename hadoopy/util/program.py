"""Runs a user's program in this process, as `hadoop jar` runs a jar."""

import ast
import contextlib
import importlib
import linecache
import os
import sys
import types
from collections.abc import Iterable, Iterator, Sequence

from hadoopy.util.entry_points import is_runnable, run_main
from hadoopy.util.program_files import Program, locate_program
from hadoopy.util.program_path import add_libjars

_JAVAS_DEPTH = 10_000  # about how many calls a JVM's stack holds
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# As under `python`, a program's globals last until the exit, which flushes the files that it has left open.
_programs: list[types.ModuleType] = []


def run_program(path: str, args: Sequence[str], encoding: str = "utf-8") -> int:
    """Runs a file, folder or zip, and returns its exit status. `args` may open with the main class's name.

    A module that was not ported by machine runs as `__main__`,
    so that its classes have the names that they have under `python`. `encoding` is that of Java source.
    """
    program = locate_program(path, args, encoding)
    add_libjars(program.args)
    try:
        if program.is_ported:
            return _run_ported(program)
        with _as_main(program) as module:
            return _run(program, module)
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return int(request.code or 0)
        print(request.code, file=sys.stderr)
        return 1


def _run_ported(program: Program) -> int:
    """Ported classes import each other, so the main one is imported too: as `__main__` it would be defined twice."""
    sys.path.insert(0, program.root)
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _JAVAS_DEPTH))
    module = importlib.import_module(program.file.removesuffix(".py").replace("/", "."))
    entries = (
        [_nested_class(module, program.main_class)] if program.main_class else list(_entry_points(module).values())
    )
    if len(entries) != 1 or not is_runnable(entries[0]):
        raise ValueError(f"{program.main_class or program.file} has no main(args). Name the class that has")
    try:
        return run_main(entries[0], program.args)
    except (ArithmeticError, AttributeError, IndexError, TypeError) as error:
        from hadoopy.java.exceptions import builtin_exception_name

        if name := builtin_exception_name(type(error)):
            error.add_note(f"Java calls this a {name}")
        raise


@contextlib.contextmanager
def _as_main(program: Program) -> Iterator[types.ModuleType]:
    module = types.ModuleType("__main__")
    module.__file__ = file = os.path.join(program.root, program.file)
    module.__package__ = os.path.dirname(program.file).replace("/", ".")
    linecache.cache[file] = len(program.source), None, program.source.splitlines(keepends=True), file  # for zips
    _programs.append(module)
    saved = sys.argv, sys.modules["__main__"]
    sys.argv, sys.modules["__main__"] = [file, *program.args], module
    sys.path.insert(0, program.root)
    try:
        yield module
    finally:
        sys.argv, sys.modules["__main__"] = saved


def _run(program: Program, module: types.ModuleType) -> int:
    statements = ast.parse(program.source, str(module.__file__)).body
    guards = [statement for statement in statements if _is_main_guard(statement)]
    if guards and program.main_class is None:
        _execute(statements, module)
        return 0
    unguarded = [statement for statement in statements if statement not in guards]
    _execute(unguarded, module)
    named = _nested_class(module, program.main_class) if program.main_class else None
    if guards and not is_runnable(named):
        _execute(guards, module)
        return 0
    entries = {str(program.main_class).partition(".")[0]: named} if is_runnable(named) else _entry_points(module)
    if _has_done_its_work(unguarded, set(entries)):
        return 0
    if len(entries) != 1:
        problem = f"several main classes; name one of {', '.join(entries)}" if entries else "no main(args) and no Tool"
        raise ValueError(f"{program.file} has {problem}")
    return run_main(entries.popitem()[1], program.args)


def _execute(statements: list[ast.stmt], module: types.ModuleType) -> None:
    exec(compile(ast.Module(statements, []), str(module.__file__), "exec"), vars(module))


def _nested_class(module: types.ModuleType, path: str) -> object:
    found: types.ModuleType | type = module
    for name in path.split("."):
        if not hasattr(found, name):
            raise ValueError(f"{found.__name__} has no class {name}")
        found = getattr(found, name)
    return found


def _is_main_guard(statement: ast.stmt) -> bool:
    tests = ("__name__ == '__main__'", "'__main__' == __name__")
    return isinstance(statement, ast.If) and ast.unparse(statement.test) in tests


def _entry_points(module: types.ModuleType) -> dict[str, object]:
    """The module itself if it has a `main`, or else its own classes that can be run."""
    if is_runnable(module):
        return {"main": module}
    classes = {name: value for name, value in vars(module).items() if isinstance(value, type)}
    return {name: cls for name, cls in classes.items() if cls.__module__ == module.__name__ and is_runnable(cls)}


def _has_done_its_work(statements: list[ast.stmt], entries: set[str]) -> bool:
    """Whether the top-level code starts an entry point itself or, if there is none, is a plain script."""
    top_level = [statement for statement in statements if not isinstance(statement, _DEFINITIONS)]
    if not entries:
        return bool(_called_names(each for each in top_level if not isinstance(each, ast.Assign | ast.AnnAssign)))
    functions = {each.name: each for each in statements if isinstance(each, ast.FunctionDef)}
    called = _called_names(top_level)
    while reached := called & functions.keys():
        called |= _called_names([functions.pop(name) for name in reached])
    return bool(called & {"main", *entries})


def _called_names(statements: Iterable[ast.stmt]) -> set[str]:
    """The names that the code calls, calls a method of, or makes an object of."""
    callees = (node.func for each in statements for node in ast.walk(each) if isinstance(node, ast.Call))
    return {name.id for callee in callees for name in ast.walk(callee) if isinstance(name, ast.Name)}
