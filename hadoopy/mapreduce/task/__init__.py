"""Contexts that a program makes itself, under Hadoop's package name."""

from hadoopy.mapreduce import JobContextImpl, TaskAttemptContextImpl

__all__ = ["JobContextImpl", "TaskAttemptContextImpl"]
