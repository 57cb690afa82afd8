"""Every row of the benchmark, with the goal that the project holds it to."""

import math
from collections.abc import Callable

from attrs import evolve, frozen

from benchmarks import outputs
from benchmarks.inputs import Input
from benchmarks.sides import (
    COUNTER,
    DICT_READER,
    MRJOB,
    PYSPARK,
    SHORT_JVM,
    Hadoop,
    Side,
    awk,
    duckdb,
    hadoopy,
    on_one_core,
    ported,
    streaming,
)

MB = 1_000_000
MEMORY_GOAL_MB = 400


@frozen
class Row:
    """The ratio is the rival's time over ours. The goal holds it between `at_least` and `at_most`."""

    name: str
    work: str
    source: Input
    ours: Side
    rival: Side | Hadoop | None = None
    at_least: float = 0
    at_most: float = math.inf
    fingerprint: Callable = outputs.part_files
    on_spark: bool = False
    by_name: bool = False  # Left out of the whole run and of the manual's table, to keep those short.


def words(megabytes):
    return Input("words", megabytes * MB)


TWO = {"mapreduce.job.reduces": 2}
NO_COMBINER = TWO | {"wordcount.combine": "false"}
TERA = TWO | {"mapreduce.terasort.final.sync": "false"}
ONE_MAP = {"mapreduce.job.maps": 1}  # Hadoop's local mode ignores a wish for more.
PASSED_ON = TWO | {"sales.passed.on": "true"}
SPLIT_GZIP = TWO | {"hadoopy.input.split.compressed": "true"}
WEATHER, READINGS, BOOK = Input("weather", 500 * MB), Input("readings", 3_000_000), Input("book", 1)

WORD_COUNT, BATCH_COUNT = hadoopy("word_count_new.py", TWO), hadoopy("word_count_batch.py", TWO)
HADOOP_COUNT = Hadoop("WordCountNew", TWO, sort_mb=4)
GZIPPED = evolve(
    hadoopy("word_count_new.py", SPLIT_GZIP),
    label="hadoopy on the file gzipped",
    source=Input("gzipped_words", 200 * MB),
)
MAXIMUM, BATCH_MAXIMUM = hadoopy("max_by_year.py", TWO), hadoopy("max_by_year_batch.py", TWO)
HADOOP_MAXIMUM = Hadoop("MaxByYear", TWO, sort_mb=100)
SORT, HADOOP_SORT = hadoopy("secondary_sort.py", TWO), Hadoop("SecondarySort", TWO, sort_mb=100)
DUCKDB_ON_PARQUET = duckdb("parquet")
CATS = streaming("cat", "cat")
AWKS = streaming(awk("word_count_map.awk"), awk("word_count_reduce.awk"))


