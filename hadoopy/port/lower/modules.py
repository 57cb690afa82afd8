"""One Python module: the names that it imports, and how it spells a class or a type."""

import contextlib
import re
import sys

import attrs

import hadoopy.java
from hadoopy.java.classes import python_module
from hadoopy.port.lower.facts import Facts
from hadoopy.port.lower.names import Names, spelt, unused
from hadoopy.port.lower.nulls import Nulls
from hadoopy.port.lower.ranges import Ranges
from hadoopy.port.print.code import Code, Line, listed, literal
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.counterparts import counterpart, python_package
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.library import lang
from hadoopy.port.resolve.model import BYTE, ArrayType, Class, ClassType, Type, TypeVariable
from hadoopy.port.resolve.program import Unit, qualified
from hadoopy.port.resolve.relations import erasure, unboxed

_BUILTIN_TYPES = {"boolean": "bool", "char": "str", "void": "None", "float": "float", "double": "float"}
_BUILTIN_TYPES |= dict.fromkeys(("byte", "short", "int", "long"), "int")
_BUILTIN_CLASSES = {
    "java.lang.String": "str",
    "java.lang.Object": "object",
    "java.lang.Class": "type",
    "java.net.URI": "str",
}


@attrs.frozen(eq=False)
class Knowledge:
    """What is known of the whole program."""

    facts: Facts
    names: Names
    ranges: Ranges
    nulls: Nulls
    order: dict[Unit, int]  # a module imports those before it at once, and those after it on first use


def module_name(unit: Unit) -> str:
    stem = re.split(r"[/\\]", unit.file.path)[-1].removesuffix(".java")
    return python_module(qualified(unit.package, stem if stem in unit.classes else next(iter(unit.classes))))


def builtin_for(type_: Type) -> str | None:
    """The name of Python's own class for values of this type, if they have one."""
    inner = unboxed(type_)
    return _BUILTIN_CLASSES.get(inner.cls.name) if isinstance(inner, ClassType) else _BUILTIN_TYPES.get(str(inner))


