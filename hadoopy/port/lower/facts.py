"""What one walk over the whole typed program finds out, for the decisions that depend on more than one place."""

import collections

from hadoopy.port.resolve.counterparts import is_hadoops
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.members import overridden
from hadoopy.port.resolve.model import CONSTRUCTOR, Method, Variable
from hadoopy.port.resolve.relations import is_numeric
from hadoopy.port.type import tree
from hadoopy.port.type.tree import (
    Assignment,
    Call,
    ClassBody,
    Declaration,
    Expression,
    Field,
    Lambda,
    Local,
    Tree,
    walk,
)

_NAMES_OF_CLASSES = {"getName", "getCanonicalName", "getTypeName", "forName", "toString"}


class Facts:
    def __init__(self, roots: list[tree.Statement]) -> None:
        self.parents: dict[Tree, Tree] = {}
        self.classes: dict[SourceClass, ClassBody] = {}
        self.declarations: dict[Variable, Tree] = {}
        self.reads: dict[Variable, list[Local | Field]] = collections.defaultdict(list)
        self.assignments: dict[Variable, list[Assignment]] = collections.defaultdict(list)
        self.calls: dict[Method, list[Call]] = collections.defaultdict(list)
        self.results: dict[Method, list[Expression]] = collections.defaultdict(list)
        self.captured: set[Variable] = set()
        # A Python closure would see the later values of these, so it binds them when it is made.
        self.to_bind: dict[Lambda | ClassBody, dict[Variable, None]] = collections.defaultdict(dict)
        self.tests_boxes = False  # whether an `instanceof` tells kinds of numbers apart
        self._plain: dict[SourceClass, bool] = {}
        self._places: dict[Variable, tuple[int, bool]] = {}  # how many closures are around, and whether a loop is
        for root in roots:
            self._visit(root, [], False)
        library = [method for method in self.calls if not isinstance(method.owner, SourceClass)]
        self.asks_class_names = any(
            each.owner.simple_name == "Class" and each.name in _NAMES_OF_CLASSES for each in library
        )
        self.changes_defaults = any(each.name == "setDefault" for each in library)

    def _visit(self, node: Tree, closures: list[Lambda | ClassBody], repeats: bool) -> None:
        if isinstance(node, Lambda) or (isinstance(node, ClassBody) and node.cls.is_local):
            closures, repeats = [*closures, node], False
        repeats |= isinstance(node, tree.Loop | tree.ForEach | tree.Catch)
        for variable in declared_by(node):
            self.declarations[variable], self._places[variable] = node, (len(closures), repeats)
        match node:
            case Local(_, variable) | Field(_, _, variable):
                self._note_use(node, variable, closures)
            case Assignment(target=Local(_, variable) | Field(_, _, variable)):
                self.assignments[variable].append(node)
            case Call():
                self.calls[node.method].append(node)
            case tree.Return(_, Expression() as value) if isinstance(body := self.function_of(node), tree.MethodBody):
                self.results[body.method].append(value)
            case ClassBody():
                self.classes[node.cls] = node
            case tree.InstanceOf():
                self.tests_boxes |= is_numeric(node.tested)
        for child in tree.children(node):
            self.parents[child] = node
            self._visit(child, closures, repeats)

    def _note_use(self, node: Local | Field, variable: Variable, closures: list[Lambda | ClassBody]) -> None:
        parent = self.parents[node]
        if not (isinstance(parent, Assignment) and parent.target is node and not parent.is_compound):
            self.reads[variable].append(node)
        depth, repeats = self._places.get(variable, (len(closures), False))
        if isinstance(node, Local) and depth < len(closures):
            self.captured.add(variable)
            if repeats:
                self.to_bind[closures[depth]][variable] = None

    def function_of(self, node: Tree) -> tree.MethodBody | Lambda | None:
        """The innermost one around the node."""
        around = self.parents.get(node)
        while around and not isinstance(around, tree.MethodBody | Lambda):
            around = self.parents.get(around)
        return around if isinstance(around, tree.MethodBody | Lambda) else None

    def values_of(self, variable: Variable) -> list[Expression] | None:
        """Everything that is ever stored in it, apart from a field's default, or None if that cannot be known."""
        assigned = [each.value for each in self.assignments.get(variable, ())]
        match self.declarations.get(variable):
            case Declaration(value=value) if not variable.owner or variable.modifiers & {"private", "final"}:
                return [value, *assigned] if value else assigned
            case tree.MethodBody(method=method) if "private" in method.modifiers and method.name != CONSTRUCTOR:
                position = method.parameters.index(variable)
                return assigned + [call.arguments[position] for call in self.calls.get(method, ())] or None
        return None

    def hook_that_takes(self, variable: Variable) -> str | None:
        """The name of the method of Hadoop's, or `main`, whose parameter this is and stays."""
        declaration = self.declarations.get(variable)
        if not isinstance(declaration, tree.MethodBody) or self.assignments.get(variable):
            return None
        method = declaration.method
        is_hook = method.signature == "main(String[])" or any(is_hadoops(each.owner) for each in overridden(method))
        return method.name if is_hook else None

    def initializes_plainly(self, cls: SourceClass) -> bool:
        """Whether none of the program's code can see an instance before its fields have their first values."""
        if cls not in self._plain:
            self._plain[cls] = self._initializes_plainly(cls)
        return self._plain[cls]

    def _initializes_plainly(self, cls: SourceClass) -> bool:
        if cls.supertypes[0].cls.name != "java.lang.Object" and not is_hadoops(cls.supertypes[0].cls):
            return False
        initializers = [each for each in self.classes[cls].members if is_instance_initializer(each)]
        return not any(
            (isinstance(node, tree.This) and not isinstance(self.parents[node], Field)) or isinstance(node, ClassBody)
            for node in walk(*initializers)
        )


def declared_by(node: Tree) -> list[Variable]:
    match node:
        case Declaration(_, variable) | tree.ForEach(_, variable) | tree.Catch(_, _, variable):
            return [variable]
        case tree.InstanceOf(binding=Variable() as variable):
            return [variable]
        case Lambda():
            return node.parameters
        case tree.MethodBody():
            return node.method.parameters
    return []


def is_instance_initializer(member: tree.Statement) -> bool:
    if isinstance(member, Declaration):
        return member.value is not None and not member.variable.is_static
    return isinstance(member, tree.Initializer) and not member.is_static


def has_effects(*nodes: Tree) -> bool:
    return any(
        isinstance(node, Assignment) or (isinstance(node, Call) and not only_looks(node)) for node in walk(*nodes)
    )


def only_looks(call: Call) -> bool:
    """Whether it is a call into the library that changes nothing, and runs none of the program's code."""
    owner, name = call.through, call.method.name
    if isinstance(owner, SourceClass):
        return False
    if owner.name.removeprefix("java.lang.") in ("String", "Integer", "Long", "Double", "Math"):
        return name not in ("random", "getChars")
    is_store = (
        owner.name.startswith("org.apache.hadoop.io.")
        or owner.extends("java.util.List")
        or owner.extends("java.util.Map")
    )
    return name in ("size", "length", "isEmpty", "charAt", "getLength") or (is_store and name in ("get", "toString"))
