"""The names of the row formats' settings."""

COLUMNS = "hadoopy.rows.input.columns"
TYPES = "hadoopy.rows.input.types"
DICTIONARIES = "hadoopy.rows.input.dictionary.columns"
SCHEMA = "hadoopy.rows.output.schema"
# Streaming sets these two: a program gets and gives a row as a line of JSON.
INPUT_AS_LINES = "hadoopy.rows.input.as.lines"
OUTPUT_AS_LINES = "hadoopy.rows.output.as.lines"

CSV_SEPARATOR = "hadoopy.csv.input.separator"
CSV_HEADER_LINE = "hadoopy.csv.input.header.line"
CSV_FIELDS = "hadoopy.csv.input.fields"
CSV_QUOTES = "hadoopy.csv.input.quotes"
CSV_NULLS = "hadoopy.csv.input.nulls"
CSV_SKIP_HEADERS = "hadoopy.csv.input.skip.repeated.headers"
CSV_REACH = "hadoopy.csv.input.multiline.max.bytes"
CSV_OUTPUT_SEPARATOR = "hadoopy.csv.output.separator"
CSV_SHIELD = "hadoopy.csv.shield.formulas"

AVRO_INPUT_SCHEMA = "hadoopy.avro.input.schema"
AVRO_OUTPUT_SCHEMA = "hadoopy.avro.output.schema"
# These two have the names that Java's libraries gave them.
AVRO_CODEC = "avro.output.codec"
PARQUET_CODEC = "parquet.compression"
