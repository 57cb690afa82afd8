"""Reads a database through an input format, outside a job."""

from hadoopy.io.writables._serializer import copy_into
from hadoopy.mapreduce import Job, TaskAttemptContextImpl, TaskAttemptID
from hadoopy.mapreduce.lib.db import DBWritable


class Row(DBWritable):
    def readFields(self, resultSet):
        count = resultSet.getMetaData().getColumnCount()
        self.fields = tuple(resultSet.getObject(column) for column in range(1, count + 1))

    def __str__(self):
        return ",".join(map(str, self.fields))


def job_for(db, input_format, maps, *source):
    job = Job.getInstance(db.conf)
    job.getConfiguration().setInt("mapreduce.job.maps", maps)
    input_format.setInput(job, Row, *source)
    return job


def records_of(input_format, split, job):
    context = TaskAttemptContextImpl(job.getConfiguration(), TaskAttemptID())
    copy_into(split, shipped := type(split)())
    with input_format().createRecordReader(shipped, context) as reader:
        while reader.nextKeyValue():
            yield reader.getCurrentKey().get(), reader.getCurrentValue().fields


def read(db, input_format, maps, *source, between_splits=lambda: None):
    """For each split, its keys and rows."""
    job, shares = job_for(db, input_format, maps, *source), []
    for split in input_format().getSplits(job):
        shares.append(list(records_of(input_format, split, job)))
        between_splits()
    return shares
