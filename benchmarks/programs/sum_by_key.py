"""Each store's takings: sum_by_key.py [-D...] FORMAT INPUT OUTPUT"""

import sys

from hadoopy.conf import Configuration
from hadoopy.io import *
from hadoopy.mapreduce import *
from hadoopy.mapreduce.lib import input
from hadoopy.mapreduce.lib.output import FileOutputFormat
from hadoopy.mapreduce.lib.reduce import LongSumReducer
from hadoopy.util import GenericOptionsParser


class Takings(Mapper):
    def map(self, key, row, context):
        context.write(row["store"], int(row["cents"]))


conf = Configuration()
kind, source, output = GenericOptionsParser(conf, sys.argv[1:]).getRemainingArgs()
job = Job.getInstance(conf)
input_format = getattr(input, f"{kind}InputFormat")
job.setInputFormatClass(input_format)
job.setMapperClass(Takings)
job.setCombinerClass(LongSumReducer)
job.setReducerClass(LongSumReducer)
job.setOutputKeyClass(Text)
job.setOutputValueClass(LongWritable)
input_format.addInputPath(job, source)
FileOutputFormat.setOutputPath(job, output)
sys.exit(0 if job.waitForCompletion(True) else 1)
