import sys

from hadoopy.conf import Configuration
from hadoopy.io import *
from hadoopy.mapreduce import *
from hadoopy.mapreduce.lib.input import *
from hadoopy.mapreduce.lib.output import *
from hadoopy.util import GenericOptionsParser

NONE = -(2**31)


class Readings(BatchMapper):
    def mapBatch(self, batch, context):
        # At the top, their threads would keep the driver from being forked.
        import numpy as np
        import pyarrow.compute as pc

        def field(start, end):
            return pc.binary_slice(batch["line"].view("binary"), start, end).view("string")

        degrees = np.from_dlpack(pc.ascii_ltrim(field(87, 92), "+").cast("int32"))
        quality = np.from_dlpack(field(92, 93).cast("int8"))
        good = (degrees != 9999) & np.isin(quality, [0, 1, 4, 5, 9])
        years = field(15, 19).dictionary_encode()
        highest = np.full(len(years.dictionary), NONE, np.int32)
        np.maximum.at(highest, np.from_dlpack(years.indices)[good], degrees[good])
        for year, degrees in zip(years.dictionary.to_pylist(), highest.tolist(), strict=True):
            if degrees != NONE:
                context.write(year, degrees)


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
