"""When a class's static fields get their values.

Python runs a class's body on import, and Java initialises a class on its first use. A value whose making no one can
observe stands in the body. Any other class gets a `static_initializer`.
"""

import functools
import re

from hadoopy.port.lower.facts import Facts
from hadoopy.port.lower.frames import Frame
from hadoopy.port.print.code import Code
from hadoopy.port.resolve.declarations import SourceClass
from hadoopy.port.resolve.model import CONSTRUCTOR, Class, Variable
from hadoopy.port.type import tree
from hadoopy.port.type.tree import (
    Call,
    Declaration,
    EnumConstant,
    Field,
    Initializer,
    MethodBody,
    Statement,
    Tree,
    walk,
)

# Making these has no effect, and gives the same whenever it is done, unless the class is one of the timely ones.
_QUIET = re.compile(
    r"java\.(lang|math|nio\.charset|text|util)\.|org\.(slf4j|apache\.(commons|log4j|hadoop\.(io|fs\.Path)))"
)
_TIMELY = re.compile(r"System|Thread|Runtime|Date|.*Calendar|Class|Executors|Scanner|Reader|Writer")


@functools.lru_cache(maxsize=4096)
def is_lazy(cls: Class, facts: Facts) -> bool:
    if not isinstance(cls, SourceClass):
        return False
    members = facts.classes[cls].members
    defined: set[Variable] = set()
    for member in members:
        if is_static_initializer(member) and not _is_quiet(member, defined, facts):
            return True
        if isinstance(member, Declaration) and member.value:
            defined.add(member.variable)
    if "enum" in cls.modifiers:
        return not _constructs_quietly(members, facts)
    return cls.simple_name != "" and is_lazy(cls.supertypes[0].cls, facts)


def is_static_initializer(member: Statement) -> bool:
    if isinstance(member, Declaration):
        return member.variable.is_static and member.value is not None and member.variable.constant is None
    return isinstance(member, EnumConstant) or (isinstance(member, Initializer) and member.is_static)


def _constructs_quietly(members: list[Statement], facts: Facts) -> bool:
    """An enum's constants are made along with the class, when its name means nothing yet."""
    constructors = [each for each in members if isinstance(each, MethodBody) and each.method.name == CONSTRUCTOR]
    values = [
        each.value for each in members if isinstance(each, Declaration) and each.value and not each.variable.is_static
    ]
    for node in walk(*(statement for each in constructors for statement in each.body), *values):
        if isinstance(node, Field) and isinstance(node.variable.owner, SourceClass) and node.variable.is_static:
            return False
        if isinstance(node, Call) and not _is_quiet_call(node, facts):
            return False
    return len(constructors) == 1 and not any(isinstance(each, Initializer) for each in members)


def _is_quiet(member: Tree, defined: set[Variable], facts: Facts) -> bool:
    for node in walk(member):
        match node:
            case Initializer() | tree.Lambda() | tree.ClassBody() | tree.Assignment() | tree.SwitchValue():
                return False
            case tree.ClassLiteral() | tree.InstanceOf():
                return False
            case Field(variable=Variable(owner=SourceClass(), constant=None) as variable) if variable not in defined:
                return False
            case Call() if not (
                _is_quiet_call(node, facts) or (isinstance(member, EnumConstant) and node is member.call)
            ):
                return False
    return True


def _is_quiet_call(call: Call, facts: Facts) -> bool:
    cls = call.through
    depends_on_defaults = facts.changes_defaults and cls.name.startswith("java.text.")
    return (
        bool(_QUIET.match(cls.name))
        and not _TIMELY.fullmatch(cls.simple_name)
        and not depends_on_defaults
        and not isinstance(cls, SourceClass)
    )


def initialized(cls: SourceClass, frame: Frame) -> Code:
    """The class, for a use that would not set off its static initializer by itself."""
    reference = frame.module.reference(cls)
    needs_call = is_lazy(cls, frame.facts) and cls not in frame.cls.ancestors
    return frame.module.helper("initialized")(reference) if needs_call else reference
