"""Databases as an old-API job's input and output, with the parts of `java.sql` that a DBWritable uses."""

from hadoopy.mapred.lib.db.formats import DBInputFormat, DBOutputFormat
from hadoopy.mapreduce.lib.db import (
    DBConfiguration,
    DBWritable,
    PreparedStatement,
    ResultSet,
    ResultSetMetaData,
    SQLException,
    Types,
)

__all__ = [
    "DBConfiguration",
    "DBInputFormat",
    "DBOutputFormat",
    "DBWritable",
    "PreparedStatement",
    "ResultSet",
    "ResultSetMetaData",
    "SQLException",
    "Types",
]
