"""Starts a class or a function as a program, and ProgramDriver, which picks one of several by name."""

import types
from collections.abc import Sequence

from hadoopy.util.tool import Tool, ToolRunner


def is_runnable(target: object) -> bool:
    """Whether this is a class or module with a `main`, or a Tool's class."""
    if isinstance(target, type) and issubclass(target, Tool):
        return True
    return isinstance(target, type | types.ModuleType) and callable(getattr(target, "main", None))


def run_main(target: object, args: Sequence[str]) -> int:
    """Calls `target.main(args)`, or runs a Tool that has no `main`, and gives the exit status."""
    status = _start(target, list(args))
    # Java's main returns nothing; a truth value here is the result of waitForCompletion.
    return int(not status) if isinstance(status, bool) else status if isinstance(status, int) else 0


def _start(target: object, args: list[str]) -> object:
    import inspect

    main = getattr(target, "main", None)
    if main is None:
        assert isinstance(target, type), "only a Tool's class is runnable without a main"
        return ToolRunner.run(target(), args)
    if isinstance(target, type) and list(inspect.signature(main).parameters)[:1] == ["self"]:
        main = types.MethodType(main, target())
    return main(args) if inspect.signature(main).parameters else main()


class ProgramDriver:
    """A table of programs, of which the first argument chooses one."""

    def __init__(self) -> None:
        self._programs: dict[str, tuple[object, str]] = {}

    def addClass(self, name: str, mainClass: type | types.ModuleType, description: str) -> None:
        """Adds a class or module that has `main(args)`, or a Tool's class."""
        if not is_runnable(mainClass):
            raise TypeError(f"program {name}: {mainClass!r} has no main(args), and is not a Tool")
        self._programs[name] = mainClass, description

    def run(self, args: Sequence[str]) -> int:
        """Runs the program that `args[0]` names. If there is none, lists the programs and returns -1."""
        if args and args[0] in self._programs:
            return run_main(self._programs[args[0]][0], args[1:])
        print(
            f"Unknown program '{args[0]}' chosen."
            if args
            else "An example program must be given as the first argument."
        )
        print("Valid program names are:")
        for name, (_, description) in sorted(self._programs.items()):
            print(f"  {name}: {description}")
        return -1

    def driver(self, args: Sequence[str]) -> None:
        """Like `run`, but exits the process if the status is not 0."""
        if status := self.run(args):
            raise SystemExit(status)
