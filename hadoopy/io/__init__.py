"""Writables, their comparators, binary streams, and Hadoop's container files."""

from hadoopy.io.files.map_file import MapFile
from hadoopy.io.files.map_variants import ArrayFile, SetFile
from hadoopy.io.files.sequence_file import SequenceFile
from hadoopy.io.streams._data import DataInput, DataInputBuffer, DataOutput, DataOutputBuffer
from hadoopy.io.streams._streams import DataInputStream, DataOutputStream
from hadoopy.io.streams.errors import EOFException, MalformedInputException, UTFDataFormatException
from hadoopy.io.writables._numbers import (
    BooleanWritable,
    ByteWritable,
    DoubleWritable,
    FloatWritable,
    IntWritable,
    LongWritable,
    ShortWritable,
    VIntWritable,
    VLongWritable,
)
from hadoopy.io.writables._text import BinaryComparable, BytesWritable, Text
from hadoopy.io.writables._writable import NullWritable, Writable, WritableComparable
from hadoopy.io.writables.arrays import ArrayWritable, TwoDArrayWritable
from hadoopy.io.writables.comparators import RawComparator, WritableComparator
from hadoopy.io.writables.maps import AbstractMapWritable, MapWritable, SortedMapWritable
from hadoopy.io.writables.md5 import MD5Hash

# These two are not in __all__, where they would clash with a program's own Record and with dataclasses.field.
from hadoopy.io.writables.records import Record as Record
from hadoopy.io.writables.records import field as field
from hadoopy.io.writables.records import record
from hadoopy.io.writables.stringifier import DefaultStringifier
from hadoopy.io.writables.utils import IOUtils, WritableUtils
from hadoopy.io.writables.wrappers import GenericWritable, ObjectWritable

__all__ = [
    "AbstractMapWritable",
    "ArrayFile",
    "ArrayWritable",
    "BinaryComparable",
    "BooleanWritable",
    "ByteWritable",
    "BytesWritable",
    "DataInput",
    "DataInputBuffer",
    "DataInputStream",
    "DataOutput",
    "DataOutputBuffer",
    "DataOutputStream",
    "DefaultStringifier",
    "DoubleWritable",
    "EOFException",
    "FloatWritable",
    "GenericWritable",
    "IOUtils",
    "IntWritable",
    "LongWritable",
    "MD5Hash",
    "MalformedInputException",
    "MapFile",
    "MapWritable",
    "NullWritable",
    "ObjectWritable",
    "RawComparator",
    "SequenceFile",
    "SetFile",
    "ShortWritable",
    "SortedMapWritable",
    "Text",
    "TwoDArrayWritable",
    "UTFDataFormatException",
    "VIntWritable",
    "VLongWritable",
    "Writable",
    "WritableComparable",
    "WritableComparator",
    "WritableUtils",
    "record",
]
