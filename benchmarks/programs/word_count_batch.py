import sys

import pyarrow.compute as pc

from hadoopy.conf import Configuration
from hadoopy.io import *
from hadoopy.mapreduce import *
from hadoopy.mapreduce.lib.input import *
from hadoopy.mapreduce.lib.output import *
from hadoopy.mapreduce.lib.reduce import IntSumReducer
from hadoopy.util import GenericOptionsParser


class Words(BatchMapper):
    def mapBatch(self, batch, context):
        context.writeBatch(pc.ascii_split_whitespace(batch["line"]).flatten(), 1)


conf = Configuration()
source, output = GenericOptionsParser(conf, sys.argv[1:]).getRemainingArgs()
job = Job.getInstance(conf)
job.setMapperClass(Words)
job.setCombinerClass(IntSumReducer)
job.setReducerClass(IntSumReducer)
job.setOutputKeyClass(Text)
job.setOutputValueClass(IntWritable)
FileInputFormat.addInputPath(job, source)
FileOutputFormat.setOutputPath(job, output)
sys.exit(0 if job.waitForCompletion(True) else 1)
