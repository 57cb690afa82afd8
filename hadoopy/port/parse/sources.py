"""Reads a source file."""

import codecs
import os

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
