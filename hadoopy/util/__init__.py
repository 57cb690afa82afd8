"""Tools, options and helpers: `org.apache.hadoop.util`, and what programs take from `java.util`."""

from hadoopy.java.hashing import hashCode
from hadoopy.java.random import Random as Random  # Not in __all__, where it would hide random.Random.
from hadoopy.util._tokenizer import StringTokenizer
from hadoopy.util.entry_points import ProgramDriver
from hadoopy.util.line_reader import LineReader
from hadoopy.util.options import GenericOptionsParser
from hadoopy.util.progress import Progressable
from hadoopy.util.reflection import ReflectionUtils
from hadoopy.util.strings import StringUtils
from hadoopy.util.tool import Tool, ToolRunner

__all__ = [
    "GenericOptionsParser",
    "LineReader",
    "ProgramDriver",
    "Progressable",
    "ReflectionUtils",
    "StringTokenizer",
    "StringUtils",
    "Tool",
    "ToolRunner",
    "hashCode",
]
