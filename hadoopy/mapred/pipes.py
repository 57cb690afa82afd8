"""Pipes under the name that it has in Java."""

from hadoopy.pipes import Submitter

__all__ = ["Submitter"]
