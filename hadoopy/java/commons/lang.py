"""`org.apache.commons.lang`, version 2.6."""

from hadoopy.java._values import joined, units
from hadoopy.java.commons import lang3

__all__ = ["StringUtils"]


class StringUtils(lang3.StringUtils):
    """Where version 3 finds the empty string neither numeric nor alphabetic, this finds it both."""

    _empty_passes = True

    @staticmethod
    def reverse(text: str | None) -> str | None:
        """It also swaps the halves of a surrogate pair."""
        return text and joined(units(text)[::-1])
