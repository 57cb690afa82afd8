"""`hadoopy explain`: a program's jobs, run on a sample, with their records shown at every stage."""

from hadoopy.explain.command import main

__all__ = ["main"]
