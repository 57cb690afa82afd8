"""Each store's takings: sum_by_key.py [-D...] FORMAT rows|batches INPUT OUTPUT"""

import sys

from hadoopy.conf import Configuration
from hadoopy.io import *
from hadoopy.mapreduce import *
from hadoopy.mapreduce.lib import input
from hadoopy.mapreduce.lib.output import FileOutputFormat
from hadoopy.mapreduce.lib.reduce import LongSumReducer
from hadoopy.util import GenericOptionsParser


class ByRow(Mapper):
    def map(self, key, row, context):
        context.write(row["store"], int(row["cents"]))


class ByBatch(BatchMapper):
    def mapBatch(self, batch, context):
        import numpy as np

        stores = batch["store"].dictionary_encode()
        indices, sums = np.from_dlpack(stores.indices), np.zeros(len(stores.dictionary), np.int64)
        np.add.at(sums, indices, np.from_dlpack(batch["cents"]))
        context.writeBatch(stores.dictionary, sums)


conf = Configuration()
kind, way, source, output = GenericOptionsParser(conf, sys.argv[1:]).getRemainingArgs()
job = Job.getInstance(conf)
input_format = getattr(input, f"{kind}InputFormat")
job.setInputFormatClass(input_format)
if way == "batches":
    input_format.setColumns(job, "store", "cents")
    input_format.setTypes(job, {"cents": int})
    if kind == "Parquet":
        input_format.setDictionaryColumns(job, "store")
job.setMapperClass(ByBatch if way == "batches" else ByRow)
job.setCombinerClass(LongSumReducer)
job.setReducerClass(LongSumReducer)
job.setOutputKeyClass(Text)
job.setOutputValueClass(LongWritable)
input_format.addInputPath(job, source)
FileOutputFormat.setOutputPath(job, output)
sys.exit(0 if job.waitForCompletion(True) else 1)
