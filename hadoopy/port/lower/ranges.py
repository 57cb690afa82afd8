"""The values that whole numbers can take, so that Java's arithmetic needs a helper only where it could matter."""

import operator

import attrs

from hadoopy.port.lower.facts import Facts
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.model import BYTE, CHAR, INT, LONG, SHORT, Type, Variable
from hadoopy.port.resolve.relations import WHOLE
from hadoopy.port.type import tree
from hadoopy.port.type.constants import constant
from hadoopy.port.type.tree import Assignment, Binary, Call, Conversion, Expression, Field, Local, Tree, Unary


@attrs.frozen
class Span:
    low: int
    high: int

    def within(self, other: "Span") -> bool:
        return other.low <= self.low and self.high <= other.high

    def __or__(self, other: "Span") -> "Span":
        return Span(min(self.low, other.low), max(self.high, other.high))

    def __contains__(self, number: int) -> bool:
        return self.low <= number <= self.high

    @property
    def reach(self) -> int:
        return max(-self.low, self.high)


def signed(bits: int) -> Span:
    return Span(-(1 << bits - 1), (1 << bits - 1) - 1)


FULL: dict[Type, Span] = {BYTE: signed(8), SHORT: signed(16), CHAR: Span(0, 0xFFFF), INT: signed(32), LONG: signed(64)}
# The two things taken on trust: no string or collection has a billion elements, and no count of ones fills its type.
LENGTH = Span(0, (1 << 30) - 1)
_COUNT_MARGIN = 1 << 16
_RESULTS = dict.fromkeys(("length", "size", "countTokens", "groupCount", "ordinal", "getLength", "bitCount"), LENGTH)
_RESULTS |= dict.fromkeys(("indexOf", "lastIndexOf"), Span(-1, LENGTH.high))
_RESULTS |= dict.fromkeys(
    ("compare", "compareTo", "compareToIgnoreCase", "compareBytes"), Span(-LENGTH.high, LENGTH.high)
)
_CORNERS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "<<": operator.lshift, ">>": operator.rshift}
# These give the same last bits whether or not their operands have been wrapped.
RING = ("+", "-", "*", "&", "|", "^", "<<", "~")


@attrs.frozen
class Count:
    """`for (int i = start; i < bound; i += step)`, where nothing else changes `i`."""

    variable: Variable
    start: Expression
    bound: Expression
    includes_bound: bool
    step: int


