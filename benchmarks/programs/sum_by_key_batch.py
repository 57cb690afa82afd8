"""Each store's takings, a batch at a time: sum_by_key_batch.py [-D...] FORMAT INPUT OUTPUT"""

import sys

from hadoopy.conf import Configuration
from hadoopy.io import LongWritable, Text
from hadoopy.mapreduce import BatchMapper, Job
from hadoopy.mapreduce.lib.input import CsvInputFormat, ParquetInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat
from hadoopy.mapreduce.lib.reduce import LongSumReducer
from hadoopy.util import GenericOptionsParser


class Takings(BatchMapper):
    def mapBatch(self, batch, context):
        import numpy as np  # At the top, its threads would keep the driver from being forked.

        stores = batch["store"]
        sums = np.zeros(len(stores.dictionary), np.int64)
        np.add.at(sums, np.from_dlpack(stores.indices), np.from_dlpack(batch["cents"]))
        context.writeBatch(stores.dictionary, sums)


class Sales(BatchMapper):
    """With -Dsales.passed.on=true: the shortest mapper, which leaves the adding to the combiner."""

    def mapBatch(self, batch, context):
        context.writeBatch(batch["store"], batch["cents"])


conf = Configuration()
kind, source, output = GenericOptionsParser(conf, sys.argv[1:]).getRemainingArgs()
job = Job.getInstance(conf)
input_format = {"Csv": CsvInputFormat, "Parquet": ParquetInputFormat}[kind]
job.setInputFormatClass(input_format)
input_format.setColumns(job, "store", "cents")
input_format.setTypes(job, {"cents": int})
if conf.getBoolean("sales.passed.on", False):
    job.setMapperClass(Sales)
else:
    input_format.setDictionaryColumns(job, "store")
    job.setMapperClass(Takings)
job.setCombinerClass(LongSumReducer)
job.setReducerClass(LongSumReducer)
job.setOutputKeyClass(Text)
job.setOutputValueClass(LongWritable)
input_format.addInputPath(job, source)
FileOutputFormat.setOutputPath(job, output)
sys.exit(0 if job.waitForCompletion(True) else 1)
