"""The `hadoopy` command."""

from hadoopy.cli.commands import main

__all__ = ["main"]
