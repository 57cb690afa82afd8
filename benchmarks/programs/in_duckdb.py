"""The benchmark's work as SQL: in_duckdb.py QUERY INPUT OUTPUT"""

import os
import sys

import duckdb

LINES = (
    "read_csv({files}, columns = {{'line': 'VARCHAR'}}, header = false, auto_detect = false, delim = '\t', quote = '')"
)
QUERIES = {
    "words": f"SELECT word, count(*) FROM (SELECT unnest(string_split(line, ' ')) AS word FROM {LINES}) GROUP BY word",
    "weather": f"""
        SELECT substr(line, 16, 4) AS year, max(degrees) FILTER (degrees <> 9999 AND contains('01459', quality))
        FROM (SELECT line, substr(line, 88, 5)::INTEGER AS degrees, substr(line, 93, 1) AS quality FROM {LINES})
        GROUP BY year""",
    "csv": "SELECT store, sum(cents) FROM read_csv({files}) GROUP BY store",
    "parquet": "SELECT store, sum(cents) FROM read_parquet({files}) GROUP BY store",
}
SETTINGS = {"threads": len(os.sched_getaffinity(0)), "preserve_insertion_order": False}
NO_DOWNLOADS = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}


def literal(text):
    """A bound parameter would make DuckDB import pandas, which would count against it."""
    return "'" + text.replace("'", "''") + "'"


name, source, output = sys.argv[1:]
os.mkdir(output)
query = QUERIES[name].format(files=literal(f"{source}/*"))
with duckdb.connect(config=SETTINGS | NO_DOWNLOADS) as connection:
    part = literal(f"{output}/part-00000")
    connection.execute(f"COPY ({query} ORDER BY 1) TO {part} (FORMAT csv, HEADER false, DELIMITER '\t')")
