"""Hadoop Pipes: jobs whose work is done by a C++ program, and the library that such programs link."""

from collections.abc import Sequence

from hadoopy.pipes.submitter import Submitter

__all__ = ["Submitter", "main"]


def main(argv: Sequence[str]) -> int:
    """Runs `hadoopy pipes`, and gives its exit status."""
    return Submitter().run(argv)
