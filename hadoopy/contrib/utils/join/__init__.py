"""Reduce-side joins of tagged records, for the old API: Hadoop's datajoin package."""

from hadoopy.contrib.utils.join.job import DataJoinJob
from hadoopy.contrib.utils.join.records import ArrayListBackedIterator, ResetableIterator, TaggedMapOutput
from hadoopy.contrib.utils.join.steps import DataJoinMapperBase, DataJoinReducerBase, JobBase

__all__ = [
    "ArrayListBackedIterator",
    "DataJoinJob",
    "DataJoinMapperBase",
    "DataJoinReducerBase",
    "JobBase",
    "ResetableIterator",
    "TaggedMapOutput",
]
