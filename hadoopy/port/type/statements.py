"""Types the statements of a method. A refusal costs one statement, so that the others are still looked at."""

from collections.abc import Iterable

import attrs

from hadoopy.port.parse.syntax import Node
from hadoopy.port.refusals import Refusal
from hadoopy.port.resolve.declarations import CLASS_KINDS, lacks_supertype
from hadoopy.port.resolve.library import OBJECT, lang
from hadoopy.port.resolve.members import find_field
from hadoopy.port.resolve.model import BOOLEAN, FLOAT, NULL, REFUSED, UNKNOWN, ArrayType, ClassType, Type, Variable
from hadoopy.port.resolve.relations import as_super, class_of, common_type, is_primitive, unboxed
from hadoopy.port.resolve.scopes import Scope
from hadoopy.port.type import calls, classes, expressions, operators, tree
from hadoopy.port.type.constants import constant
from hadoopy.port.type.overloads import finish
from hadoopy.port.type.tree import Declaration, Expression, Jump, Label, Statement

_LOOPS = ("while_statement", "do_statement", "for_statement", "enhanced_for_statement")


@attrs.frozen
class Flow:
    """Where control can go from a statement."""

    returns: Type
    results: list[Type] = attrs.Factory(list)  # the types that are in fact returned
    labels: dict[str, Label] = attrs.Factory(dict)  # by `break`, `continue outer` and the like
    yields: Type = UNKNOWN

    def leading_to(self, labels: dict[str, Label]) -> "Flow":
        return attrs.evolve(self, labels=self.labels | labels)


def block(node: Node | None, scope: Scope, flow: Flow) -> list[Statement]:
    """A block, or one statement in the place of a block."""
    return sequence([] if node is None else node.children if node.kind == "block" else [node], scope.child(), flow)


def sequence(nodes: Iterable[Node], scope: Scope, flow: Flow) -> list[Statement]:
    typed: list[Statement] = []
    for node in nodes:
        with scope.unit.program.refusals.noted(scope.unit.file.path, node.line):
            typed += _statement(node, scope, flow)
    return typed


def comment(node: Node) -> tree.Comment:
    return tree.Comment(node.line, node.text, node.kind == "trailing_comment")


def _statement(node: Node, scope: Scope, flow: Flow) -> list[Statement]:
    line = node.line
    match node.kind:
        case "comment" | "trailing_comment":
            return [comment(node)]
        case "assert_statement":  # Java runs with assertions off
            return [tree.Comment(line, f"/* {node.text} */")]
        case "block":
            return block(node, scope, flow)
        case ";":
            return []
        case "local_variable_declaration":
            return [_declaration(each, node, scope) for each in _declared_first(node, scope)]
        case "expression_statement" if node.children[0].kind == "switch_expression":
            return [_switch(node.children[0], scope, flow, gives_value=False)]
        case "expression_statement":
            return [tree.Evaluation(line, expressions.expression(node.children[0], scope))]
        case "if_statement":
            return [_if(node, scope, flow)]
        case kind if kind in _LOOPS:
            return [_loop(node, scope.child(), flow, [])]
        case "labeled_statement":
            return [_labeled(node, scope, flow)]
        case "switch_expression":
            return [_switch(node, scope, flow, gives_value=False)]
        case "break_statement" | "continue_statement":
            return [_jump(line, " ".join([node.tokens[0], *(name.text for name in node.children)]), flow)]
        case "yield_statement":
            return [_yield(node.children[0], scope, flow)]
        case "return_statement":
            value = expressions.assigned(node.children[0], scope, flow.returns) if node.children else None
            flow.results.extend([value.type] if value else [])
            return [tree.Return(line, value)]
        case "throw_statement":
            return [tree.Throw(line, expressions.expression(node.children[0], scope))]
        case "try_statement" | "try_with_resources_statement":
            return [_try(node, scope, flow)]
        case "synchronized_statement":
            owner = expressions.expression(node.children[0], scope)
            return [tree.Synchronized(line, owner, block(node["body"], scope, flow))]
        case "explicit_constructor_invocation":
            return [tree.Evaluation(line, _constructor_call(node, scope))]
        case kind if kind in CLASS_KINDS:
            cls = scope.classes()[0].local_class(node, scope)
            scope.types[cls.simple_name] = ClassType(cls)
            return [classes.class_body(cls)]
    raise Refusal(f"a {node.kind.replace('_', ' ')} cannot stand here")


def _declared_first(node: Node, scope: Scope) -> list[Node]:
    """Until their declarations are typed, the names stand for variables that were refused."""
    for declarator in node.all("declarator"):
        scope.declare(declarator["name"].text, REFUSED)
    return node.all("declarator")


