"""SequenceFiles, MapFiles and compression in whole jobs of both APIs."""

import bz2
import pathlib

import pytest

from hadoopy import mapred
from hadoopy.fs import Path
from hadoopy.io import BytesWritable, IntWritable, LongWritable, Text
from hadoopy.io.compress import BZip2Codec, DefaultCodec, GzipCodec, Lz4Codec, SnappyCodec, ZStandardCodec
from hadoopy.mapred import lib as old_lib
from hadoopy.mapreduce import Job, TaskCounter
from hadoopy.mapreduce.lib import input as new_input
from hadoopy.mapreduce.lib import output as new_output
from hadoopy.mapreduce.lib.partition import HashPartitioner
from tests.io.files.samples import BLOCK, PAIRS, RECORD, every_compression, open_file, plain, read, settings, write

DATA_FILES = pathlib.Path(__file__).parents[1] / "io/files/DataFiles.java"
HADOOPS_CODECS = [DefaultCodec, GzipCodec, BZip2Codec, SnappyCodec, Lz4Codec]


@pytest.fixture(params=["old", "new"])
def api(request):
    """Finds a format by its name in one API."""
    packages = (mapred, old_lib) if request.param == "old" else (new_input, new_output)
    return lambda name: next(getattr(package, name) for package in packages if hasattr(package, name))


def make_job(source, target, input_format, output_format, classes=(IntWritable, Text), reduces=1):
    job = Job.getInstance(settings({"mapreduce.map.maxattempts": 1, "mapreduce.reduce.maxattempts": 1}))
    job.setInputFormatClass(input_format)
    job.setOutputFormatClass(output_format)
    job.setOutputKeyClass(classes[0])
    job.setOutputValueClass(classes[1])
    job.setNumReduceTasks(reduces)
    new_input.FileInputFormat.addInputPath(job, source)
    new_output.FileOutputFormat.setOutputPath(job, target)
    return job


def run(job):
    assert job.waitForCompletion(False), job.getStatus().getFailureInfo()
    return job.getCounters()


def failure_of(job):
    assert not job.waitForCompletion(False)
    return job.getStatus().getFailureInfo()


@pytest.fixture
def source(tmp_path):
    return write(tmp_path / "in.seq", BLOCK, pairs=PAIRS[::-1])


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def old_records(input_format, path, size):
    for start in range(0, path.stat().st_size, size):
        split = mapred.FileSplit(Path(path), start, size, [])
        with input_format.getRecordReader(split, mapred.JobConf(), mapred.Reporter.NULL) as reader:
            while reader.next(key := reader.createKey(), value := reader.createValue()):
                yield key, value


@every_compression
def test_each_record_is_in_one_split_at_every_split_size(tmp_path, compression):
    path = write(tmp_path / "f", compression, pairs=PAIRS[:20])
    for size in (3, 20, 85, 128, 129, 333):
        assert plain(old_records(mapred.SequenceFileInputFormat(), path, size)) == PAIRS[:20]


@pytest.mark.parametrize("text", [b"a\nbb\n\nccc\nd", b"a\r\nbb\r\rc\r\n"])
def test_each_line_of_a_bzip2_file_is_in_one_split_wherever_its_blocks_end(tmp_path, text):
    path = tmp_path / "f.bz2"
    for block in (1, 2, 3, 5):
        path.write_bytes(b"".join(bz2.compress(text[at : at + block]) for at in range(0, len(text), block)))
        for size in (7, 38, 41, 100):
            lines = [value.copyBytes() for _, value in old_records(mapred.TextInputFormat(), path, size)]
            assert lines == text.splitlines()


def test_a_job_sorts_into_a_compressed_sequence_file(api, source, out):
    output_format = api("SequenceFileOutputFormat")
    job = make_job(source, out, api("SequenceFileInputFormat"), output_format)
    output_format.setOutputCompressionType(job, BLOCK)
    output_format.setOutputCompressorClass(job, SnappyCodec)
    counters = run(job)
    (reader,) = output_format.getReaders(settings(), Path(out))
    with reader:
        assert (reader.getCompressionType(), type(reader.getCompressionCodec())) == (BLOCK, SnappyCodec)
        assert plain(reader) == PAIRS
    assert counters.findCounter(new_input.FileInputFormatCounter.BYTES_READ).getValue() == source.stat().st_size
    written = counters.findCounter(new_output.FileOutputFormatCounter.BYTES_WRITTEN).getValue()
    assert written == (out / "part-r-00000").stat().st_size


