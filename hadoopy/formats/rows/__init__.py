"""CSV, JSON Lines, Parquet and Avro, read and written as rows: dicts of plain Python values."""
