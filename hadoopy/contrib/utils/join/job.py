"""A join job described by a command line."""

import sys
from collections.abc import Sequence

from hadoopy.contrib.utils.join.steps import MAX_VALUES
from hadoopy.io import SequenceFile, Text
from hadoopy.java.classes import load_class
from hadoopy.mapred import (
    FileInputFormat,
    FileOutputFormat,
    JobClient,
    JobConf,
    SequenceFileInputFormat,
    SequenceFileOutputFormat,
    TextInputFormat,
    TextOutputFormat,
)

_USAGE = (
    "usage: DataJoinJob inputDirs outputDir text|seq numOfReducers mapperClass reducerClass mapOutputValueClass "
    "text|outputValueClass [maxNumOfValuesPerGroup [jobName]]"
)


class DataJoinJob:
    """Makes and runs a join from `inputDirs outputDir text|seq numOfReducers mapperClass reducerClass
    mapOutputValueClass text|outputValueClass [maxNumOfValuesPerGroup [jobName]]`."""

    @staticmethod
    def getClassByName(className: str) -> type:
        return load_class(className)

    @staticmethod
    def createDataJoinJob(args: Sequence[str]) -> JobConf:
        """The output is compressed: text, or a SequenceFile when the arguments name a class for its values."""
        if not 8 <= len(args) <= 10:
            raise ValueError(_USAGE)
        inputs, output, input_kind, reducers, mapper, reducer, tagged, output_kind, *optional = args
        job = JobConf()
        job.setJobName("DataJoinJob: " + "".join(optional[1:]))
        if optional:
            job.setLong(MAX_VALUES, int(optional[0]))

        FileInputFormat.setInputPaths(job, inputs)
        job.setInputFormat(TextInputFormat if input_kind.lower() == "text" else SequenceFileInputFormat)
        job.setMapperClass(load_class(mapper))
        job.setMapOutputKeyClass(Text)
        job.setMapOutputValueClass(load_class(tagged))
        job.setReducerClass(load_class(reducer))
        job.setNumReduceTasks(int(reducers))

        writes_text = output_kind.lower() == "text"
        job.setOutputKeyClass(Text)
        job.setOutputValueClass(Text if writes_text else load_class(output_kind))
        job.setOutputFormat(TextOutputFormat if writes_text else SequenceFileOutputFormat)
        FileOutputFormat.setOutputPath(job, output)
        FileOutputFormat.setCompressOutput(job, True)
        SequenceFileOutputFormat.setOutputCompressionType(job, SequenceFile.CompressionType.BLOCK)
        return job

    @staticmethod
    def runJob(job: JobConf) -> bool:
        """Runs the job to its end, and says whether it succeeded."""
        client = JobClient(job)
        return client.monitorAndPrintJob(job, client.submitJob(job))

    @staticmethod
    def main(args: Sequence[str]) -> None:
        """Runs the job, and exits with 1 if it fails."""
        if not DataJoinJob.runJob(DataJoinJob.createDataJoinJob(args)):
            sys.exit(1)
