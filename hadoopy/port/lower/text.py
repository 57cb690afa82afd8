"""Joining strings, and turning values into text as Java does."""

import functools
import itertools

from hadoopy.port.lower import expressions
from hadoopy.port.lower.frames import Frame
from hadoopy.port.print.code import OR, Code, escaped, literal, operation
from hadoopy.port.resolve.library import STRING
from hadoopy.port.resolve.model import CHAR, DOUBLE, FLOAT, NULL
from hadoopy.port.resolve.relations import WHOLE, class_of, unboxed
from hadoopy.port.type.constants import constant_text
from hadoopy.port.type.tree import Expression, Literal


def concatenation(parts: list[Expression], frame: Frame) -> Code:
    """An f-string where that reads well, and otherwise a sum."""
    pieces: list[str | tuple[Code, bool]] = []
    for are_literals, run in itertools.groupby(parts, lambda part: isinstance(part, Literal)):
        if not are_literals:
            pieces += [_shown(part, frame) for part in run]
        elif text := "".join("null" if part.type == NULL else constant_text(part) for part in run):
            pieces.append(text)
    values = [piece for piece in pieces if not isinstance(piece, str)]
    is_plain_sum = len(pieces) <= 2 and all(is_text for _, is_text in values) or len(pieces) == 1
    fields = [
        escaped(piece).replace("{", "{{").replace("}", "}}") if isinstance(piece, str) else _field(piece[0])
        for piece in pieces
    ]
    if is_plain_sum or None in fields or sum(len(field or "") for field in fields) > 90:
        terms = [
            literal(piece)
            if isinstance(piece, str)
            else piece[0]
            if piece[1]
            else frame.module.builtin("str")(piece[0])
            for piece in pieces
        ]
        code = functools.reduce(lambda left, right: operation(left, "+", right), terms or [literal("")])
    else:
        code = Code(f'f"{"".join(filter(None, fields))}"')
    return frame.module.helper("join_surrogates")(code) if may_join_surrogates(parts, frame) else code


def may_join_surrogates(parts: list[Expression], frame: Frame) -> bool:
    """Whether two chars that are halves of one character could meet, as when a string is built up char by char."""
    texts = [part for part in parts if not (isinstance(part, Literal) and part.value == "")]
    for pair in itertools.pairwise(texts):
        chars = [part for part in pair if unboxed(part.type) == CHAR]
        can_be_halves = all(
            frame.ranges.of(part).high >= 0xD800
            if part.type == CHAR
            else not isinstance(part, Literal) and part.type not in WHOLE
            for part in pair
        )
        if chars and can_be_halves:
            return True
    return False


def _field(code: Code) -> str | None:
    """Before Python 3.12, an f-string's fields hold no backslash, no `#` and not its own quotes."""
    text = code.at(OR)
    return None if any(char in text for char in "\\#'{") else "{" + text.replace('"', "'") + "}"


def _shown(part: Expression, frame: Frame) -> tuple[Code, bool]:
    """Something whose `str()` is Java's text for the part, and whether it is a str already."""
    code, type_ = expressions.value(part, frame), unboxed(part.type)
    if frame.never_null(part):
        if type_ in (STRING, CHAR):
            return code, True
        if type_ in (FLOAT, DOUBLE):
            return frame.module.lang(str(type_).title()).dot("toString")(code), True
        if (
            type_ in WHOLE
            or class_of(type_).name.startswith("org.apache.hadoop.io.")
            and not class_of(type_).is_interface
        ):
            return code, False
    return frame.module.lang("String").dot("valueOf")(code), True
