"""Whole files, and the order in which their modules import each other."""

from collections.abc import Callable, Iterable

from hadoopy.port.lower import classes
from hadoopy.port.lower.comments import with_comments
from hadoopy.port.lower.facts import Facts
from hadoopy.port.lower.modules import Knowledge, Module
from hadoopy.port.lower.names import Names
from hadoopy.port.lower.nulls import Nulls
from hadoopy.port.lower.ranges import Ranges
from hadoopy.port.print.code import Line
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.program import Unit
from hadoopy.port.type.tree import ClassBody, Comment, Statement


def lower_program(bodies: dict[Unit, list[Statement]]) -> dict[Unit, list[Line]]:
    facts = Facts([statement for body in bodies.values() for statement in body])
    classes_of: dict[Unit, list[SourceClass]] = {unit: [] for unit in bodies}
    for cls in facts.classes:
        classes_of[cls.unit].append(cls)
    known = Knowledge(facts, Names(facts.classes), Ranges(facts), Nulls(facts), _import_order(classes_of))
    return {unit: _module(body, Module(unit, classes_of[unit], known)) for unit, body in bodies.items() if unit.classes}


def _import_order(classes_of: dict[Unit, list[SourceClass]]) -> dict[Unit, int]:
    """A file comes after those that it uses, as far as circles allow, and always after those that it inherits from."""

    def inherited(unit: Unit) -> list[Unit]:
        bases = (each.cls for cls in classes_of[unit] if not cls.is_local for each in cls.supertypes)
        return [base.unit for base in bases if isinstance(base, SourceClass)]

    drivers_first = sorted(classes_of, key=lambda unit: main_class(unit) is None)
    order = _depth_first(_depth_first(drivers_first, lambda unit: unit.uses), inherited)
    return {unit: position for position, unit in enumerate(order)}


def _depth_first(units: Iterable[Unit], needs: Callable[[Unit], Iterable[Unit]]) -> list[Unit]:
    order: list[Unit] = []
    seen: set[Unit] = set()

    def visit(unit: Unit) -> None:
        if unit not in seen:
            seen.add(unit)
            for needed in needs(unit):
                visit(needed)
            order.append(unit)

    for unit in units:
        visit(unit)
    return order


def main_class(unit: Unit) -> SourceClass | None:
    runnable = [
        cls
        for cls in unit.classes.values()
        if any(method.is_static and method.signature == "main(String[])" for method in cls.methods.get("main", ()))
    ]
    return min(runnable, key=lambda cls: "public" not in cls.modifiers, default=None)


def _on_its_own_line(node: Statement) -> Statement:
    """A comment at the end of an import outlives the import."""
    return Comment(node.line, node.text) if isinstance(node, Comment) else node


def _module(body: list[Statement], module: Module) -> list[Line]:
    unit, writer = module.unit, classes.Classes(module)
    first_line = next(node.line for node in unit.tree.children if not node.kind.endswith("comment"))
    has_preamble = any(node.kind in ("package_declaration", "import_declaration") for node in unit.tree.children)
    opening = [each for each in body if each.line < first_line and has_preamble]
    lines = [line for member in with_comments(opening) for line in member.around([])]
    definitions = [
        line
        for member in with_comments([_on_its_own_line(each) for each in body[len(opening) :]])
        for line in (writer.write(member.node, member) if isinstance(member.node, ClassBody) else member.around([]))
    ]
    for node in writer.waiting:
        unit.program.refusals.add(unit.file.path, node.line, "Python cannot make this class and its bases in any order")
    if main := main_class(unit):
        start = module.reference(main).dot("main")(f"{module.imported('sys')}.argv[1:]")
        definitions.append(Line('if __name__ == "__main__"', [Line(start.text)]))
    return [*lines, Line(""), *module.header(), *definitions]
