"""A list of library calls that is made twice: by hadoopy.java, and by a real JVM through Calls.java."""

import functools
import importlib
import keyword
import pathlib
import random
import re

from hadoopy.java._values import units
from hadoopy.java.lang import Class, Double, Float, Long, Object, String, Throwable

PACKAGES = "lang util util.regex util.stream util.concurrent util.zip text math io nio nio.charset net security sql"
FUNCTIONS = {
    "text": Object.toString,
    "length": lambda x: String.length(Object.toString(x)),
    "join": lambda a, b: f"{Object.toString(a)}+{Object.toString(b)}",
    "nothing": lambda a, b: None,
    "even": lambda x: Object.hashCode(x) % 2 == 0,
    "hash": Object.hashCode,
    "third": lambda x: Object.hashCode(x) / 3,
    "by_length": lambda a, b: FUNCTIONS["length"](a) - FUNCTIONS["length"](b),
    "never_equal": lambda a, b: -1 if FUNCTIONS["length"](a) > FUNCTIONS["length"](b) else 1,
}
# Programs print these messages, so they must be Java's.
EXACT_MESSAGES = ("Integer.parseInt", "Long.parseLong", "Double.parseDouble", "String.substring", "String.charAt")


class Char(str):
    pass


class Ref:
    """An object that each side has for itself."""

    def __init__(self, token, value, origin):
        self.token, self.value, self.origin = token, value, origin

    def __repr__(self):
        return self.origin


def function(name):
    return Ref(f"L{name}", FUNCTIONS[name], name)


@functools.cache
def find_class(name):
    """The Java name and the Python class."""
    if name.startswith("lang"):
        version, _, name = name.partition(".")
        module = importlib.import_module(f"hadoopy.java.commons.{version}")
        return f"org.apache.commons.{version}.{name}", getattr(module, name)
    given, _, name = name.rpartition(".")
    outer, *inner = name.split("$")
    for package in [given] if given else PACKAGES.split():
        module = importlib.import_module(f"hadoopy.java.{package}")
        if outer in module.__all__:
            return f"java.{package}.{name}", functools.reduce(getattr, [outer, *inner], module)
    raise LookupError(name)


def constant(name):
    owner, field = name.split(".")
    java_name, cls = find_class(owner)
    return Ref(f"K{java_name}#{field}", getattr(cls, field), name)


def token(value):
    if isinstance(value, Ref):
        return value.token
    if isinstance(value, str):
        return "SC"[isinstance(value, Char)] + value.encode("utf-16-be", "surrogatepass").hex()
    if isinstance(value, float):
        return "DF"[isinstance(value, Float)] + str(Double.doubleToLongBits(value))
    if isinstance(value, bytearray):
        return "B" + value.hex()
    return {bool: "Z", int: "I", Long: "J", type(None): "N"}[type(value)] + str(value)


def plain(value):
    if isinstance(value, Ref):
        return value.value
    return str(value) if isinstance(value, Char) else bytearray(value) if isinstance(value, bytearray) else value


def show(value):
    if isinstance(value, bytes | bytearray):
        return value.hex()
    if type(value) is list:
        return "<" + "|".join(map(show, value)) + ">"
    return Object.toString(float(value) if isinstance(value, Float) else value)


def agrees(call, ours, theirs):
    if theirs == "void":
        return not ours.startswith("throws")
    if not (ours.startswith("throws ") and theirs.startswith("throws ")):
        return ours == theirs
    (name, message), (names, expected) = (text.removeprefix("throws ").split(": ", 1) for text in (ours, theirs))
    is_printed = call.startswith(EXACT_MESSAGES) and name != "NullPointerException" or name == "ParseException"
    return name in names.split() and name != "RuntimeException" and (message == expected or not is_printed)


class Script(random.Random):
    """`call("String.trim", text)` notes a result, and `keep` an object for later calls. A receiver comes first."""

    def __init__(self, seed):
        super().__init__(seed)
        self.lines, self.calls, self.results = [], [], []

    def _make(self, variable, name, arguments):
        owner, method = name.rsplit(".", 1)
        java_name, cls = find_class(owner)
        self.lines.append(" ".join([variable, java_name, method, *map(token, arguments)]))
        self.calls.append(f"{name}({', '.join(map(repr, arguments))})")
        values, method = [*map(plain, arguments)], method + "_" * keyword.iskeyword(method)
        target = cls if method == "new" else getattr(cls, method)
        if values and type(cls) is type and hasattr(values[0], method) and not self._is_static(cls, method):
            target = getattr(values.pop(0), method)
        value = None
        try:
            value = target(*values)
            text = show(value) if variable == "-" else "kept"
        except Exception as error:
            text = f"throws {Class.getSimpleName(type(error))}: {Object.toString(Throwable.getMessage(error))}"
        self.results.append(re.sub("[^ -~]", lambda match: f"\\{ord(match[0])};", units(text)))
        return value

    @staticmethod
    def _is_static(cls, method):
        member = next((vars(base)[method] for base in cls.__mro__ if method in vars(base)), None)
        return method == "new" or isinstance(member, staticmethod | classmethod)

    def call(self, name, *arguments):
        return self._make("-", name, arguments)

    def keep(self, name, *arguments):
        """None if the call failed."""
        variable = f"v{len(self.lines)}"
        value = self._make(variable, name, arguments)
        return None if value is None else Ref(f"V{variable}", value, f"{variable}={self.calls[-1][:200]}")

    def differences(self, hadoop, folder):
        """Only the first for each object, since the rest follow from it."""
        path = pathlib.Path(folder, "calls.txt")
        path.write_text("\n".join(self.lines))
        expected = hadoop.run(pathlib.Path(__file__).with_name("Calls.java"), path).stdout.splitlines()
        found, spoiled = [], set()
        for line, call, ours, theirs in zip(self.lines, self.calls, self.results, expected, strict=True):
            receiver = re.search(r" Vv\d+|$", line)[0]
            if not agrees(call, ours, theirs) and receiver not in spoiled:
                found.append(f"{call}: {ours} != Java's {theirs}")
                spoiled |= {receiver} - {""}
        return found
