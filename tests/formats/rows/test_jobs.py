import json
import subprocess
import sys
from decimal import Decimal

import pandas as pd
import pytest

import hadoopy
from hadoopy import cli, mapred, mapreduce
from hadoopy.conf import Configuration
from hadoopy.fs import FileSystem, Path
from hadoopy.io import IntWritable, MapFile, SequenceFile, Text
from hadoopy.mapred import lib as old
from hadoopy.mapreduce.lib import input as new_input
from hadoopy.mapreduce.lib import output as new_output
from hadoopy.mapreduce.lib.reduce import IntSumReducer
from tests.behaviour.conftest import api, jobs  # noqa: F401
from tests.formats.reading import write_files
from tests.formats.rows.kit import SUFFIXES, write_parts

SALES = 'city,n\n"Oslo,\nNorway",1\nLima,2\nLima,3\n'
TOTALS = [{"city": "Lima", "total": 5}, {"city": "Oslo,\nNorway", "total": 1}]


def by_city(key, row, task):
    task.write(row["city"], int(row["n"]))


def total(key, values, task):
    task.write(None, {"city": key, "total": sum(value.get() for value in values)})


def formats_of(jobs, kind):  # noqa: F811
    modules = (old, old) if jobs.api.package is mapred else (new_input, new_output)
    return {
        "input_format": getattr(modules[0], f"{kind}InputFormat"),
        "output_format": getattr(modules[1], f"{kind}OutputFormat"),
    }


def job_of(source, output, reads="Csv", writes="Parquet", mapper=mapreduce.Mapper, reduces=0, conf=None):
    job = mapreduce.Job.getInstance(Configuration() if conf is None else conf)
    job.getConfiguration().set("mapreduce.framework.name", "inline")
    job.setInputFormatClass(getattr(new_input, f"{reads}InputFormat"))
    job.setOutputFormatClass(getattr(new_output, f"{writes}OutputFormat"))
    job.setMapperClass(mapper)
    job.setNumReduceTasks(reduces)
    new_input.FileInputFormat.addInputPath(job, source)
    new_output.FileOutputFormat.setOutputPath(job, output)
    return job


ON_SPARK = [pytest.param("spark", kind, marks=pytest.mark.servers) for kind in ("Csv", "Parquet")]


@pytest.mark.parametrize(("runner", "kind"), [*(("inline", kind) for kind in SUFFIXES), ("local", "Avro"), *ON_SPARK])
def test_a_job_reads_and_writes_rows(jobs, kind):  # noqa: F811
    write_parts(kind, jobs.input, list(hadoopy.read(write_files(jobs.folder / "csv", {"sales.csv": SALES}))))
    outcome = jobs.run({}, mapper=by_city, reducer=total, reduces=3, **formats_of(jobs, kind))
    assert outcome.job.isSuccessful(), outcome.failure
    assert sorted(outcome.files) == [
        "_SUCCESS",
        *(jobs.api.part_format.format(kind="r", number=n) + SUFFIXES[kind] for n in range(3)),
    ]
    assert sorted(hadoopy.read(jobs.output, types={"total": int}), key=str) == TOTALS
    assert outcome.counter(mapreduce.TaskCounter.MAP_INPUT_RECORDS) == 3
    if kind == "Parquet":
        assert pd.read_parquet(jobs.output).sort_values("city").to_dict("records") == TOTALS


def test_parts_that_cannot_agree_fail_the_job_and_leave_nothing(tmp_path):
    source = write_files(tmp_path / "in", {"a": '{"x": 1}\n', "b": '{"x": "one"}\n'})
    job = job_of(source, tmp_path / "out", "JsonLines", mapper=Copy)
    assert not job.waitForCompletion(False)
    assert "The field 'x' holds both" in job.getStatus().getFailureInfo()
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


def test_a_batch_mapper_takes_and_gives_columns(tmp_path):
    class Columns(mapreduce.BatchMapper):
        def mapBatch(self, batch, context):
            context.writeBatch(batch["city"], batch["n"])

    source = write_files(tmp_path / "in", {"sales.csv": SALES})
    for reduces, expected in [(0, [1, 2, 3]), (1, [5, 1])]:
        job = job_of(source, tmp_path / f"out{reduces}", mapper=Columns, reduces=reduces)
        new_input.CsvInputFormat.setTypes(job, {"n": int})
        job.setOutputKeyClass(Text)
        job.setOutputValueClass(IntWritable)
        job.setReducerClass(IntSumReducer)
        assert job.waitForCompletion(False)
        assert [row["value"] for row in hadoopy.read(tmp_path / f"out{reduces}")] == expected


