"""What Java's language does and Python's does not, for ported programs. `hadoopy.java` exports it."""

from hadoopy.java.runtime.enums import Enum

__all__ = ["Enum"]
