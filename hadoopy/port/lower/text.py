"""Joining strings, and turning values into text as Java does."""

import functools
import itertools

import attrs

from hadoopy.port.lower import expressions, idioms
from hadoopy.port.lower.frames import Frame
from hadoopy.port.print.code import OR, Code, escaped, literal, operation
from hadoopy.port.resolve.library import STRING
from hadoopy.port.resolve.model import CHAR, DOUBLE, FLOAT, NULL
from hadoopy.port.resolve.relations import WHOLE, class_of, is_primitive, unboxed
from hadoopy.port.type.constants import constant_text
from hadoopy.port.type.tree import Call, Expression, Literal

_LONGEST_F_STRING = 72


@attrs.frozen
class _Piece:
    code: Code
    is_text: bool
    field: str | None  # as it would stand in an f-string, if it can


def concatenation(parts: list[Expression], frame: Frame) -> Code:
    """A sum of f-strings that are short enough to read."""
    pieces: list[_Piece] = []
    for are_literals, run in itertools.groupby(parts, lambda part: isinstance(part, Literal)):
        if not are_literals:
            shown = (_shown(part, frame) for part in run)
            pieces += [_Piece(code, is_text, _field(code)) for code, is_text in shown]
        elif text := "".join("null" if part.type == NULL else constant_text(part) for part in run):
            pieces.append(_Piece(literal(text), True, escaped(text).replace("{", "{{").replace("}", "}}")))
    terms = [_term(group, frame) for group in _groups(pieces)]
    code = functools.reduce(lambda left, right: operation(left, "+", right), terms or [literal("")])
    return frame.module.helper("join_surrogates")(code) if may_join_surrogates(parts, frame) else code


def _groups(pieces: list[_Piece]) -> list[list[_Piece]]:
    groups: list[list[_Piece]] = []
    room = 0
    for piece in pieces:
        size = _LONGEST_F_STRING if piece.field is None else len(piece.field)
        if size > room or piece.field is None:
            groups.append([])
            room = _LONGEST_F_STRING
        groups[-1].append(piece)
        room -= size
    is_plain_sum = len(pieces) == 2 and all(piece.is_text for piece in pieces)
    return [[piece] for piece in pieces] if is_plain_sum else groups


def _term(group: list[_Piece], frame: Frame) -> Code:
    if len(group) > 1:
        return Code('f"' + "".join(piece.field or "" for piece in group) + '"')
    return group[0].code if group[0].is_text else frame.module.builtin("str")(group[0].code)


def may_join_surrogates(parts: list[Expression], frame: Frame) -> bool:
    """Whether two chars that are halves of one character could meet, as when a string is built up char by char."""
    texts = [part for part in parts if not (isinstance(part, Literal) and part.value == "")]
    for pair in itertools.pairwise(texts):
        if any(unboxed(part.type) == CHAR for part in pair) and all(_may_hold_half(part, frame) for part in pair):
            return True
    return False


def _may_hold_half(part: Expression, frame: Frame) -> bool:
    if part.type == CHAR:
        return frame.ranges.of(part).high >= 0xD800
    return not (isinstance(part, Literal) or is_primitive(part.type))


def _field(code: Code) -> str | None:
    """Before Python 3.12, an f-string's fields hold no backslash, no `#` and not its own quotes."""
    text = code.at(OR)
    return None if any(char in text for char in "\\#'{") else "{" + text.replace('"', "'") + "}"


def _shown(part: Expression, frame: Frame) -> tuple[Code, bool]:
    """Something whose `str()` is Java's text for the part, and whether it is a str already."""
    while isinstance(part, Call) and idioms.is_text_of_number(part):
        part = part.arguments[0]
    code, type_ = expressions.value(part, frame), unboxed(part.type)
    if frame.never_null(part):
        if type_ in (STRING, CHAR):
            return code, True
        if type_ in (FLOAT, DOUBLE):
            return frame.module.lang(str(type_).title()).dot("toString")(code), True
        cls = class_of(type_)
        if type_ in WHOLE or (cls.name.startswith("org.apache.hadoop.io.") and not cls.is_interface):
            return code, False
    return frame.module.lang("String").dot("valueOf")(code), True
