"""The records in `files/`, which version 0.1.0 wrote."""

from hadoopy.examples.secondary_sort import SecondarySort
from hadoopy.io import DoubleWritable, IntWritable, MapWritable, ObjectWritable, Text, record
from hadoopy.mapreduce.lib.join import TupleWritable


@record
class Reading:
    city: str
    degrees: int


def mixed():
    entries = MapWritable()
    entries.put(Text("reading"), Reading("Oslo", -3))
    entries.put(Text("mean"), DoubleWritable(0.5))
    return entries


PAIRS = {
    "record": (Reading("Lima", 19), Text("dry")),
    "map": (IntWritable(1), mixed()),
    "object": (Text("wrapped"), ObjectWritable(Reading("Pune", 31))),
    "tuple": (SecondarySort.IntPair(1, 2), TupleWritable([Text("a"), Reading("Nice", 12)])),
}
