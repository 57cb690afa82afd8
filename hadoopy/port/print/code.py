"""Python expressions as text that knows how tightly it binds, and statements as a tree of lines."""

from collections.abc import Iterable, Iterator

import attrs

LAMBDA, CONDITIONAL, OR, AND, NOT, COMPARISON, BIT_OR, BIT_XOR, BIT_AND, SHIFT, SUM, PRODUCT, SIGN, ATOM = range(14)

_LEVELS = {"or": OR, "and": AND, "|": BIT_OR, "^": BIT_XOR, "&": BIT_AND, "<<": SHIFT, ">>": SHIFT, "+": SUM, "-": SUM}
_LEVELS |= dict.fromkeys(("*", "/", "//", "%"), PRODUCT)
_OPPOSITES = {"==": "!=", "is": "is not", "in": "not in"}
_OPPOSITES |= {opposite: operator for operator, opposite in _OPPOSITES.items()}
_ESCAPES = {"\n": "\\n", "\t": "\\t", "\r": "\\r", "\\": "\\\\"}


@attrs.frozen
class Code:
    text: str
    level: int = ATOM
    operation: "tuple[Code, str, Code] | None" = None
    opposite: "Code | None" = None
    bare: str = ""  # what will do where brackets are around it anyway

    def __str__(self) -> str:
        return self.text

    def at(self, level: int) -> str:
        """The text, in brackets if it binds less tightly than this."""
        return self.text if self.level >= level else f"({self.text})"

    def dot(self, name: str) -> "Code":
        return Code(f"{self.at(ATOM)}.{name}")

    def __call__(self, *arguments: "Code | str") -> "Code":
        alone = arguments[0].bare if len(arguments) == 1 and isinstance(arguments[0], Code) else ""
        return Code(f"{self.at(ATOM)}({alone or listed(arguments)})")

    def item(self, position: "Code | str") -> "Code":
        return Code(f"{self.at(ATOM)}[{position}]")


def listed(items: Iterable[Code | str]) -> str:
    return ", ".join(map(str, items))


def operation(left: Code, operator: str, right: Code) -> Code:
    if operator == "and" and (chained := _chained(left, right)):
        return chained
    level = _LEVELS.get(operator, COMPARISON)
    # Comparisons would chain, and few readers know how Python ranks the operators on bits.
    tight = SIGN if BIT_OR <= level <= SHIFT else level + 1
    is_chain = left.operation is not None and left.level == level != COMPARISON
    first = left.text if is_chain else left.at(tight)
    return Code(f"{first} {operator} {right.at(level if level <= AND else tight)}", level, (left, operator, right))


def _chained(left: Code, right: Code) -> Code | None:
    """`a < x and x < b` is `a < x < b`."""
    if not (left.operation and right.operation and left.operation[2].text.isidentifier()):
        return None
    (_, first, middle), (again, second, end) = left.operation, right.operation
    is_run = middle == again and ({first, second} <= {"<", "<="} or {first, second} <= {">", ">="})
    return Code(f"{left} {second} {end.at(BIT_OR)}", COMPARISON) if is_run else None


def negated(condition: Code) -> Code:
    if condition.opposite:
        return condition.opposite
    if condition.operation and condition.operation[1] in _OPPOSITES:
        left, operator, right = condition.operation
        return operation(left, _OPPOSITES[operator], right)
    return Code(f"not {condition.at(BIT_OR)}", NOT, opposite=condition)


def choice(then: Code, condition: Code, otherwise: Code) -> Code:
    return Code(f"{then.at(OR)} if {condition.at(OR)} else {otherwise.at(CONDITIONAL)}", CONDITIONAL)


def named(name: str, value: Code) -> Code:
    return Code(f"({name} := {value})", bare=f"{name} := {value}")


def last_of(steps: list[Code], position: int = -1) -> Code:
    """Evaluates them all in order, and has the value of one."""
    return steps[0] if len(steps) == 1 else Code(f"({listed(steps)})[{position}]")


def literal(value: object) -> Code:
    if isinstance(value, str):
        if "\\" in value and value.isprintable() and '"' not in value and not value.endswith("\\"):
            return Code(f'r"{value}"')
        quote = "'" if '"' in value and "'" not in value else '"'
        return Code(quote + escaped(value, quote) + quote)
    if isinstance(value, float) and value - value != 0:
        return Code(f'float("{value}")')
    return Code(repr(value), SIGN if repr(value).startswith("-") else ATOM)


def escaped(text: str, quote: str = '"') -> str:
    return "".join(
        "\\" + char if char == quote else _ESCAPES.get(char) or (char if char.isprintable() else ascii(char)[1:-1])
        for char in text
    )


@attrs.define
class Line:
    """A statement, a comment or, without text, a blank line. One with a body gets its colon from the printer."""

    text: str
    body: "list[Line] | None" = None
    origin: int = 0  # its line in the source that it was made from
    is_trailing: bool = False  # a comment that ends the line before
    test: Code | None = None  # of an `if` or an `elif`

    @property
    def is_code(self) -> bool:
        return bool(self.text) and not self.text.startswith("#")


def located(lines: list[Line], origin: int) -> list[Line]:
    for line in lines:
        line.origin = line.origin or origin
    return lines


def code_in(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        if line.is_code:
            yield line
            yield from code_in(line.body or [])


def comment(text: str, is_trailing: bool = False) -> list[Line]:
    rows = [f"# {_printable(row)}".rstrip() for row in text.split("\n")]
    return [Line(row, is_trailing=is_trailing and len(rows) == 1) for row in rows if text]


def docstring(text: str) -> Line:
    body = _printable(text).replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    return Line(f'"""{body}\n"""' if "\n" in body or body.endswith('"') else f'"""{body}"""')


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() or char == "\n" else " " for char in text.expandtabs(4))