class Ranges:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._known: dict[Expression | Variable, Span] = {}
        self._sums: dict[Variable, bool] = {}

    def of(self, expression: Expression) -> Span:
        """Of the value that Java gives."""
        found, full = self.unwrapped(expression), FULL[expression.type]
        return found if found.within(full) else full

    def unwrapped(self, expression: Expression) -> Span:
        """Of the value that Python's operators give, before it is cut down to its type."""
        if expression not in self._known:
            self._known[expression] = self._work_out(expression)
        return self._known[expression]

    def _work_out(self, expression: Expression) -> Span:
        match expression:
            case Binary():
                return self._binary(expression)
            case Unary(_, symbol, operand) if not isinstance(operand, tree.Literal):
                span = self.unwrapped(operand)
                return span if symbol == "+" else Span(-span.high - (symbol == "~"), -span.low - (symbol == "~"))
            case _ if isinstance(value := constant(expression), int | str):
                number = ord(value) if isinstance(value, str) else value
                return Span(number, number)
            case Local(_, variable) | Field(_, _, variable):
                return self._variable(variable)
            case Conversion(type_, operand) if operand.type in WHOLE and self.of(operand).within(FULL[type_]):
                return self.of(operand)
            case tree.Conditional(_, _, then, otherwise):
                return self.of(then) | self.of(otherwise)
            case Assignment():
                return self.of(expression.target if expression.is_postfix else expression.value)
            case tree.Length():
                return LENGTH
            case Call() if not isinstance(expression.through, SourceClass):
                return self._library_result(expression) or FULL[expression.type]
        return FULL[expression.type]

    def _library_result(self, call: Call) -> Span | None:
        name, owner = call.method.name, call.through
        if owner.simple_name == "Math" and name in ("min", "max"):
            spans, pick = list(map(self.of, call.arguments)), min if name == "min" else max
            return Span(pick(each.low for each in spans), pick(each.high for each in spans))
        if owner.simple_name == "Math" and name == "abs":
            reach = self.of(call.arguments[0]).reach
            return Span(0, reach) if reach in FULL[call.type] else None
        if call.method.signature == "nextInt(int)" and owner.simple_name == "Random":
            return Span(0, max(0, self.of(call.arguments[0]).high - 1))
        is_programs = name in ("compare", "compareTo") and (owner.is_interface or "Comparator" in owner.simple_name)
        return _RESULTS.get(name) if call.type == INT and not is_programs else None

    def _binary(self, binary: Binary) -> Span:
        symbol, full = binary.operator, FULL[binary.type]
        left = self.unwrapped(binary.left) if symbol in RING else self.of(binary.left)
        right = self.unwrapped(binary.right) if symbol in RING else self.of(binary.right)
        if symbol in ("<<", ">>", ">>>"):
            right = self.distance(binary)
            if symbol == ">>>" and left.low < 0:
                return Span(0, (full.high * 2 + 1) >> right.low) if right.low else full
        if apply := _CORNERS.get(symbol[:2]):
            corners = [apply(one, other) for one in (left.low, left.high) for other in (right.low, right.high)]
            return Span(min(corners), max(corners))
        if symbol == "/":
            if right.low > 0:
                return Span(min(0, -(-left.low // right.low)), max(0, left.high // right.low))
            return Span(min(0, left.low), max(0, left.high)) if right.low == 0 else Span(-left.reach, left.reach)
        if symbol == "%":
            most = max(0, right.reach - 1)
            return Span(max(-most, min(0, left.low)), min(most, max(0, left.high)))
        positive = [each.high for each in (left, right) if each.low >= 0]
        if symbol == "&" and positive:
            return Span(0, min(positive))
        bits = max(max(~each.low, each.high).bit_length() for each in (left, right))
        return Span(0 if len(positive) == 2 else -(1 << bits), (1 << bits) - 1)

    def distance(self, shift: Binary) -> Span:
        """Of a shift, once Java has cut it down to the number's width."""
        span, allowed = self.of(shift.right), Span(0, 63 if shift.type == LONG else 31)
        return span if span.within(allowed) else allowed

    def _variable(self, variable: Variable) -> Span:
        if variable not in self._known:
            full = self._known[variable] = FULL[variable.type]  # the answer for a variable that depends on itself
            self._known[variable] = self._counted_to(variable) or self._stored_in(variable) or full
        return self._known[variable]

    def _counted_to(self, variable: Variable) -> Span | None:
        """Within the body of the loop that counts with it."""
        declaration = self._facts.declarations.get(variable)
        count = declaration and self.count(self._facts.parents.get(declaration))
        if not count or count.variable is not variable:
            return None
        start, bound, short = self.of(count.start), self.of(count.bound), not count.includes_bound
        span = Span(start.low, bound.high - short) if count.step > 0 else Span(bound.low + short, start.high)
        return span if span.low <= span.high else start

    def _stored_in(self, variable: Variable) -> Span | None:
        if self._facts.hook_that_takes(variable) in ("getPartition", "compare"):
            return LENGTH
        values = self._facts.values_of(variable)
        if not values:
            return None
        steps = {value: step for value in values if (step := step_of(value, variable)) in (1, -1)}
        spans = [self.of(value) for value in values if value not in steps] + [Span(0, 0)] * bool(variable.owner)
        if not spans:
            return None
        span, full = Span(min(each.low for each in spans), max(each.high for each in spans)), FULL[variable.type]
        if not steps:
            return span
        if span.reach > full.high // 2 + _COUNT_MARGIN:
            return None
        low = full.low + _COUNT_MARGIN if -1 in steps.values() else span.low
        return Span(low, full.high - _COUNT_MARGIN if 1 in steps.values() else span.high)

    def count(self, loop: Tree | None) -> Count | None:
        match loop:
            case tree.Loop(
                start=[tree.Declaration(variable=variable, value=Expression() as start)],
                condition=Binary(operator="<" | "<=" | ">" | ">=" as test, left=Local() as tested, right=bound),
                update=[tree.Evaluation(expression=Assignment() as update)],
            ) if tested.variable is variable and self._facts.assignments[variable] == [update]:
                step = step_of(update.value, variable)
                is_mentioned = any(isinstance(each, Local) and each.variable is variable for each in tree.walk(bound))
                if step and not is_mentioned and (step > 0) == (test[0] == "<"):
                    # Java would wrap round and never end if the last step could pass the type's end.
                    last = (self.of(bound).high if step > 0 else self.of(bound).low) + step
                    if abs(step) == 1 or last in FULL[variable.type]:
                        return Count(variable, start, bound, test[-1] == "=", step)
        return None

    def is_checked_sum(self, node: Expression) -> bool:
        """Whether it is part of a sum that only goes into a Writable of its own width, which refuses overflow."""
        match self._end_of_sum(node):
            case Variable() as variable:
                if variable not in self._sums:
                    ends = {self._end_of_sum(read) for read in self._facts.reads[variable]}
                    self._sums[variable] = ends - {variable} == {True}
                return self._sums[variable]
            case end:
                return end

    def _end_of_sum(self, node: Tree) -> Variable | bool:
        """The local variable that a sum is stored in, or whether a Writable takes it."""
        while isinstance(parent := self._facts.parents[node], Binary) and parent.operator in ("+", "-"):
            node = parent
        match parent:
            case Assignment(target=Local(_, variable)) if isinstance(self._facts.parents[parent], tree.Evaluation):
                return variable
            case tree.Declaration(variable=variable) if not variable.owner:
                return variable
            case Call(arguments=[argument]) if parent.method.name in ("set", "new") and argument is node:
                return parent.through.name.removeprefix("org.apache.hadoop.io.") in ("IntWritable", "LongWritable")
        return False


def step_of(value: Expression, variable: Variable) -> int | None:
    """The constant that the expression adds to the variable."""
    match value:
        case Binary(_, "+" | "-" as sign, Local(_, read) | Field(_, _, read), right) if read is variable:
            step = constant(right)
            return None if not isinstance(step, int) else step if sign == "+" else -step
    return None
