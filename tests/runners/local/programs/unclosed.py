"""Runs a job with classes of its own, and leaves a file open. Its argument is the runner."""

import pathlib
import sys
import typing

from hadoopy.io import IntWritable, WritableComparable, WritableComparator
from hadoopy.mapred import FileInputFormat, FileOutputFormat, JobClient, JobConf, Mapper


class Length(WritableComparable):
    size = 0

    def write(self, out):
        out.writeInt(self.size)

    def readFields(self, inp):
        self.size = inp.readInt()

    def compareTo(self, other):
        return self.size - other.size


class Lengths(Mapper):
    last: typing.ClassVar[Length]

    def map(self, key, value, output, reporter):
        output.collect(Length(), IntWritable(1))


class Witness:
    def __del__(self):
        print("finalized")


WritableComparator.define(Length, WritableComparator(Length))
pathlib.Path("in").write_text("a\nb\n")
conf = JobConf()
conf.set("mapreduce.framework.name", sys.argv[1])
conf.setMapperClass(Lengths)
conf.setOutputKeyClass(Length)
conf.setOutputValueClass(IntWritable)
FileInputFormat.addInputPath(conf, "in")
FileOutputFormat.setOutputPath(conf, "out")
JobClient.runJob(conf)

report, witness = open("report", "w"), Witness()  # noqa: SIM115
report.write("done")
