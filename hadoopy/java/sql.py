"""`java.sql`: the classes that a DBWritable meets."""

from hadoopy.formats.db.records import PreparedStatement, ResultSet, ResultSetMetaData, SQLException, Types

__all__ = ["PreparedStatement", "ResultSet", "ResultSetMetaData", "SQLException", "Types"]