def _declaration(declarator: Node, declaration: Node, scope: Scope) -> Declaration:
    name, written = declarator["name"].text, declarator.get("value")
    variable = scope.declare(name, REFUSED, declaration.modifiers)
    if declaration["type"].text == "var" and written:
        value: Expression | None = (inferred := expressions.expression(written, scope))
        variable.type = inferred.type
    else:
        variable.type = scope.resolve(declaration["type"], declarator.get("dimensions"))
        value = None
        with scope.unit.program.refusals.noted(scope.unit.file.path, declarator.line):
            value = expressions.assigned(written, scope, variable.type) if written else None
    if value and expressions.can_be_constant(variable):
        variable.constant = constant(value)
    return Declaration(declarator.line, variable, value)


def _condition(node: Node, scope: Scope) -> Expression:
    with scope.unit.program.refusals.noted(scope.unit.file.path, node.line):
        return expressions.assigned(node, scope, BOOLEAN)
    return tree.Literal(BOOLEAN, False)


def _if(node: Node, scope: Scope, flow: Flow) -> Statement:
    inner = scope.child()
    condition = _condition(node["condition"], inner)
    # A pattern's variable is in scope where it has matched, which after `if (!(o instanceof T t)) return;` is below.
    otherwise = {variable.name: variable for variable in _bound_when(condition, False)}
    then = block(
        node["consequence"],
        Scope(scope.unit, scope, None, {each.name: each for each in _bound_when(condition, True)}),
        flow,
    )
    scope.variables |= otherwise
    return tree.If(node.line, condition, then, block(node.get("alternative"), scope, flow))


def _bound_when(condition: Expression, outcome: bool) -> list[Variable]:
    match condition:
        case tree.InstanceOf(binding=Variable() as variable) if outcome:
            return [variable]
        case tree.Unary(operator="!"):
            return _bound_when(condition.operand, not outcome)
        case tree.Binary() if condition.operator == ("&&" if outcome else "||"):
            return _bound_when(condition.left, outcome) + _bound_when(condition.right, outcome)
    return []


def _labeled(node: Node, scope: Scope, flow: Flow) -> Statement:
    name, body = node.children[0].text, node.children[-1]
    if body.kind in _LOOPS:
        return _loop(body, scope.child(), flow, [name])
    end = Label(name)
    return tree.Labeled(node.line, block(body, scope, flow.leading_to({f"break {name}": end})), end)


def _loop(node: Node, scope: Scope, flow: Flow, names: list[str]) -> Statement:
    end, next_ = (Label("_".join([word, *names])) for word in ("leave", "next"))
    suffixes = ["", *(f" {name}" for name in names)]
    inside = flow.leading_to(
        {word + suffix: label for suffix in suffixes for word, label in (("break", end), ("continue", next_))}
    )
    if node.kind == "enhanced_for_statement":
        variable, items, conversion = _for_each(node, scope)
        return tree.ForEach(node.line, variable, items, conversion + block(node["body"], scope, inside), end, next_)
    start = sequence(map(_as_statement, node.all("init")), scope, flow)
    condition = _condition(node["condition"], scope) if node.get("condition") else None
    update = sequence(map(_as_statement, node.all("update")), scope, flow)
    body = block(node["body"], scope, inside)
    return tree.Loop(node.line, start, condition, body, update, node.kind != "do_statement", end, next_)


def _as_statement(node: Node) -> Node:
    return node if node.kind == "local_variable_declaration" else Node("expression_statement", node.line, [node])


def _for_each(node: Node, scope: Scope) -> tuple[Variable, Expression, list[Statement]]:
    """The loop's variable, what it goes over, and any statement that converts each element."""
    items = expressions.expression(node["value"], scope)
    iterable = as_super(items.type, lang("Iterable").cls)
    if iterable is None and not isinstance(items.type, ArrayType):
        raise expressions.unknown_name(f"{operators.describe(items.type)} cannot be looped over", class_of(items.type))
    element = (
        items.type.element
        if isinstance(items.type, ArrayType)
        else [*(iterable.arguments if iterable else ()), OBJECT][0]
    )
    declared = element if node["type"].text == "var" else scope.resolve(node["type"], node.get("dimensions"))
    variable = scope.declare(node["name"].text, declared)
    is_same = declared == element or declared == unboxed(element) != FLOAT  # a Float is marked, and a float is not
    if is_same or not (is_primitive(declared) or is_primitive(element)):
        return variable, items, []
    each = Variable("each", element)
    return each, items, [Declaration(node.line, variable, operators.convert(tree.Local(element, each), declared))]


