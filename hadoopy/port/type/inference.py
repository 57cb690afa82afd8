"""Works out what the type parameters of a generic method stand for in one call."""

from hadoopy.port.resolve.model import NULL, UNKNOWN, ArrayType, ClassType, Type, TypeVariable
from hadoopy.port.resolve.relations import as_super, boxed, common_type, is_primitive, refined, substitute


class Inference:
    def __init__(self, variables: list[TypeVariable]) -> None:
        self.found: dict[TypeVariable, Type] = dict.fromkeys(variables, UNKNOWN)

    def apply(self, type_: Type) -> Type:
        return substitute(type_, self.found)

    def expected(self, type_: Type) -> Type:
        """Like `apply`, but a variable that is still open shows its bound, which tells a lambda more than nothing."""
        bounds = {
            each: self.apply(each.bounds[0]) for each, found in self.found.items() if found == UNKNOWN and each.bounds
        }
        return substitute(type_, self.found | {each: bound for each, bound in bounds.items() if _is_container(bound)})

    def learn(self, declared: Type, actual: Type, widens: bool = False) -> None:
        """Matches a type that mentions the variables with a real one.

        What is learnt first holds, and later matches only fill its gaps, unless this one `widens`.
        """
        if actual in (NULL, UNKNOWN):
            return
        match declared, actual:
            case TypeVariable(), _ if declared in self.found:
                known = self.found[declared]
                self.found[declared] = common_type(known, actual) if widens else refined(known, boxed(actual))
                if known == UNKNOWN:
                    for bound in declared.bounds:
                        self.learn(bound, actual)
            case ArrayType(element), ArrayType(actual_element) if not is_primitive(actual_element):
                self.learn(element, actual_element, widens)
            case ClassType(cls, arguments), _ if arguments:
                if seen := as_super(actual, cls):
                    for pair in zip(arguments, seen.arguments, strict=False):
                        self.learn(*pair)
                elif isinstance(actual, ClassType) and (wider := as_super(declared, actual.cls)):
                    self.learn(wider, actual)

    def mentions(self, type_: Type) -> bool:
        return substitute(type_, dict.fromkeys(self.found, NULL)) != type_


def _is_container(bound: Type) -> bool:
    return isinstance(bound, ClassType) and bound.cls.name.startswith("java.util.")