def teragen_arguments(run):
    return [run.source.size // 100, run.output]


def wide_arguments(run):
    split_size = math.ceil(sum(run.source.sizes()) / 2000)
    return [f"-Dmapreduce.input.fileinputformat.split.maxsize={split_size}", run.source.data, run.output]


def sales(kind):
    return Input(f"sales_{kind}", 1000 * MB)


def on_table(program, kind, settings=TWO):
    return hadoopy(program, settings, lambda run: [kind, run.source.data, run.output])


# fmt: off
ROWS = [
    Row("wordcount-new", "WordCount, 200 MB", words(200), WORD_COUNT, HADOOP_COUNT, 4),
    Row("wordcount-batch", "WordCount, batch mapper, 200 MB", words(200), BATCH_COUNT, HADOOP_COUNT, 8),
    Row("wordcount-duckdb", "WordCount, batch mapper, 200 MB", words(200),
        BATCH_COUNT, duckdb("words"), fingerprint=outputs.lines),
    Row("stock", "WordCount from stock classes, 200 MB", words(200),
        hadoopy("word_count_stock.py", TWO), Hadoop("WordCountStock", TWO, sort_mb=4), 6),
    Row("no-combiner", "WordCount without a combiner, 200 MB", words(200),
        hadoopy("word_count_new.py", NO_COMBINER), Hadoop("WordCountNew", NO_COMBINER, sort_mb=16), 7),
    Row("wordcount-gzip", "WordCount, 200 MB", words(200), WORD_COUNT, GZIPPED, at_most=1.25),
    Row("wordcount-ported", "WordCount, 200 MB", words(200), WORD_COUNT, ported("WordCountNew", TWO), at_most=1.15),
    Row("one-core", "WordCount, 200 MB", words(200), WORD_COUNT, on_one_core(WORD_COUNT), 1.7),
    Row("counter", "WordCount, 200 MB", words(200), WORD_COUNT, COUNTER, 1, fingerprint=outputs.lines),
    Row("pyspark", "WordCount, 200 MB", words(200), WORD_COUNT, PYSPARK, fingerprint=outputs.lines),

    Row("max-by-year", "Maximum by year, 500 MB", WEATHER, MAXIMUM, HADOOP_MAXIMUM, 1.5),
    Row("max-batch", "Maximum by year, batch mapper, 500 MB", WEATHER, BATCH_MAXIMUM, HADOOP_MAXIMUM, 4),
    Row("max-duckdb", "Maximum by year, batch mapper, 500 MB", WEATHER,
        BATCH_MAXIMUM, duckdb("weather"), fingerprint=outputs.lines),
    Row("max-ported", "Maximum by year, 500 MB", WEATHER, MAXIMUM, ported("MaxByYear", TWO), at_most=1.15),

    Row("secondary-sort", "Secondary sort of 3 M records, the user's own Writable", READINGS, SORT, HADOOP_SORT, 2),
    Row("declared-sort", "Secondary sort of 3 M records, a declared record", READINGS,
        hadoopy("declared_sort.py", TWO), HADOOP_SORT, 2.5),
    Row("sort-ported", "Secondary sort of 3 M records, the user's own Writable", READINGS,
        SORT, ported("SecondarySort", TWO), at_most=1.3),

    Row("csv-batch", "Sum by key, batch mapper, 1 GB of CSV", sales("csv"),
        on_table("sum_by_key_batch.py", "Csv"), duckdb("csv"), 0.5, fingerprint=outputs.lines),
    Row("csv-rows", "Sum by key, row by row, 1 GB of CSV", sales("csv"),
        on_table("sum_by_key.py", "Csv"), DICT_READER, 1.5, fingerprint=outputs.lines),
    Row("parquet-batch", "Sum by key, batch mapper, the same as Parquet", sales("parquet"),
        on_table("sum_by_key_batch.py", "Parquet"), DUCKDB_ON_PARQUET, 0.5, fingerprint=outputs.lines),
    Row("parquet-passed-on", "Sum by key, batch mapper that only passes on its columns, Parquet", sales("parquet"),
        on_table("sum_by_key_batch.py", "Parquet", PASSED_ON), DUCKDB_ON_PARQUET, fingerprint=outputs.lines),
    Row("parquet-rows", "Sum by key, row by row, the same as Parquet", sales("parquet"),
        on_table("sum_by_key.py", "Parquet"), fingerprint=outputs.totals),
    Row("jsonl-rows", "Sum by key, row by row, the same as JSON Lines", sales("jsonl"),
        on_table("sum_by_key.py", "JsonLines"), fingerprint=outputs.totals),
    Row("avro-rows", "Sum by key, row by row, the same as Avro", sales("avro"),
        on_table("sum_by_key.py", "Avro"), fingerprint=outputs.totals),

    Row("tiny", "The book's two-line input", BOOK,
        hadoopy("word_count_new.py", {}), Hadoop("WordCountNew", {}, sort_mb=1, jvm=SHORT_JVM), 6),
    Row("chain", "20 small jobs in one program", BOOK,
        hadoopy("job_chain.py", {}), Hadoop("JobChain", {}, sort_mb=1, jvm=SHORT_JVM), 3.5),
    Row("small-files", "5,000 small files in one job", Input("small_files", 5000),
        WORD_COUNT, Hadoop("WordCountNew", TWO, sort_mb=1), 1.5),
    Row("sequence-sort", "Identity sort of a SequenceFile, 500 MB", Input("sequence_file", 500 * MB),
        hadoopy("sequence_sort.py", TWO), Hadoop("SequenceSort", TWO, sort_mb=256), 1.5,
        fingerprint=outputs.sequence_files),
    Row("terasort", "TeraSort, 1 GB", Input("tera", 1000 * MB),
        hadoopy("examples terasort", TERA), Hadoop("examples terasort", TERA, sort_mb=256), 3,
        fingerprint=outputs.joined_parts),
    Row("wordcount-old", "WordCount, old API, 200 MB", words(200),
        hadoopy("word_count_old.py", TWO), Hadoop("WordCountOld", TWO, sort_mb=4), 3),
    Row("streaming-cat", "Streaming, cat and cat, 200 MB", words(200),
        hadoopy("streaming", TWO, CATS), Hadoop("streaming", TWO, CATS, sort_mb=256), 4),
    Row("streaming-awk", "Streaming, word count in awk, 200 MB", words(200),
        hadoopy("streaming", TWO, AWKS), Hadoop("streaming", TWO, AWKS, sort_mb=100), 2),
    Row("mrjob", "WordCount, 20 MB", words(20), WORD_COUNT, MRJOB, fingerprint=outputs.lines),
    Row("distinct-keys", "WordCount with all keys distinct, 1 GB", Input("distinct_words", 1000 * MB),
        WORD_COUNT, fingerprint=outputs.totals),
    Row("one-key", "WordCount of one word without a combiner, 1 GB", Input("one_word", 1000 * MB),
        hadoopy("word_count_new.py", NO_COMBINER), fingerprint=outputs.totals),
    Row("spark", "WordCount on the Spark cluster, 500 MB", words(500), WORD_COUNT, PYSPARK, 1,
        fingerprint=outputs.lines, on_spark=True),

    Row("teragen", "TeraGen in one map task, 1 GB", Input("tera", 1000 * MB),
        hadoopy("examples teragen", ONE_MAP, teragen_arguments),
        Hadoop("examples teragen", ONE_MAP, teragen_arguments, sort_mb=1), by_name=True),
    Row("ten-times", "WordCount, 200 MB", words(200),
        WORD_COUNT, evolve(WORD_COUNT, label="hadoopy on 2 GB", source=words(2000)), at_most=13,
        fingerprint=outputs.totals, by_name=True),
    Row("spark-wide", "2,000 maps and 200 reducers on the Spark cluster, 200 MB", words(200),
        hadoopy("word_count_new.py", {"mapreduce.job.reduces": 200}, wide_arguments),
        fingerprint=outputs.totals, on_spark=True, by_name=True),
]
# fmt: on
