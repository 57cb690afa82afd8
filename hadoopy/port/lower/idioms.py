"""The calls into Java's library that plain Python does just as well."""

from collections.abc import Callable

import attrs

from hadoopy.port.lower import expressions, numbers
from hadoopy.port.lower.facts import has_effects
from hadoopy.port.lower.frames import Frame
from hadoopy.port.lower.ranges import FULL
from hadoopy.port.print.code import Code, literal, operation
from hadoopy.port.resolve.library import STRING
from hadoopy.port.resolve.model import BYTE, CHAR, INT, LONG, SHORT, ArrayType
from hadoopy.port.resolve.relations import WHOLE, is_primitive, unboxed
from hadoopy.port.type.constants import constant
from hadoopy.port.type.tree import Call, Expression, Field


@attrs.frozen
class Site:
    """One call. Its operands are the receiver, if it has one, and then the arguments."""

    call: Call
    frame: Frame
    operands: list[Expression]

    def __getitem__(self, position: int) -> Code:
        return expressions.value(self.operands[position], self.frame)

    def builtin(self, name: str) -> Code:
        return self.frame.module.builtin(name)(*(self[position] for position in range(len(self.operands))))

    @property
    def has_receiver(self) -> bool:
        """Where Python would take a null quietly, the idiom needs this."""
        return self.frame.never_null(self.operands[0])

    @property
    def has_strings(self) -> bool:
        return all(each.type == STRING for each in self.operands)


def idiom(call: Call, frame: Frame) -> Code | None:
    site = Site(call, frame, [call.target, *call.arguments] if call.target else call.arguments)
    method = call.method
    rule = _IDIOMS.get(f"{call.through.simple_name}.{method.signature}") or _IDIOMS.get(
        f"{method.owner.simple_name}.{method.name}"
    )
    return rule(site) if rule and method.owner.name.startswith("java.") else None


def _absolute(site: Site) -> Code:
    """The least int has no opposite, and stays as it is."""
    fits = site.call.type not in WHOLE or site.frame.ranges.of(site.call).low >= 0
    return (
        site.builtin("abs") if fits else site.frame.module.helper(numbers.WRAPPERS[site.call.type])(site.builtin("abs"))
    )


def _extreme(site: Site) -> Code | None:
    return site.builtin(site.call.method.name) if site.call.type in WHOLE else None  # floats differ on NaN and -0.0


def _replace(site: Site) -> Code | None:
    """An empty target would fall between the halves of a character in Java."""
    is_same = constant(site.operands[1]) and site.operands[2].type in (STRING, CHAR)
    return site[0].dot("replace")(site[1], site[2]) if is_same else None


def _print(site: Site) -> Code | None:
    """For fixed text in ASCII, which needs no thought about encodings."""
    stream, *texts = site.operands
    if not (isinstance(stream, Field) and stream.through.simple_name == "System" and len(texts) == 1):
        return None
    if texts[0].type != STRING or not str(constant(texts[0]) or "\x80").isascii():
        return None
    module = site.frame.module
    to_errors = [f"file={module.imported('sys')}.stderr"] if stream.variable.name == "err" else []
    return module.builtin("print")(site[1], *to_errors)


def _clone(site: Site) -> Code | None:
    array = site.operands[0].type
    if not isinstance(array, ArrayType):
        return None
    return site.builtin("bytearray" if array.element == BYTE else "list")


def _size(site: Site) -> Code | None:
    return site.builtin("len") if site.call.through.name.startswith("java.util.") else None


def _unboxed(site: Site) -> Code | None:
    is_same = unboxed(site.operands[0].type) == site.call.type and site.has_receiver
    return site[0] if is_same else None


def _stream(site: Site) -> Code | None:
    """An empty list would not say what it is a list of."""
    array = site.operands[0].type
    if not isinstance(array, ArrayType) or not is_primitive(array.element):
        return None
    items = (
        site[0]
        if len(site.operands) == 1
        else site.frame.module.reference(site.call.through).dot("copyOfRange")(site[0], site[1], site[2])
    )
    return site.frame.module.imported("hadoopy.java.util.stream", str(site.call.type)).dot("of")(f"*{items}")


