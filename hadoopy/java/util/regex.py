"""`java.util.regex`, on Python's `re`."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from hadoopy.java._values import to_string, units
from hadoopy.java.exceptions import IndexOutOfBoundsException
from hadoopy.java.lang._strings import Pieces, length, replace_matches, split_by, substring
from hadoopy.java.lang.objects import Described
from hadoopy.java.regex import PatternSyntaxException, compile_java

if TYPE_CHECKING:
    from hadoopy.java.util.stream.streams import Stream

__all__ = ["MatchResult", "Matcher", "Pattern", "PatternSyntaxException"]

_FLAG_LETTERS = {1: "d", 2: "i", 4: "x", 8: "m", 32: "s", 64: "u", 256: "U"}


def _text_of(sequence: object) -> str:
    if sequence is None:
        raise TypeError("expected a CharSequence, but got null")
    return to_string(sequence)


def _group_of(match: re.Match[str], group: int | str) -> int:
    if isinstance(group, str):
        if group not in match.re.groupindex:
            raise ValueError(f"No group with name <{group}>")
        return match.re.groupindex[group]
    if not 0 <= group <= match.re.groups:
        raise IndexOutOfBoundsException(f"No group {group}")
    return group


def _expand(template: str, match: re.Match[str]) -> str:
    def piece(token: re.Match[str]) -> str:
        escaped, name, digits = token.groups()
        if name:
            return match[_group_of(match, name)] or ""
        if digits:
            count = 1  # A further digit belongs to the number only if there is such a group.
            while count < len(digits) and int(digits[: count + 1]) <= match.re.groups:
                count += 1
            return (match[_group_of(match, int(digits[:count]))] or "") + digits[count:]
        if escaped is None:
            raise ValueError("character to be escaped is missing" if token[0] == "\\" else "Illegal group reference")
        return escaped

    return re.sub(r"(?s)\\(.)?|\$(?:\{([a-zA-Z][a-zA-Z0-9]*)\}|([0-9]+))?", piece, template)


class Pattern(Described):
    UNIX_LINES, CASE_INSENSITIVE, COMMENTS, MULTILINE, LITERAL, DOTALL, UNICODE_CASE = 1, 2, 4, 8, 16, 32, 64
    UNICODE_CHARACTER_CLASS = 256

    def __init__(self, regex: str, flags: int) -> None:
        letters = "".join(letter for bit, letter in _FLAG_LETTERS.items() if flags & bit)
        source = Pattern.quote(regex) if flags & Pattern.LITERAL else regex
        self._regex, self._flags = regex, flags
        self._compiled = compile_java(f"(?{letters}){source}" if letters else source)

    @staticmethod
    @functools.lru_cache(maxsize=256)
    def compile(regex: str, flags: int = 0) -> Pattern:
        return Pattern(regex, flags)

    @staticmethod
    def matches(regex: str, text: object) -> bool:
        return Pattern.compile(regex).matcher(text).matches()

    @staticmethod
    def quote(text: str) -> str:
        return "\\Q" + text.replace("\\E", "\\E\\\\E\\Q") + "\\E"

    def pattern(self) -> str:
        return self._regex

    toString = pattern

    def flags(self) -> int:
        return self._flags

    def matcher(self, text: object) -> Matcher:
        return Matcher(self, text if type(text) is str else _text_of(text))

    def split(self, text: object, limit: int = 0) -> list[str]:
        return split_by(self._compiled, _text_of(text), limit)

    def splitAsStream(self, text: object) -> Stream[str]:
        from hadoopy.java.util.stream.streams import Stream

        return Stream(self.split(text))

    def asPredicate(self) -> Callable[[str], bool]:
        return lambda text: self.matcher(text).find()

    def asMatchPredicate(self) -> Callable[[str], bool]:
        return lambda text: self.matcher(text).matches()

    def _replace(self, text: str, replacement: str | Callable[[MatchResult], str], most: int) -> str:
        if callable(replacement):
            function = replacement
            return replace_matches(self._compiled, text, lambda m: _expand(function(MatchResult(m)), m), most)
        is_literal = "$" not in replacement and "\\" not in replacement
        template = replacement if is_literal else functools.partial(_expand, replacement)
        return replace_matches(self._compiled, text, template, most)


class MatchResult:
    _offset = 0  # of the region, in UTF-16 units

    def __init__(self, match: re.Match[str] | None) -> None:
        self._match = match

    def _found(self) -> re.Match[str]:
        if self._match is None:
            raise RuntimeError("No match found")
        return self._match

    def _index(self, position: int) -> int:
        text = self._found().string
        return -1 if position < 0 else self._offset + (position if text.isascii() else length(text[:position]))

    def group(self, group: int | str = 0) -> str | None:
        match = self._match or self._found()
        try:
            return match[group]
        except IndexError:
            return match[_group_of(match, group)]

    def start(self, group: int | str = 0) -> int:
        return self._index(self._found().start(_group_of(self._found(), group)))

    def end(self, group: int | str = 0) -> int:
        return self._index(self._found().end(_group_of(self._found(), group)))

    def groupCount(self) -> int:
        return self._found().re.groups


class Matcher(MatchResult):
    def __init__(self, pattern: Pattern, text: str) -> None:
        self._pattern, self._match = pattern, None
        self._whole = self._region = text
        self._next = self._appended = 0

    @staticmethod
    def quoteReplacement(text: str) -> str:
        return text.replace("\\", "\\\\").replace("$", "\\$")

    def pattern(self) -> Pattern:
        return self._pattern

    def usePattern(self, pattern: Pattern) -> Self:
        self._pattern, self._match = pattern, None
        return self

    def groupCount(self) -> int:
        return self._pattern._compiled.groups

    def reset(self, text: object = ...) -> Self:
        self._whole = self._region = self._whole if text is ... else _text_of(text)
        self._match = None
        self._next = self._appended = self._offset = 0
        return self

    def region(self, start: int, end: int) -> Self:
        self.reset()._region = substring(self._whole, start, end)
        self._offset = start
        return self

    def regionStart(self) -> int:
        return self._offset

    def regionEnd(self) -> int:
        return self._offset + length(self._region)

    def _note(self, match: re.Match[str] | None) -> bool:
        previous, self._match = self._match, match
        if match is None:
            self._next = previous.end() if previous else self._next
            return False
        start, end = match.span()
        self._next = end + (start == end)
        return True

    def matches(self) -> bool:
        return self._note(self._pattern._compiled.fullmatch(self._region))

    def lookingAt(self) -> bool:
        return self._note(self._pattern._compiled.match(self._region))

    def find(self, start: int | None = None) -> bool:
        if start is not None:
            if not 0 <= start <= length(self._whole):
                raise IndexOutOfBoundsException("Illegal start index")
            self.reset()._next = len(substring(self._whole, 0, start))
        text = self._region
        if self._next > len(text):
            self._match = None
            return False
        return self._note(self._pattern._compiled.search(text, self._next))

    def toMatchResult(self) -> MatchResult:
        result = MatchResult(self._match)
        result._offset = self._offset
        return result

    def results(self) -> Stream[MatchResult]:
        from hadoopy.java.util.stream.streams import Stream

        return Stream(self.toMatchResult() for _ in iter(self.find, False))

    def replaceAll(self, replacement: str | Callable[[MatchResult], str]) -> str:
        return self._pattern._replace(self.reset()._whole, replacement, -1)

    def replaceFirst(self, replacement: str | Callable[[MatchResult], str]) -> str:
        return self._pattern._replace(self.reset()._whole, replacement, 1)

    def appendReplacement(self, builder: Pieces, replacement: str) -> Self:
        expanded = _expand(replacement, self._found())
        builder.append(units(self._whole)[self._appended : self.start()]).append(expanded)
        self._appended = self.end()
        return self

    def appendTail(self, builder: Pieces) -> Pieces:
        return builder.append(units(self._whole)[self._appended :])
