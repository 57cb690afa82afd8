"""Which references cannot be null, so that Python's own operators and formatting will do for them."""

from hadoopy.port.lower.facts import Facts
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.library import STRING
from hadoopy.port.resolve.model import Method, Variable
from hadoopy.port.resolve.relations import BOXES, is_primitive
from hadoopy.port.type import tree
from hadoopy.port.type.tree import Call, Element, Expression, Field, Local

_VALUE_CLASSES = {box.cls for box in BOXES.values()} | {STRING.cls}
_RESULTS = {"toString", "nextToken", "readUTF", "readString", "getName", "getSimpleName", "name", "format", "getPath"}
_HOOKS = ("map", "reduce", "getPartition", "main", "run", "compare", "compareTo")


class Nulls:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._known: dict[Variable | Method, bool] = {}
        self._gapless: dict[Variable, bool] = {}

    def never(self, expression: Expression) -> bool:
        match expression:
            case _ if is_primitive(expression.type):
                return True
            case tree.Literal(_, value):
                return value is not None
            case tree.Conversion(_, operand) | tree.Assignment(value=operand):
                return self.never(operand)
            case tree.Conditional(_, _, then, otherwise):
                return self.never(then) and self.never(otherwise)
            case Local(_, variable) | Field(_, _, variable):
                return self._variable(variable)
            case Element(_, array):
                return self._has_no_gaps(array)
            case Call(method=method):
                if isinstance(method.owner, SourceClass):
                    return self._result(method)
                return method.name in _RESULTS or (method.owner in _VALUE_CLASSES and not method.name.startswith("get"))
        return isinstance(expression, tree.New | tree.NewArray | tree.This | tree.Concatenation | tree.Lambda)

    def _result(self, method: Method) -> bool:
        """Of a method that nothing can override."""
        if method not in self._known:
            self._known[method] = False
            values = self._facts.results.get(method, [])
            is_final = bool(method.modifiers & {"static", "private", "final"})
            self._known[method] = is_final and bool(values) and all(map(self.never, values))
        return self._known[method]

    def _variable(self, variable: Variable) -> bool:
        if variable not in self._known:
            self._known[variable] = False  # the answer for a variable that depends on itself
            self._known[variable] = (
                variable.constant is not None or "enum" in variable.modifiers or self._is_filled(variable)
            )
        return self._known[variable]

    def _is_filled(self, variable: Variable) -> bool:
        facts = self._facts
        declaration = facts.declarations.get(variable)
        if not facts.assignments.get(variable):
            if isinstance(declaration, tree.Catch | tree.InstanceOf) or facts.hook_that_takes(variable) in _HOOKS:
                return True
            if isinstance(declaration, tree.ForEach):
                return self._has_no_gaps(declaration.items)
        if isinstance(variable.owner, SourceClass):
            has_value = isinstance(declaration, tree.Declaration) and declaration.value is not None
            if not has_value or not (variable.is_static or facts.initializes_plainly(variable.owner)):
                return False
        values = facts.values_of(variable)
        return bool(values) and all(map(self.never, values or ()))

    def _has_no_gaps(self, items: Expression) -> bool:
        """Whether no element is null, as in what `split` gives and Hadoop passes, so long as that is only read."""
        if isinstance(items, Call):
            return items.method.owner is STRING.cls or items.method.name == "getRemainingArgs"
        if not isinstance(items, Local):
            return False
        if items.variable not in self._gapless:
            self._gapless[items.variable] = self._holds_no_gaps(items.variable)
        return self._gapless[items.variable]

    def _holds_no_gaps(self, variable: Variable) -> bool:
        facts = self._facts
        if not all(map(self._is_only_read, facts.reads[variable])):
            return False
        values = facts.values_of(variable)
        if values is None:
            return facts.hook_that_takes(variable) in _HOOKS
        return all(isinstance(value, Call) and self._has_no_gaps(value) for value in values)

    def _is_only_read(self, array: Expression) -> bool:
        use = self._facts.parents[array]
        if isinstance(use, Element):
            store = self._facts.parents[use]
            return not (isinstance(store, tree.Assignment) and store.target is use)
        return isinstance(use, tree.Length | tree.ForEach) or (
            isinstance(use, Call) and use.through.name.startswith("org.apache.")
        )
