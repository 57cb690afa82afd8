"""Packages whose classes load on first use, since start-up is most of a small job."""

import importlib
import sys
from collections.abc import Callable
from typing import Any


def lazy_exports(package: str, homes: dict[str, str]) -> tuple[list[str], Callable[[str], Any]]:
    """A package's `__all__` and `__getattr__`. `homes` gives, for each module, the names that come from it."""
    home_of = {name: home for home, names in homes.items() for name in names.split()}

    def load(name: str) -> object:
        if name not in home_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        found = getattr(importlib.import_module(home_of[name], package), name)
        setattr(sys.modules[package], name, found)
        return found

    return sorted(home_of), load


def found_in(package: str, *modules: str) -> Callable[[str], object]:
    """The `__getattr__` of a package that lists its own `__all__`. A name comes from the first module that has it."""

    def load(name: str) -> object:
        for module in modules if name in sys.modules[package].__all__ else ():
            if found := getattr(importlib.import_module(f"{package}.{module}"), name, None):
                setattr(sys.modules[package], name, found)
                return found
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return load
