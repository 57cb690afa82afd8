"""Writes `if` statements as a Python programmer would. Every test is a bool, and is evaluated just as often."""

import attrs

from hadoopy.port.print.code import Code, Line, negated, operation

_VERDICTS = ("return True", "return False")


def branch(keyword: str, test: Code, body: list[Line], origin: int = 0) -> Line:
    return Line(f"{keyword} {test}", body, origin, test=test)


def tidied(lines: list[Line]) -> list[Line]:
    """One level of statements, whose bodies are tidy already."""
    result: list[Line] = []
    for position, line in enumerate(lines):
        previous = result[-1] if result else None
        if line.test and previous and previous.test and _keyword(line) == "elif" and _same(previous.body, line.body):
            result[-1] = _with_test(previous, operation(previous.test, "or", line.test), line.body or [])
        else:
            result.append(line)
        if not any(_keyword(following) in ("elif", "else") for following in lines[position + 1 : position + 2]):
            result[-1] = _joined_with_inner(result[-1])
    return _with_plain_return(result)


def _keyword(line: Line) -> str:
    return line.text.partition(" ")[0]


def _with_test(line: Line, test: Code, body: list[Line]) -> Line:
    return branch(_keyword(line), test, body, line.origin)


def _same(first: list[Line] | None, second: list[Line] | None) -> bool:
    if first is None or second is None or len(first) != len(second):
        return first is second
    return all(one.text == other.text and _same(one.body, other.body) for one, other in zip(first, second, strict=True))


def _code(lines: list[Line] | None) -> list[Line]:
    return [line for line in lines or () if line.is_code]


def _comments(*bodies: list[Line] | None) -> list[Line]:
    return [
        attrs.evolve(line, is_trailing=False) for body in bodies for line in body or () if line.text.startswith("#")
    ]


def _joined_with_inner(line: Line) -> Line:
    """An `if` that holds nothing but another is one `if`."""
    match _code(line.body):
        case [Line(test=Code() as test) as inner] if line.test:
            return _with_test(line, operation(line.test, "and", test), _comments(line.body) + (inner.body or []))
    return line


def _with_plain_return(lines: list[Line]) -> list[Line]:
    """`if test: return True`, and otherwise False, is `return test`."""
    match _code(lines)[-2:]:
        case [Line(test=Code() as test) as first, last]:
            verdicts = [each.text for each in _code(first.body) + (_code(last.body) if last.text == "else" else [last])]
            start = next(at for at, line in enumerate(lines) if line is first)
            if sorted(verdicts, reverse=True) == list(_VERDICTS) and len(_code(first.body)) == 1:
                verdict = Line(f"return {test if verdicts[0] == _VERDICTS[0] else negated(test)}", origin=first.origin)
                ending = [*_comments(first.body, lines[start:], last.body), verdict]
                is_in_chain = _keyword(first) == "elif" and last.text == "else"
                if _keyword(first) == "if" or is_in_chain:
                    return _with_plain_return(lines[:start] + ([Line("else", ending)] if is_in_chain else ending))
    return lines
