"""A job with no input and no reducers: each map makes up its share of the output."""

import enum
import random
from collections.abc import Sequence
from typing import Any

from hadoopy.conf import Configured
from hadoopy.core.splits import Split
from hadoopy.examples.support import OneRecordReader, argument_parser, run_timed
from hadoopy.fs import Path
from hadoopy.io import NullWritable, Text
from hadoopy.mapreduce import InputFormat, Job, JobContext, MapContext, Mapper, RecordReader
from hadoopy.mapreduce.context import TaskAttemptContext
from hadoopy.mapreduce.lib.input import FileSplit
from hadoopy.mapreduce.lib.output import FileOutputFormat, SequenceFileOutputFormat
from hadoopy.util import Tool

BEGINNINGS = """
    amber ash barley birch bramble cedar clover copper crow dusk elder fern flint fox frost gorse hazel heron iron ivy
    kestrel lark linden maple mill moss nettle oak otter pebble quill raven reed salt slate thistle umber vale wren yew
"""
ENDINGS = """
    bank bridge brook combe cote croft dale field ford gate grove haven hill holt hurst lea marsh meadow moor pool
    ridge shaw stead wick wood
"""
# A thousand made-up place names, each with the space that follows it.
WORDS = [f"{beginning}{ending} " for beginning in BEGINNINGS.split() for ending in ENDINGS.split()]
MAPS = "mapreduce.job.maps"


class RandomTextWriter(Configured, Tool):
    """Writes keys and values of random words: 10 GB, unless mapreduce.randomtextwriter.totalbytes says otherwise."""

    TOTAL_BYTES = "mapreduce.randomtextwriter.totalbytes"
    BYTES_PER_MAP = "mapreduce.randomtextwriter.bytespermap"
    MAPS_PER_HOST = "mapreduce.randomtextwriter.mapsperhost"
    MIN_KEY = "mapreduce.randomtextwriter.minwordskey"
    MAX_KEY = "mapreduce.randomtextwriter.maxwordskey"
    MIN_VALUE = "mapreduce.randomtextwriter.minwordsvalue"
    MAX_VALUE = "mapreduce.randomtextwriter.maxwordsvalue"

    class Counters(enum.Enum):
        RECORDS_WRITTEN = enum.auto()
        BYTES_WRITTEN = enum.auto()

    class RandomInputFormat(InputFormat):
        """Starts each map with one empty record."""

        def getSplits(self, job: JobContext) -> Sequence[Split]:
            return [FileSplit(Path(f"map-{i}"), 0, 1, None) for i in range(job.getConfiguration().getInt(MAPS, 1))]

        def createRecordReader(self, split: Any, context: TaskAttemptContext) -> RecordReader:
            return OneRecordReader(NullWritable.get(), NullWritable.get())

    class RandomTextMapper(Mapper):
        """Writes records until their text has reached the map's share of bytes."""

        def map(self, key: object, value: object, context: MapContext) -> None:
            conf, names = context.getConfiguration(), RandomTextWriter
            key_sizes = word_counts(conf.getInt(names.MIN_KEY, 5), conf.getInt(names.MAX_KEY, 10))
            value_sizes = word_counts(conf.getInt(names.MIN_VALUE, 10), conf.getInt(names.MAX_VALUE, 100))
            if not key_sizes[-1] and not value_sizes[-1]:
                raise ValueError(f"every record would be empty; raise {names.MAX_KEY} or {names.MAX_VALUE}")
            chance, wanted, written, records = random.Random(), conf.getLong(names.BYTES_PER_MAP, 0), 0, 0
            while written < wanted:
                key, value = sentence(chance, key_sizes), sentence(chance, value_sizes)
                context.write(key, value)
                written += len(key) + len(value)
                records += 1
            context.getCounter(names.Counters.RECORDS_WRITTEN).increment(records)
            context.getCounter(names.Counters.BYTES_WRITTEN).increment(written)

    def run(self, args: list[str]) -> int:
        job = Job.getInstance(self.getConf(), "random-text-writer")
        conf = job.getConfiguration()
        parser = argument_parser("randomtextwriter", self)
        parser.add_argument("-outFormat", type=conf.getClassByName, default=SequenceFileOutputFormat, metavar="CLASS")
        parser.add_argument("output", type=Path)
        options = parser.parse_args(args)

        per_map = conf.getLong(self.BYTES_PER_MAP, 2**30)
        total = conf.getLong(self.TOTAL_BYTES, conf.getInt(self.MAPS_PER_HOST, 10) * per_map)
        if per_map <= 0:
            parser.error(f"{self.BYTES_PER_MAP} must be more than 0")
        maps = max(total // per_map, 1)
        conf.setInt(MAPS, maps)
        conf.setLong(self.BYTES_PER_MAP, min(per_map, total))

        job.setInputFormatClass(self.RandomInputFormat)
        job.setMapperClass(self.RandomTextMapper)
        job.setNumReduceTasks(0)
        job.setOutputKeyClass(Text)
        job.setOutputValueClass(Text)
        job.setOutputFormatClass(options.outFormat)
        FileOutputFormat.setOutputPath(job, options.output)
        print(f"Running {maps} maps.")
        return run_timed(job)


def word_counts(least: int, limit: int) -> range:
    """From `least` up to, but not including, `limit`. When they are equal, just that number."""
    if not 0 <= least <= limit:
        raise ValueError(f"from {least} to {limit} words is no range; check the minwords and maxwords settings")
    return range(least, max(limit, least + 1))


def sentence(chance: random.Random, sizes: range) -> str:
    return "".join(chance.choices(WORDS, k=chance.choice(sizes)))
