"""`org.apache.commons.lang`, version 2.6."""

from hadoopy.java.commons import lang3

__all__ = ["StringUtils"]


class StringUtils(lang3.StringUtils):
    """Where version 3 finds the empty string neither numeric nor alphabetic, this finds it both."""

    _empty_passes = True
