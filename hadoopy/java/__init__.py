"""Java's arithmetic, object model and library, for programs that were ported by hand or by `hadoopy port`.

`java.util.HashMap` is `hadoopy.java.util.HashMap`, and so on. This package itself has what Java's language does.
"""

import importlib

_EXPORTS = {
    "arithmetic": "div fdiv float32 int8 int16 int32 int64 rem ushr32 ushr64",
    "runtime.checks": "cast non_negative not_null",
    "runtime.classes": "JavaObject Record constructor implement initialized lazy_import nested_in static_initializer",
    "runtime.enums": "Enum body_of",
    "runtime.statements": "assign assign_item boxed join_surrogates new_array resource synchronized",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