class Module:
    def __init__(self, unit: Unit, classes: list[SourceClass], known: Knowledge) -> None:
        self.unit, self.known = unit, known
        self.used: set[str] = set()  # the global names in the function that is being lowered
        self.has_annotations = False
        self._taken = {spelt(cls.simple_name) for cls in classes if cls.simple_name}
        self._imports: dict[tuple[str, str], str] = {}
        self._lazy: dict[str, str] = {}
        self._anonymous: dict[SourceClass, str] = {}

    def noted(self, line: int) -> contextlib.AbstractContextManager[None]:
        return self.unit.program.refusals.noted(self.unit.file.path, line)

    def fresh(self, name: str) -> str:
        self._taken.add(name := unused(name, self._taken))
        return name

    def builtin(self, name: str) -> Code:
        self.used.add(name)
        return Code(name)

    def imported(self, module: str, name: str = "", alias: str = "") -> Code:
        """A name from a module, or the module itself. It goes by `alias` if its own name is taken."""
        if (module, name) not in self._imports:
            self._imports[module, name] = self.fresh(alias if alias and name in self._taken else name or module)
        return self.builtin(self._imports[module, name])

    def helper(self, name: str) -> Code:
        assert name in hadoopy.java.__all__
        return self.imported("hadoopy.java", name)

    def lang(self, name: str) -> Code:
        return self.reference(lang(name).cls)

    def reference(self, cls: Class) -> Code:
        if not isinstance(cls, SourceClass) and counterpart(cls) is None:
            raise Refusal(f"hadoopy does not have {cls!r}")
        if isinstance(cls, SourceClass) and (cls.is_local or (not cls.outer and cls.unit is self.unit)):
            return self.builtin(self.own_name(cls))
        if cls.outer:
            return self.reference(cls.outer).dot(spelt(cls.simple_name))
        package, name = cls.name.rpartition(".")[0], spelt(cls.simple_name)
        alias = package.rpartition(".")[2].title() + name
        if not isinstance(cls, SourceClass):
            return self.imported(python_package(package) or "", name, alias)
        module = module_name(cls.unit)
        if self.imports_at_once(cls.unit):
            return self.imported(module, name, alias)
        if module not in self._lazy:
            self.helper("lazy_import")
            self._lazy[module] = self.fresh(
                re.sub(r"(?<=[a-z])(?=[A-Z])", "_", module.rpartition(".")[2]).lower() + "_module"
            )
        return self.builtin(self._lazy[module]).dot(name)

    def imports_at_once(self, unit: Unit) -> bool:
        return self.known.order[unit] < self.known.order[self.unit]

    def own_name(self, cls: SourceClass) -> str:
        if not cls.simple_name and cls not in self._anonymous:
            self._anonymous[cls] = self.fresh(f"Anonymous{cls.supertypes[-1]}")
        return self._anonymous.get(cls) or spelt(cls.simple_name)

    def annotation(self, type_: Type) -> str:
        """Annotations are never evaluated, so a local variable may hide the names in them."""
        self.has_annotations, used = True, set(self.used)
        text = self._annotation(type_)
        self.used = used
        return text

    def _annotation(self, type_: Type) -> str:
        match unboxed(type_):
            case ArrayType(element):
                return "bytearray" if element == BYTE else f"list[{self._annotation(element)}]"
            case TypeVariable():
                return self._annotation(erasure(type_))
            case ClassType(cls, arguments) if not builtin_for(type_) and (
                isinstance(cls, SourceClass) or counterpart(cls)
            ):
                is_generic = arguments and hasattr(counterpart(cls), "__class_getitem__")
                return self.reference(cls).text + (
                    f"[{listed(map(self._annotation, arguments))}]" if is_generic else ""
                )
        return builtin_for(type_) or "object"

    def header(self) -> list[Line]:
        """The imports, in isort's order."""
        names: dict[str, list[str]] = {}
        for (module, name), alias in sorted(self._imports.items(), key=lambda item: _isort_key(*item[0])):
            names.setdefault(module, []).append(name if alias in (name, module) else f"{name} as {alias}")
        future = [Line("from __future__ import annotations")] if self.has_annotations else []
        standard, ours, own = (
            [line for module in names if _section(module) == section for line in _import_lines(module, names[module])]
            for section in range(3)
        )
        # Without the mark, isort's order would depend on the folder that it is run from.
        split = [Line("# isort: split")] if ours and own else []
        lazy = [Line(f"{name} = {self.helper('lazy_import')(literal(module))}") for module, name in self._lazy.items()]
        return [line for section in (future, standard, ours, split + own, lazy) for line in (*section, Line(""))]


def _section(module: str) -> int:
    top = module.partition(".")[0]
    return 0 if top in sys.stdlib_module_names else 1 if top == "hadoopy" else 2


def _isort_key(module: str, name: str) -> tuple[object, ...]:
    def natural(text: str) -> list[str]:
        return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", text.lower())]

    kind = 0 if name.isupper() and len(name) > 1 else 1 if name[:1].isupper() else 2
    return bool(name), natural(module), module, kind, natural(name), name


def _import_lines(module: str, names: list[str]) -> list[Line]:
    """Each `as` has a line of its own."""
    if names == [""]:
        return [Line(f"import {module}")]
    plain = [name for name in names if " as " not in name]
    groups = sorted(
        [plain] * bool(plain) + [[name] for name in names if " as " in name], key=lambda group: names.index(group[0])
    )
    lines: list[Line] = []
    for group in groups:
        text = f"from {module} import {listed(group)}"
        rows = [text] if len(text) <= 88 else [f"from {module} import (", *(f"    {name}," for name in group), ")"]
        lines += map(Line, rows)
    return lines
