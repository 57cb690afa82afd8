"""An ArrayList that never leaves its method, and is only filled and read in plain ways, is a Python list."""

import functools

from hadoopy.port.lower import expressions
from hadoopy.port.lower.frames import Frame
from hadoopy.port.lower.modules import Knowledge
from hadoopy.port.print.code import Code, negated
from hadoopy.port.resolve.model import Variable
from hadoopy.port.type import tree
from hadoopy.port.type.tree import Call, Expression, Local, Tree, walk

_METHODS = {"add(Object)": "append", "clear()": "clear"}
_TAKE_ANY_LIST = {"Collections.sort", "Collections.reverse", "Collections.max", "Collections.min", "String.join"}


@functools.lru_cache(maxsize=1024)
def is_plain(variable: Variable, known: Knowledge) -> bool:
    match known.facts.declarations.get(variable):
        case tree.Declaration(value=tree.New(call=Call(arguments=[]) as made)) if (
            made.through.name == "java.util.ArrayList"
        ):
            is_local = not (variable.owner or known.facts.assignments.get(variable) or variable in known.facts.captured)
            return is_local and all(_is_plain_use(read, variable, known) for read in known.facts.reads[variable])
    return False


def _is_plain_use(read: Expression, variable: Variable, known: Knowledge) -> bool:
    use = known.facts.parents[read]
    if isinstance(use, tree.ForEach):
        return not _is_changed_in(use, variable)  # Java's iterator would notice
    if not isinstance(use, Call):
        return False
    if use.target is not read:
        return f"{use.through.simple_name}.{use.method.name}" in _TAKE_ANY_LIST and use.through.name.startswith("java.")
    if use.method.name == "get":
        return _is_within_size(use.arguments[0], variable, known)
    is_statement = isinstance(known.facts.parents[use], tree.Evaluation)
    return use.method.name in ("size", "isEmpty") or (use.method.signature in _METHODS and is_statement)


def _is_within_size(position: Expression, variable: Variable, known: Knowledge) -> bool:
    """Whether it is the `i` of `for (int i = 0; i < list.size(); i++)`. Python's IndexError is not Java's."""
    declaration = known.facts.declarations.get(position.variable) if isinstance(position, Local) else None
    loop = known.facts.parents.get(declaration) if declaration else None
    count = known.ranges.count(loop)
    if not (loop and count) or count.step < 0 or count.includes_bound or known.ranges.of(position).low < 0:
        return False
    return _method_on(count.bound, variable) == "size" and not _is_changed_in(loop, variable)


def _method_on(node: Tree, variable: Variable) -> str | None:
    match node:
        case Call(target=Local() as target) if target.variable is variable:
            return node.method.name
    return None


def _is_changed_in(loop: Tree, variable: Variable) -> bool:
    return any(_method_on(node, variable) in ("add", "clear") for node in walk(loop))


def idiom(call: Call, frame: Frame) -> Code | None:
    if not (isinstance(call.target, Local) and is_plain(call.target.variable, frame.module.known)):
        return None
    items, *arguments = (expressions.value(each, frame) for each in (call.target, *call.arguments))
    match call.method.name:
        case "get":
            return items.item(arguments[0])
        case "size":
            return frame.module.builtin("len")(items)
        case "isEmpty":
            return Code(negated(items).text, negated(items).level, opposite=frame.module.builtin("bool")(items))
    return items.dot(_METHODS[call.method.signature])(*arguments)
