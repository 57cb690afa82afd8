"""Hex digits of pi by the Bailey-Borwein-Plouffe formula. No digit needs those before it, so each map takes a run."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from hadoopy.conf import Configured
from hadoopy.core.splits import Split
from hadoopy.examples.pi.series import BBP, GUARD_BITS, without_guard_bits
from hadoopy.examples.support import OneRecordReader, argument_parser, at_least, require_absent, shares
from hadoopy.fs import Path
from hadoopy.io import BytesWritable, DataInput, DataOutput, IntWritable, LongWritable, Writable
from hadoopy.mapreduce import (
    InputFormat,
    InputSplit,
    Job,
    JobContext,
    MapContext,
    Mapper,
    RecordReader,
    ReduceContext,
    Reducer,
)
from hadoopy.mapreduce.context import TaskAttemptContext
from hadoopy.mapreduce.lib.output import FileOutputFormat
from hadoopy.util import Tool

DIGIT_START = "mapreduce.BaileyBorweinPlouffe.digit.start"
DIGIT_SIZE = "mapreduce.BaileyBorweinPlouffe.digit.size"
DIGIT_PARTS = "mapreduce.BaileyBorweinPlouffe.digit.parts"
HEX_FILE = "digits"


class BaileyBorweinPlouffe(Configured, Tool):
    """Computes hex digits of pi into pi_START_DIGITS.hex, two to a byte. From digit 1, pi.txt shows them as text."""

    class BbpSplit(InputSplit, Writable):
        """The `size` digits that follow the first `offset`."""

        def __init__(self, offset: int = 0, size: int = 0) -> None:
            self.offset, self.size = offset, size

        def getLength(self) -> int:
            """About the number of terms to add, so that the slowest maps start first."""
            return self.offset + self.size

        def write(self, out: DataOutput) -> None:
            out.writeLong(self.offset)
            out.writeInt(self.size)

        def readFields(self, inp: DataInput) -> None:
            self.offset, self.size = inp.readLong(), inp.readInt()

    class BbpInputFormat(InputFormat):
        """Reads no file. Each split is one record: how many digits to skip, and how many to compute."""

        def getSplits(self, context: JobContext) -> Sequence[Split]:
            conf = context.getConfiguration()
            offset = conf.getLong(DIGIT_START, 1) - 1
            pairs = range(offset, offset + conf.getInt(DIGIT_SIZE, 100), 2)
            runs = shares(pairs, conf.getInt(DIGIT_PARTS, 1))
            return [BaileyBorweinPlouffe.BbpSplit(run.start, 2 * len(run)) for run in runs if run]

        def createRecordReader(self, split: Any, context: TaskAttemptContext) -> RecordReader:
            return OneRecordReader(LongWritable(split.offset), IntWritable(split.size))

    class BbpMapper(Mapper):
        """Writes a run of digits under its offset, by which the shuffle puts the runs in order."""

        def map(self, offset: LongWritable, size: IntWritable, context: MapContext) -> None:
            bits = 4 * size.get()
            kept = bits + GUARD_BITS
            sums = (one.sign * one.terms(4 * offset.get(), kept).compute(kept, context.progress) for one in BBP)
            context.write(offset, without_guard_bits(sums, bits).to_bytes(bits // 8, "big"))

    class BbpReducer(Reducer):
        """Joins the runs in a side file, which is committed with the task's output."""

        def setup(self, context: ReduceContext) -> None:
            path = Path(FileOutputFormat.getWorkOutputPath(context), HEX_FILE)
            self.out = path.getFileSystem(context.getConfiguration()).create(path)

        def reduce(self, offset: LongWritable, runs: Iterable[BytesWritable], context: ReduceContext) -> None:
            for run in runs:
                self.out.write(run.copyBytes())

        def cleanup(self, context: ReduceContext) -> None:
            self.out.close()

    def run(self, args: list[str]) -> int:
        parser = argument_parser("bbp", self)
        parser.add_argument("start", type=at_least(1), help="the first digit; 1 is the one after the point")
        parser.add_argument("digits", type=at_least(2), help="how many, an even number")
        parser.add_argument("maps", type=at_least(1))
        parser.add_argument("folder", type=Path, help="a new folder for the results")
        options = parser.parse_args(args)
        if options.digits % 2:
            parser.error(f"the number of digits must be even, not {options.digits}")
        require_absent(options.folder, self.getConf())

        print(f"Working Directory = {options.folder}\n\nStart Digit      = {options.start}")
        print(f"Number of Digits = {options.digits}\nNumber of Maps   = {options.maps}\n\nStarting Job ...")
        start = time.monotonic()
        if not self.compute(options.start, options.digits, options.maps, Path(options.folder, "out")):
            return 1
        print(f"Duration is {time.monotonic() - start:.3f} seconds.")
        print("Output file:", self.publish(options.start, options.digits, options.folder))
        return 0

    def compute(self, start: int, digits: int, maps: int, output: Path) -> bool:
        job = Job.getInstance(self.getConf(), f"BaileyBorweinPlouffe_{start}_{digits}")
        conf = job.getConfiguration()
        conf.setLong(DIGIT_START, start)
        conf.setInt(DIGIT_SIZE, digits)
        conf.setInt(DIGIT_PARTS, maps)
        job.setInputFormatClass(self.BbpInputFormat)
        job.setMapperClass(self.BbpMapper)
        job.setReducerClass(self.BbpReducer)
        job.setNumReduceTasks(1)
        job.setOutputKeyClass(LongWritable)
        job.setOutputValueClass(BytesWritable)
        FileOutputFormat.setOutputPath(job, output)
        return job.waitForCompletion(True)

    def publish(self, start: int, digits: int, folder: Path) -> Path:
        file_system = folder.getFileSystem(self.getConf())
        hex_file = file_system.makeQualified(Path(folder, f"pi_{start}_{digits}.hex"))
        if not file_system.rename(Path(folder, f"out/{HEX_FILE}"), hex_file):
            raise OSError(f"Cannot move {folder}/out/{HEX_FILE} to {hex_file}")
        if start == 1:
            fraction = bytearray(digits // 2)
            with file_system.open(hex_file) as inp, file_system.create(Path(folder, "pi.txt")) as out:
                inp.readFully(fraction)
                out.writeBytes(paragraph("Pi = 0x3.", fraction.hex().upper(), "hexadecimal"))
                out.writeBytes(paragraph("Pi = 3.", "".join(decimal_digits(fraction))[:digits], "decimal"))
        return hex_file


def decimal_digits(fraction: bytearray) -> Iterator[str]:
    """At least two digits for each byte, a hundred at a time, since `str` refuses very long numbers."""
    rest, bits = int.from_bytes(fraction, "big"), 8 * len(fraction)
    for _ in range(0, len(fraction), 50):
        rest *= 10**100
        yield f"{rest >> bits:0100}"
        rest &= (1 << bits) - 1


def paragraph(opening: str, digits: str, kind: str) -> str:
    """Groups of ten digits, five to a line."""
    groups = [digits[i : i + 10] for i in range(0, len(digits), 10)]
    lines = ("\n" + " " * len(opening)).join(" ".join(groups[i : i + 5]) for i in range(0, len(groups), 5))
    return f"\n{opening}{lines}\nTotal number of {kind} digits is {len(digits)}.\n"
