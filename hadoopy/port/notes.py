"""What is ported exactly, and yet is probably not what the user wants here."""

import re
from collections.abc import Iterator

from hadoopy.port.resolve.counterparts import is_hadoops
from hadoopy.port.resolve.members import overridden
from hadoopy.port.resolve.model import Method
from hadoopy.port.type.tree import Literal, MethodBody, Statement, walk

_FIXED_PLACE = re.compile(r"(hdfs)://[\w.-]+(?::\d+)?|^(?:file:/+)?[A-Za-z]:[\\/].*")
_STAND_IN = "hadoopy.fs.standin.hosts, or HADOOPY_FS_STANDIN_HOSTS, sends a host to the local stand-in folder"
_HOOKS = {"Mapper": "map", "Reducer": "reduce"}


def notes_on(file: str, body: list[Statement]) -> Iterator[str]:
    line = 1
    for node in walk(*body):
        line = node.line if isinstance(node, Statement) else line
        match node:
            case Literal(_, str(text)) if place := _FIXED_PLACE.search(text):
                advice = _STAND_IN if place[1] else "it is a Windows path"
                yield f"{file}:{line}: note: the program names {place[0]}; {advice}"
            case MethodBody(_, method) if hook := _missed_hook(method):
                yield f"{file}:{line}: note: {method.signature} does not override {hook}, so Hadoop never calls it"


def _missed_hook(method: Method) -> str | None:
    """The `map` or `reduce` that it looks like, in a class that does not override that."""
    cls = method.owner
    hook = next(
        (_HOOKS[each.simple_name] for each in cls.ancestors if is_hadoops(each) and each.simple_name in _HOOKS), ""
    )
    is_missed = method.name.lower() == hook and not any(map(overridden, cls.methods.get(hook, ())))
    return hook if is_missed else None
