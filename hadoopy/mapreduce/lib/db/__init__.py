"""Databases as a job's input and output, with the parts of `java.sql` that a DBWritable uses."""

from hadoopy.formats.db.records import DBWritable, PreparedStatement, ResultSet, ResultSetMetaData, SQLException, Types
from hadoopy.formats.db.settings import DBConfiguration
from hadoopy.mapreduce.lib.db.input import DataDrivenDBInputFormat, DBInputFormat, DBRecordReader
from hadoopy.mapreduce.lib.db.output import DBOutputFormat

__all__ = [
    "DBConfiguration",
    "DBInputFormat",
    "DBOutputFormat",
    "DBRecordReader",
    "DBWritable",
    "DataDrivenDBInputFormat",
    "PreparedStatement",
    "ResultSet",
    "ResultSetMetaData",
    "SQLException",
    "Types",
]
