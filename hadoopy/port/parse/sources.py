"""Finds and reads the files of a program."""

import codecs
import os
from collections.abc import Iterator

import attrs

from hadoopy.port.parse.syntax import Node, Parsed
from hadoopy.port.refusals import Refusal


@attrs.define(eq=False)
class SourceFile:
    path: str
    parsed: Parsed
    unreadable: Refusal | None  # which matters only if the program reaches this file

    def tree(self) -> Node:
        if self.unreadable:
            raise self.unreadable
        return self.parsed.tree()

    @property
    def root(self) -> str:
        """The folder in which its package's folders start, or its own folder if it does not lie in those."""
        folder = os.path.dirname(os.path.abspath(self.path))
        return folder.removesuffix(os.sep + self.parsed.package.replace(".", os.sep))


def read_source(path: str, encoding: str) -> SourceFile:
    with open(path, "rb") as stream:
        data = stream.read()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF8)):
        encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-16"
    try:
        text, problem = data.decode(encoding), None
    except UnicodeDecodeError as error:
        text = data.decode(encoding, "replace")
        advice = "Name the files' encoding, as in --encoding GB18030 or --encoding windows-1252"
        problem = Refusal(f"the text is not {encoding}. {advice}", data.count(b"\n", 0, error.start) + 1)
    return SourceFile(path, Parsed(text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")), problem)


def files_below(folder: str, suffixes: tuple[str, ...]) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        yield from (os.path.join(parent, name) for name in sorted(names) if _is_wanted(name, suffixes))


def sources_in(folder: str) -> list[str]:
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return [os.path.join(folder, name) for name in names if _is_wanted(name, (".java",))]


def _is_wanted(name: str, suffixes: tuple[str, ...]) -> bool:
    return name.endswith(suffixes) and not name.startswith(".") and name != "module-info.java"
