import sys

from hadoopy.conf import Configuration
from hadoopy.io import *
from hadoopy.mapreduce import *
from hadoopy.mapreduce.lib.input import *
from hadoopy.mapreduce.lib.output import *
from hadoopy.mapreduce.lib.reduce import IntSumReducer
from hadoopy.util import GenericOptionsParser


class Words(BatchMapper):
    def mapBatch(self, batch, context):
        import pyarrow.compute as pc  # At the top, its threads would keep the driver from being forked.

        words = pc.ascii_split_whitespace(batch["line"]).flatten()
        context.writeBatch(words.filter(pc.binary_length(words).cast("bool")), 1)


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