def test_each_named_output_is_a_table_of_its_own(tmp_path):
    class Deal(mapreduce.Mapper):
        def setup(self, context):
            self.outputs = new_output.MultipleOutputs(context)

        def map(self, key, row, context):
            self.outputs.write(
                None, {"n": float(row["n"]) if row["n"] == "3" else int(row["n"])}, f"sales/city={row['city'][:4]}/part"
            )
            self.outputs.write("prices", None, {"n": row["n"]})

        def cleanup(self, context):
            self.outputs.close()

    job = job_of(write_files(tmp_path / "in", {"sales.csv": SALES}), tmp_path / "out", mapper=Deal)
    new_output.LazyOutputFormat.setOutputFormatClass(job, new_output.ParquetOutputFormat)
    new_output.MultipleOutputs.addNamedOutput(job, "prices", new_output.AvroOutputFormat, Text, Text)
    new_output.AvroOutputFormat.setSchema(job, {"n": "decimal(3, 1)"}, "prices")
    assert job.waitForCompletion(False), job.getStatus().getFailureInfo()
    sales = list(hadoopy.read(tmp_path / "out/sales"))
    assert repr(sales) == repr([{"n": 2.0, "city": "Lima"}, {"n": 3.0, "city": "Lima"}, {"n": 1.0, "city": "Oslo"}])
    assert repr(next(hadoopy.read(tmp_path / "out/prices-*"))) == repr({"n": Decimal("1.0")})


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (["-mapper", "grep Lima", "-reducer", "NONE"], [{"city": "Lima", "n": "2"}, {"city": "Lima", "n": "3"}]),
        (["-mapper", "grep 3", "-reducer", "cat"], [{"city": "Lima", "n": "3"}]),
        (["-mapper", "sed -n '2s/.*/a\tb/p'"], [{"key": "a", "value": "b"}]),
        ([], [{"city": "Oslo,\nNorway", "n": "1"}, {"city": "Lima", "n": "2"}, {"city": "Lima", "n": "3"}]),
    ],
)
def test_streaming_passes_a_row_as_a_line_of_json(tmp_path, steps, expected):
    source, output = write_files(tmp_path / "in", {"sales.csv": SALES}), tmp_path / "out"
    formats = ["-inputformat", "CsvInputFormat", "-outputformat", "ParquetOutputFormat"]
    assert (
        cli.main(["streaming", "-jt", "inline", "-input", str(source), "-output", str(output), *formats, *steps]) == 0
    )
    assert list(hadoopy.read(output)) == expected


@pytest.mark.parametrize("kind", SUFFIXES)
def test_streaming_keeps_a_numbers_digits(tmp_path, kind):
    rows = [{"price": Decimal("12345678901234567.89"), "real": 0.1}]
    write_parts("Parquet", tmp_path / "in", rows)
    words = f"-jt inline -inputformat ParquetInputFormat -outputformat {kind}OutputFormat -mapper cat -reducer NONE"
    assert cli.main(["streaming", *words.split(), "-input", f"{tmp_path}/in", "-output", f"{tmp_path}/out"]) == 0
    assert list(hadoopy.read(tmp_path / "out", types={"price": Decimal, "real": float})) == rows


@pytest.mark.parametrize("kind", ["Parquet", "Avro"])
def test_fs_text_prints_a_row_as_a_line_of_json(tmp_path, capfd, kind):
    write_parts(kind, tmp_path, TOTALS)
    assert cli.main(["fs", "-text", f"{tmp_path}/part-*"]) == 0
    assert list(map(json.loads, capfd.readouterr().out.splitlines())) == TOTALS


def test_read_gives_pairs_of_plain_values_for_text_and_sequence_files(tmp_path):
    conf = Configuration()
    fs = FileSystem.getLocal(conf)
    write_files(tmp_path, {"a": "PAR1\tb\tc\nalone\n", "_SUCCESS": "", "empty": ""})
    with SequenceFile.createWriter(fs, conf, Path(tmp_path / "b"), Text, IntWritable) as writer:
        writer.append(Text("k"), IntWritable(1))
    with MapFile.Writer(conf, fs, str(tmp_path / "c"), IntWritable, Text) as writer:
        writer.append(IntWritable(2), Text("v"))
    assert repr(list(hadoopy.read(tmp_path))) == repr([("PAR1", "b\tc"), ("alone", ""), ("k", 1), (2, "v")])


def test_read_makes_a_data_frame_and_refuses_a_wrong_path_at_once(tmp_path):
    write_parts("JsonLines", tmp_path, TOTALS)
    assert pd.DataFrame(hadoopy.read(tmp_path, columns=["total"])).to_dict("list") == {"total": [5, 1]}
    with pytest.raises(OSError, match="does not exist"):
        hadoopy.read(tmp_path / "missing")


def test_the_apis_load_no_row_format_and_text_rows_need_no_extra(tmp_path):
    program = """
import sys
import hadoopy.mapred.lib, hadoopy.mapreduce.lib.input, hadoopy.mapreduce.lib.output
assert {name.rpartition(".")[2] for name in sys.modules if "rows" in name.split(".")} <= {"rows", "notes"}
sys.modules.update(pyarrow=None, fastavro=None, numpy=None)
from hadoopy.cli import main
for number, (reads, writes) in enumerate([("Csv", "JsonLines"), ("JsonLines", "Csv")]):
    formats = ["-inputformat", f"{reads}InputFormat", "-outputformat", f"{writes}OutputFormat"]
    assert main(["streaming", "-jt", "inline", "-input", str(number), "-output", str(number + 1), *formats]) == 0
"""
    write_files(tmp_path, {"0": SALES})
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    assert (tmp_path / "2/part-00000.csv").read_text() == SALES


class Copy(mapreduce.Mapper):
    def map(self, key, row, context):
        context.write(None, row)


@pytest.mark.servers
@pytest.mark.parametrize("store", ["s3", "hdfs"])
@pytest.mark.parametrize("kind", ["Csv", "Parquet", "Avro"])
def test_rows_on_other_file_systems(tmp_path, request, store, kind):
    server = request.getfixturevalue(store)
    conf, folder = Configuration(), server.new_folder()
    for name, value in server.settings.items():
        conf.set(name, value)
    source = write_files(tmp_path, {"a": '{"x": "1"}\n', "b": '{"x": "2", "y": "3"}\n'})
    assert job_of(source, f"{folder}/rows", "JsonLines", kind, Copy, conf=conf).waitForCompletion(False)
    assert job_of(f"{folder}/rows", tmp_path / "out", kind, "JsonLines", Copy, conf=conf).waitForCompletion(False)
    assert len(Path(folder).getFileSystem(conf).listStatus(f"{folder}/rows")) == 3
    assert sorted(hadoopy.read(tmp_path / "out"), key=str) == [
        {"x": "1", "y": "" if kind == "Csv" else None},
        {"x": "2", "y": "3"},
    ]
