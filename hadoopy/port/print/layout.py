"""Indents lines, spaces definitions apart, and breaks what is too long."""

import re
from collections.abc import Iterator

from hadoopy.port.print.code import Line

WIDTH = 120
_INDENT = "    "
_TABLE = 12  # more items than this, all short, share lines
_TOKENS = re.compile(r"""r"[^"]*"|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[][(){},]| (?:and|or|\+|if|else) |\blambda\b|:""")


def lay_out(lines: list[Line]) -> tuple[str, list[int]]:
    """A module's text, and the origin of each of its rows."""
    rows: list[tuple[str, int]] = []
    _write(lines, "", rows, 1)
    return "".join(f"{text}\n" for text, _ in rows), [origin for _, origin in rows]


def _write(lines: list[Line], indent: str, rows: list[tuple[str, int]], origin: int) -> None:
    for line in _spaced(lines, 1 if indent else 2):
        origin = line.origin or origin
        if line.is_trailing and rows and rows[-1][0] and not rows[-1][0].endswith('"""'):
            rows[-1] = f"{rows[-1][0]}  {line.text}", rows[-1][1]
        elif line.text.startswith('"""') or not line.is_code:
            rows += [(indent + row if row else "", origin) for row in line.text.split("\n")]
        else:
            rows += [(row, origin) for row in _broken(line.text + ("" if line.body is None else ":"), indent)]
        if line.body is not None:
            filler = [] if any(each.is_code for each in line.body) else [Line("pass")]
            _write(line.body + filler, indent + _INDENT, rows, origin)


def _is_definition(line: Line) -> bool:
    return line.text.startswith(("def ", "class ", "@", "if __name__"))


def _spaced(lines: list[Line], gap: int) -> Iterator[Line]:
    """A definition stands apart, together with the comments and decorators above it."""
    opens = [False] * (len(lines) + 1)
    for at, line in reversed(list(enumerate(lines))):
        opens[at] = _is_definition(line) or (line.text.startswith("#") and not line.is_trailing and opens[at + 1])
    previous, blanks = None, 0
    for at, line in enumerate(lines):
        if not line.text:
            blanks = 1
            continue
        if previous and not line.is_trailing:
            is_attached = not blanks and previous.text.startswith(("#", "@")) and not previous.is_trailing
            if (opens[at] and not is_attached) or (previous.body is not None and _is_definition(previous)):
                blanks = gap
            yield from [Line("")] * blanks
        yield line
        previous, blanks = line, 0


def _broken(text: str, indent: str) -> list[str]:
    if len(indent + text) <= WIDTH:
        return [indent + text]
    if (condition := re.fullmatch(r"(if|elif|while|return|[\w.]+ \+?=) (.*?)(:?)", text)) and len(
        _pieces(condition[2])
    ) > 1:
        text = f"{condition[1]} ({condition[2]}){condition[3]}"
    start, end = max(_brackets(text), key=lambda pair: pair[1] - pair[0], default=(0, 0))
    if end - start < 20:
        return [indent + text]
    inside, deeper = text[start + 1 : end], indent + _INDENT
    pieces = [inside] if len(deeper + inside) <= WIDTH else _pieces(inside)
    if len(pieces) > 1 and pieces[0].endswith(","):
        pieces[-1] += ","
    if len(pieces) > _TABLE and max(map(len, pieces)) < WIDTH // 4:
        pieces = _filled(pieces, WIDTH - len(deeper))
    rows = [row for piece in pieces for row in _broken_inside(piece, deeper)]
    return [indent + text[: start + 1], *rows, indent + text[end:]]


def _filled(pieces: list[str], width: int) -> list[str]:
    rows = pieces[:1]
    for piece in pieces[1:]:
        rows[-1:] = [f"{rows[-1]} {piece}"] if len(rows[-1]) + len(piece) < width else [rows[-1], piece]
    return rows


def _broken_inside(text: str, indent: str) -> list[str]:
    pieces = _pieces(text.removesuffix(",")) if len(indent + text) > WIDTH else []
    if len(pieces) < 2:
        return _broken(text, indent) if not text.startswith("if ") else [indent + text]
    pieces[-1] += "," * text.endswith(",")
    return [row for piece in pieces for row in _broken_inside(piece, indent)]


def _top_level(text: str) -> Iterator[re.Match[str]]:
    """The tokens outside all brackets, and the outermost brackets themselves."""
    depth = 0
    for token in _TOKENS.finditer(text):
        depth -= token[0] in ")]}"
        if depth == 0:
            yield token
        depth += token[0] in "([{"


def _brackets(text: str) -> list[tuple[int, int]]:
    places = [token.start() for token in _top_level(text) if token[0] in "()[]{}"]
    return list(zip(places[::2], places[1::2], strict=True))


def _pieces(text: str) -> list[str]:
    """Cut at the commas or, if there are none, before the loosest operators."""
    tokens, in_parameters = [], False
    for token in _top_level(text):
        in_parameters = token[0] == "lambda" or (in_parameters and token[0] != ":")
        tokens += [] if in_parameters else [token]
    for cuts in ((",",), (" if ", " else "), (" or ",), (" and ",), (" + ",)):
        if places := [token.start() + 1 for token in tokens if token[0] in cuts]:
            return [text[start:end].strip() for start, end in zip([0, *places], [*places, len(text)], strict=True)]
    return [text]
