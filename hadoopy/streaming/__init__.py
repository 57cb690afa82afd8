"""Hadoop Streaming: jobs whose mapper, combiner and reducer are any programs that read stdin and write stdout."""

from collections.abc import Sequence

from hadoopy.streaming.formats import AutoInputFormat, StreamInputFormat
from hadoopy.streaming.job import StreamJob
from hadoopy.streaming.steps import PipeCombiner, PipeMapper, PipeReducer
from hadoopy.streaming.typed_files import DumpTypedBytes, LoadTypedBytes
from hadoopy.streaming.xml_records import StreamXmlRecordReader
from hadoopy.util import Tool

__all__ = [
    "AutoInputFormat",
    "DumpTypedBytes",
    "LoadTypedBytes",
    "PipeCombiner",
    "PipeMapper",
    "PipeReducer",
    "StreamInputFormat",
    "StreamJob",
    "StreamXmlRecordReader",
    "main",
]


def main(argv: Sequence[str]) -> int:
    """Runs `hadoopy streaming`, and gives its exit status."""
    tools: dict[str, type[Tool]] = {"streamjob": StreamJob, "dumptb": DumpTypedBytes, "loadtb": LoadTypedBytes}
    if argv and argv[0] in tools:
        return tools[argv[0]]().run(list(argv[1:]))
    return StreamJob().run(argv)