def _view(site: Site) -> Code | None:
    return site.frame.module.reference(site.call.through).dot("view")(site[0]) if site.call.spreads else None


def _copy(site: Site) -> Code | None:
    """Python's lists do not know what to pad themselves with."""
    array = site.call.type
    if not isinstance(array, ArrayType) or array.element == BYTE:
        return None
    arguments = [site[position] for position in range(len(site.operands))]
    fill = f"fill={expressions.default_value(array.element)}"
    return site.frame.module.reference(site.call.through).dot(site.call.method.name)(*arguments, fill)


def _then_comparing(site: Site) -> Code | None:
    if site.call.method.signature == "thenComparing(Comparator)":
        return None
    comparator = site.frame.module.reference(site.call.method.owner)
    first, *rest = (site[position] for position in range(len(site.operands)))
    return comparator.dot("thenComparing")(first, comparator.dot("comparing")(*rest))


def is_text_of_number(call: Call) -> bool:
    name = f"{call.method.owner.name}.{call.method.name}".removeprefix("java.lang.")
    return name in ("String.valueOf", "Integer.toString", "Long.toString") and [
        each.type for each in call.arguments
    ] in ([INT], [LONG])


def _text_of(site: Site) -> Code | None:
    return site.builtin("str") if is_text_of_number(site.call) else None


def _low_bits(site: Site) -> Code | None:
    """Java writes the last bits of any int, where hadoopy refuses a number that does not fit."""
    narrow = {"writeByte": BYTE, "writeShort": SHORT}[site.call.method.name]
    if site.frame.ranges.of(site.operands[1]).within(FULL[narrow]):
        return None
    return site[0].dot(site.call.method.name)(site.frame.module.helper(numbers.WRAPPERS[narrow])(site[1]))


_IDIOMS: dict[str, Callable[[Site], Code | None]] = {
    "Arrays.asList": _view,
    "Arrays.copyOf": _copy,
    "Arrays.copyOfRange": _copy,
    "Arrays.stream": _stream,
    "Boolean.booleanValue": _unboxed,
    "Class.forName(String)": lambda site: site.frame.module.helper("initialized")(
        site.frame.module.lang("Class").dot("forName")(site[0])
    ),
    "Collection.size": _size,
    "Comparator.thenComparing": _then_comparing,
    "DataOutput.writeByte": _low_bits,
    "DataOutput.writeShort": _low_bits,
    "Enum.name": lambda site: site[0].dot("name"),
    "Integer.toString": _text_of,
    "Iterator.forEachRemaining": lambda site: site.frame.module.reference(site.call.method.owner).dot(
        "forEachRemaining"
    )(site[0], site[1]),
    "List.size": _size,
    "Long.toString": _text_of,
    "Map.size": _size,
    "Math.abs": _absolute,
    "Math.max": _extreme,
    "Math.min": _extreme,
    "Number.doubleValue": _unboxed,
    "Number.intValue": _unboxed,
    "Number.longValue": _unboxed,
    "Object.clone": _clone,
    "Object.getClass": lambda site: site.builtin("type") if site.has_receiver else None,
    "PrintStream.println": _print,
    "Set.size": _size,
    "String.contains(CharSequence)": lambda site: (
        operation(site[1], "in", site[0]) if site.has_strings and not has_effects(site.operands[1]) else None
    ),
    "String.endsWith(String)": lambda site: site[0].dot("endswith")(site[1]),
    "String.equals(Object)": lambda site: (
        operation(site[0], "==", site[1]) if site.has_receiver and site.has_strings else None
    ),
    "String.isEmpty()": lambda site: operation(site[0], "==", literal("")) if site.has_receiver else None,
    "String.replace(CharSequence,CharSequence)": _replace,
    "String.replace(char,char)": _replace,
    "String.startsWith(String)": lambda site: site[0].dot("startswith")(site[1]),
    "String.toString()": lambda site: site[0] if site.has_receiver else None,
    "String.valueOf": _text_of,
    "System.exit": lambda site: site.frame.module.imported("sys").dot("exit")(site[0]),
}
