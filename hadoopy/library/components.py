"""What the library's wrappers share in holding a user's classes."""

from hadoopy.core.protocol import Component


def check_component(cls: object, protocol: type[Component], base_name: str) -> None:
    """Gives a wrapped class the checks that submission gives the job's own."""
    if not (isinstance(cls, type) and issubclass(cls, protocol)):
        raise TypeError(f"{getattr(cls, '__qualname__', cls)} must be a class that extends {base_name}, of either API")
    cls._check_definition()