def _jump(line: int, words: str, flow: Flow, value: Expression | None = None) -> Jump:
    if words not in flow.labels:
        raise Refusal(f"{words} has nowhere to go")
    flow.labels[words].is_used = True
    return Jump(line, flow.labels[words], value)


def _yield(node: Node, scope: Scope, flow: Flow) -> Jump:
    return _jump(node.line, "yield", flow, finish(expressions.argument(node, scope, flow.yields), flow.yields))


def switch_value(node: Node, scope: Scope, target: Type) -> Expression:
    switch = _switch(node, scope, Flow(UNKNOWN, yields=target), gives_value=True)
    jumps = {
        each: each.value
        for each in tree.walk(switch)
        if isinstance(each, Jump) and each.label is switch.end and each.value
    }
    type_ = operators.type_of_choice(list(jumps.values()), target) if target == UNKNOWN else target
    for jump, value in jumps.items():
        jump.value = operators.convert(value, type_)
    return tree.SwitchValue(type_, switch)


def _switch(node: Node, scope: Scope, flow: Flow, gives_value: bool) -> tree.Switch:
    selector = expressions.expression(node["condition"], scope)
    selector = operators.convert(selector, unboxed(selector.type))
    switch, scope = tree.Switch(node.line, selector, [], Label("leave_switch")), scope.child()
    flow = flow.leading_to({"yield" if gives_value else "break": switch.end})
    comments: list[Statement] = []
    for group in node["body"].children:
        if group.kind == "trailing_comment" and switch.cases:
            switch.cases[-1].body.append(comment(group))
        elif group.kind.endswith("comment"):
            comments.append(comment(group))
        else:
            labels = [each for each in group.children if each.kind == "switch_label"]
            body = _case_body([each for each in group.children if each not in labels], group, scope, flow, gives_value)
            values = [_case_label(each, selector.type, scope) for label in labels for each in label.children]
            switch.cases.append(
                tree.Case(group.line, values, any(not label.children for label in labels), comments + body)
            )
            comments = []
    for case in switch.cases[-1:]:
        case.body += comments
    return switch


def _case_body(nodes: list[Node], group: Node, scope: Scope, flow: Flow, gives_value: bool) -> list[Statement]:
    if group.kind != "switch_rule":
        return sequence(nodes, scope, flow)
    if gives_value and nodes[0].kind == "expression_statement":
        return [_yield(nodes[0].children[0], scope, flow)]
    return block(nodes[0], scope, flow) + ([] if gives_value else [_jump(group.line, "break", flow)])


def _case_label(node: Node, selector: Type, scope: Scope) -> Expression:
    if (
        isinstance(selector, ClassType)
        and (member := find_field(selector.cls, node.text))
        and "enum" in member.modifiers
    ):
        return expressions.field(None, member, selector)
    label = expressions.assigned(node, scope, selector)
    if constant(label) is None:
        raise Refusal("a case's label must be a constant", node.line)
    return label


def _try(node: Node, scope: Scope, flow: Flow) -> Statement:
    inner = scope.child()
    resources = []
    for each in node.inside("resource_specification"):
        with scope.unit.program.refusals.noted(scope.unit.file.path, each.line):
            resources.append(_resource(each, inner))
    body = block(node["body"], inner, flow)
    catches = [_catch(each, scope.child(), flow) for each in node.children if each.kind == "catch_clause"]
    final = block(next(iter(node.inside("finally_clause")), None), scope, flow)
    return tree.Try(node.line, resources, body, catches, final)


def _resource(node: Node, scope: Scope) -> Declaration:
    if node.get("name"):
        return _declaration(node, node, scope)
    value = expressions.expression(node.children[0], scope)
    return Declaration(node.line, Variable("_", value.type), value)


def _catch(node: Node, scope: Scope, flow: Flow) -> tree.Catch:
    parameter = node.children[0]
    variable = scope.declare(parameter["name"].text, NULL)
    caught = [scope.resolve_class(each) for each in parameter.inside("catch_type")]
    for type_ in caught:
        variable.type = common_type(variable.type, type_)
    return tree.Catch(node.line, [each.cls for each in caught], variable, block(node["body"], scope, flow))


def _constructor_call(node: Node, scope: Scope) -> Expression:
    cls, outer = scope.classes()[0], node.get("object")
    if lacks_supertype(cls):
        raise Refusal
    type_ = cls.type if node["constructor"].kind == "this" else cls.supertypes[0]
    return calls.constructor_call(
        type_, calls.arguments_of(node, scope), scope, expressions.expression(outer, scope) if outer else None
    )