def test_map_files_answer_lookups_and_feed_the_next_job(api, source, out, tmp_path):
    maps = api("MapFileOutputFormat")
    run(make_job(source, out, api("SequenceFileInputFormat"), maps, reduces=3))
    readers = maps.getReaders(Path(out), settings())
    found = [maps.getEntry(readers, HashPartitioner(), IntWritable(key), Text()) for key in (7, 8, 9, 99)]
    assert found == [*(Text(value) for _, value in PAIRS[7:10]), None]
    run(make_job(out, tmp_path / "next", api("CombineSequenceFileInputFormat"), api("SequenceFileOutputFormat")))
    assert read(tmp_path / "next/part-r-00000") == PAIRS


def test_as_text_gives_what_to_string_does(api, source, out):
    run(make_job(source, out, api("SequenceFileAsTextInputFormat"), api("TextOutputFormat"), (Text, Text)))
    assert (out / "part-r-00000").read_text("utf-8").splitlines() == sorted(f"{k}\t{v}" for k, v in PAIRS)


def test_as_binary_copies_records_whose_classes_do_not_exist(api, tmp_path, out):
    source = write(tmp_path / "in.seq", RECORD)
    source.write_bytes(source.read_bytes().replace(b"IntWritable", b"NoSuchClass"))
    binary = api("SequenceFileAsBinaryOutputFormat")
    job = make_job(source, out, api("SequenceFileAsBinaryInputFormat"), binary, [BytesWritable] * 2)
    binary.setSequenceFileOutputKeyClass(job, IntWritable)
    binary.setSequenceFileOutputValueClass(job, Text)
    run(job)
    assert read(out / "part-r-00000") == PAIRS


def test_as_binary_refuses_record_compression(api, source, out):
    job = make_job(source, out, api("SequenceFileAsBinaryInputFormat"), api("SequenceFileAsBinaryOutputFormat"))
    new_output.FileOutputFormat.setCompressOutput(job, True)
    with pytest.raises(mapred.InvalidJobConfException, match="Record Compression"):
        job.submit()


class Shouting(mapred.SequenceFileInputFormat):
    class Reader(mapred.SequenceFileRecordReader):
        def getCurrentValue(self, value):
            super().getCurrentValue(value)
            value.set(str(value).upper())

    def getRecordReader(self, split, job, reporter):
        return self.Reader(job, split)


def test_an_overridden_reader_method_takes_effect(source, out):
    run(make_job(source, out, Shouting, mapred.SequenceFileOutputFormat))
    assert read(out / "part-r-00000") == [(key, value.upper()) for key, value in PAIRS]


def test_a_truncated_input_fails_the_job_with_the_file_and_offset(api, source, out):
    source.write_bytes(source.read_bytes()[:-3])
    message = failure_of(make_job(source, out, api("SequenceFileInputFormat"), api("TextOutputFormat")))
    assert message.count("in.seq, byte") == 1 and "truncated" in message
    assert not out.exists()


def test_an_undeclared_output_class_names_the_setter(api, source, out):
    formats = api("SequenceFileInputFormat"), api("SequenceFileOutputFormat")
    message = failure_of(make_job(source, out, *formats, (LongWritable, Text), reduces=0))
    assert "job.setOutputKeyClass(IntWritable)" in message


def run_compressed(source, out, codec):
    job = make_job(source, out, new_input.SequenceFileInputFormat, new_output.TextOutputFormat)
    job.getConfiguration().setBoolean("mapreduce.map.output.compress", True)
    job.getConfiguration().setClass("mapreduce.map.output.compress.codec", codec, object)
    new_output.FileOutputFormat.setOutputCompressorClass(job, codec)
    return run(job), out / f"part-r-00000{codec().getDefaultExtension()}"


@pytest.mark.parametrize("codec", [*HADOOPS_CODECS, ZStandardCodec])
def test_a_codec_serves_map_output_text_output_and_the_next_jobs_input(source, out, tmp_path, codec):
    counters, part = run_compressed(source, out, codec)
    sizes = (TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES, TaskCounter.MAP_OUTPUT_BYTES)
    assert counters.findCounter(sizes[0]).getValue() < counters.findCounter(sizes[1]).getValue()
    run(make_job(part, tmp_path / "next", mapred.KeyValueTextInputFormat, mapred.SequenceFileOutputFormat, [Text] * 2))
    with open_file(tmp_path / "next/part-r-00000") as reader:
        assert sorted((int(str(key)), str(value)) for key, value in reader) == PAIRS


@pytest.mark.hadoop
@pytest.mark.parametrize("codec", HADOOPS_CODECS)
def test_hadoop_reads_the_text_of_a_job_that_compresses_everything(hadoop, source, out, codec):
    _, part = run_compressed(source, out, codec)
    lines = hadoop.run(DATA_FILES, "text-splits", part, part.stat().st_size).stdout.splitlines()
    assert [line.split("|")[2] for line in lines] == [f"{key}\t{value}" for key, value in PAIRS]
