"""The language of join expressions, such as `inner(tbl(Format,"a"),tbl(Format,"b"))`."""

import re
from typing import Any, NoReturn

import attrs

from hadoopy.java.classes import class_name

MAX_DEPTH = 64
OPERATIONS = ("inner", "outer", "override")

_NAME = re.compile(r'\s*([^\s(),"]+)')
_QUOTED = re.compile(r'\s*"((?:[^"\\]|\\.)*)"', re.DOTALL)
_PUNCTUATION = re.compile(r"\s*([(),])")


@attrs.frozen
class Table:
    format_name: str
    path: str


@attrs.frozen
class Join:
    operation: str
    children: tuple["Join | Table", ...]


def compose(*arguments: Any) -> str:
    """`compose(format, path)` names a table, and `compose(operation, format, *paths)` a join of tables."""
    if not isinstance(arguments[0], str):
        input_format, path = arguments
        quoted = str(path).replace("\\", "\\\\").replace('"', '\\"')
        return f'tbl({class_name(input_format)},"{quoted}")'
    operation, input_format, *paths = arguments
    if len(paths) == 1 and isinstance(paths[0], list | tuple):
        paths = list(paths[0])
    return f"{operation}({','.join(compose(input_format, path) for path in paths)})"


def parse(text: str) -> Join | Table:
    parser = _Parser(text)
    node = parser.node(depth=1)
    if text[parser.position :].strip():
        parser.fail("the end")
    return node


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    def node(self, depth: int) -> Join | Table:
        if depth > MAX_DEPTH:
            raise OSError(f"The join expression is nested more than {MAX_DEPTH} deep.")
        name = self.take(_NAME, "tbl, inner, outer or override", ("tbl", *OPERATIONS))
        self.punctuation("(")
        if name == "tbl":
            return self.table()
        children = [self.node(depth + 1)]
        while self.punctuation(",", ")") == ",":
            children.append(self.node(depth + 1))
        return Join(name, tuple(children))

    def table(self) -> Table:
        format_name = self.take(_NAME, "the name of an InputFormat class")
        self.punctuation(",")
        path = self.take(_QUOTED, "a path in double quotes")
        self.punctuation(")")
        return Table(format_name, re.sub(r"\\(.)", r"\1", path))

    def punctuation(self, *allowed: str) -> str:
        return self.take(_PUNCTUATION, " or ".join(map(repr, allowed)), allowed)

    def take(self, token: re.Pattern[str], wanted: str, allowed: tuple[str, ...] = ()) -> str:
        match = token.match(self.text, self.position)
        if not match or (allowed and match[1] not in allowed):
            self.fail(wanted)
        self.position = match.end()
        return match[1]

    def fail(self, wanted: str) -> NoReturn:
        found = self.text[self.position : self.position + 30]
        raise OSError(
            f"The join expression needs {wanted} at character {self.position}, but has "
            f"{repr(found) if found else 'ended'}. CompositeInputFormat.compose writes a valid one."
        )
