"""Tool and ToolRunner: a program that takes the generic options."""

from collections.abc import Sequence
from typing import Any, TextIO

from hadoopy.conf import Configurable
from hadoopy.util.options import GenericOptionsParser


class Tool(Configurable):
    """A program whose `run` gets its own arguments, and finds the generic options applied in `getConf()`."""

    def run(self, args: list[str], /) -> int:
        """Does the work and returns the exit status."""
        raise NotImplementedError(f"{type(self).__name__} must define run(self, args)")


class ToolRunner:
    """Runs a Tool."""

    @staticmethod
    def run(*arguments: Any) -> int:
        """`run(conf, tool, args)` or `run(tool, args)`: applies the generic options, then returns `tool.run(rest)`."""
        tool: Tool = arguments[-2]
        if isinstance(tool, type):
            raise TypeError(f"ToolRunner.run takes an object, not a class: write {tool.__name__}()")
        args: Sequence[str]
        conf, _, args = (tool.getConf(), *arguments) if len(arguments) == 2 else arguments
        parser = GenericOptionsParser(conf, args)
        tool.setConf(parser.getConfiguration())
        return tool.run(parser.getRemainingArgs())

    @staticmethod
    def printGenericCommandUsage(out: TextIO | None = None) -> None:
        """Prints a summary of the generic options."""
        GenericOptionsParser.printGenericCommandUsage(out)
