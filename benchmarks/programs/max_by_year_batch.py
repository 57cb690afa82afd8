import sys

import pyarrow as pa
import pyarrow.compute as pc

from hadoopy.conf import Configuration
from hadoopy.io import *
from hadoopy.mapreduce import *
from hadoopy.mapreduce.lib.input import *
from hadoopy.mapreduce.lib.output import *
from hadoopy.util import GenericOptionsParser


def field(lines, start, end):
    return pc.binary_slice(lines.view(pa.binary()), start, end).view(pa.string())


class Readings(BatchMapper):
    def mapBatch(self, batch, context):
        lines = batch["line"]
        degrees = field(lines, 87, 92)
        good = pc.and_not(pc.match_substring_regex(field(lines, 92, 93), "[01459]"), pc.starts_with(degrees, "+9999"))
        context.writeBatch(field(lines, 15, 19).filter(good), pc.ascii_ltrim(degrees, "+").filter(good).cast("int32"))


class MaxReducer(Reducer):
    def reduce(self, key, values, context):
        context.write(key, max(value.get() for value in values))


conf = Configuration()
source, output = GenericOptionsParser(conf, sys.argv[1:]).getRemainingArgs()
job = Job.getInstance(conf)
job.setMapperClass(Readings)
job.setCombinerClass(MaxReducer)
job.setReducerClass(MaxReducer)
job.setOutputKeyClass(Text)
job.setOutputValueClass(IntWritable)
FileInputFormat.addInputPath(job, source)
FileOutputFormat.setOutputPath(job, output)
sys.exit(0 if job.waitForCompletion(True) else 1)
