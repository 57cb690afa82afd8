"""Java's arithmetic, object model and library, for programs that were ported by hand or by `hadoopy port`.

`java.util.HashMap` is `hadoopy.java.util.HashMap`, and so on. This package itself has what Java's language does.
"""

from hadoopy.java.exports import lazy_exports

__all__, __getattr__ = lazy_exports(
    __name__,
    {
        ".arithmetic": "div fdiv float32 int8 int16 int32 int64 rem ushr32 ushr64",
        ".runtime.checks": "cast non_negative not_null",
        ".runtime.classes": """JavaObject Record constructor implement initialized lazy_import nested_in
            static_initializer""",
        ".runtime.enums": "Enum body_of",
        ".runtime.statements": "assign assign_item boxed join_surrogates new_array resource synchronized",
    },
)
