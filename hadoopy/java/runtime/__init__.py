"""What Java's language does and Python's does not, for ported programs. `hadoopy.java` exports it."""

from hadoopy.java.exports import lazy_exports

__all__, __getattr__ = lazy_exports(__name__, {".enums": "Enum"})
