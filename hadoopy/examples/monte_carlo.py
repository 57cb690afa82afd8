"""Estimates pi from the share of points in a square that fall inside its circle.

The points are the Halton sequence in bases 2 and 3, which covers the square more evenly than random points do.
The result depends only on how many there are.
"""

import itertools
import time
from collections.abc import Iterator
from decimal import Decimal

from hadoopy.conf import Configuration, Configured
from hadoopy.examples.support import argument_parser, at_least, require_absent, temporary_path
from hadoopy.fs import Path
from hadoopy.io import BooleanWritable, LongWritable, SequenceFile
from hadoopy.mapreduce import Job, MapContext, Mapper
from hadoopy.mapreduce.lib.input import SequenceFileInputFormat
from hadoopy.mapreduce.lib.output import SequenceFileOutputFormat
from hadoopy.mapreduce.lib.reduce import LongSumReducer
from hadoopy.util import Tool

DECIMAL_PLACES = 20
POINTS_BETWEEN_REPORTS = 1_000_000


def radical_inverse(number: int, base: int) -> float:
    """The number's digits, mirrored in the point: 110 in base 2 becomes 0.011."""
    return (number % base + radical_inverse(number // base, base)) / base if number else 0.0


def halton_coordinates(base: int, start: int) -> Iterator[float]:
    """The radical inverses of `start`, `start + 1` and so on. The last digits' part repeats, so it is kept."""
    period = base**6
    repeating = [radical_inverse(number, base) for number in range(period)]
    shifts = (radical_inverse(block, base) / period for block in itertools.count(start // period))
    return itertools.islice((part + shift for shift in shifts for part in repeating), start % period, None)


class QuasiMonteCarlo(Configured, Tool):
    """Estimates pi from points that are spread evenly over a square."""

    class QmcMapper(Mapper):
        """Tries the `size` points after `offset`. Writes how many are inside under True, and the rest under False."""

        def map(self, offset: LongWritable, size: LongWritable, context: MapContext) -> None:
            first, count, inside = offset.get() + 1, size.get(), 0
            points = zip(halton_coordinates(2, first), halton_coordinates(3, first), strict=True)
            for done in range(0, count, POINTS_BETWEEN_REPORTS):
                context.setStatus(f"Generated {done} samples.")
                for x, y in itertools.islice(points, min(POINTS_BETWEEN_REPORTS, count - done)):
                    x, y = x - 0.5, y - 0.5
                    inside += x * x + y * y <= 0.25
            context.write(True, inside)
            context.write(False, count - inside)

    @staticmethod
    def estimatePi(numMaps: int, numPoints: int, tmpDir: Path, conf: Configuration) -> Decimal:
        """Runs the job, with `numPoints` points in each map. It works in `tmpDir`, a new folder, and removes it."""
        require_absent(tmpDir := Path(tmpDir), conf)
        inputs, output = Path(tmpDir, "in"), Path(tmpDir, "out")
        try:
            write_inputs(inputs, numMaps, numPoints, conf)
            count_points(inputs, output, conf)
            with SequenceFile.Reader(conf, SequenceFile.Reader.file(Path(output, "part-r-00000"))) as reader:
                counts = {is_inside.get(): count.get() for is_inside, count in reader}
        finally:
            tmpDir.getFileSystem(conf).delete(tmpDir, True)
        return rounded_quotient(4 * counts[True], counts[True] + counts[False])

    def run(self, args: list[str]) -> int:
        parser = argument_parser("pi", self)
        parser.add_argument("maps", type=at_least(1))
        parser.add_argument("samples", type=at_least(1), help="the number of points in each map")
        options = parser.parse_args(args)

        print(f"Number of Maps  = {options.maps}\nSamples per Map = {options.samples}")
        with temporary_path("QuasiMonteCarlo", self.getConf()) as folder:
            estimate = self.estimatePi(options.maps, options.samples, folder, self.getConf())
        print(f"Estimated value of Pi is {estimate:f}")
        return 0


def write_inputs(folder: Path, maps: int, points: int, conf: Configuration) -> None:
    """One file for each map, whose one record says which points are that map's."""
    options = SequenceFile.Writer
    classes = options.keyClass(LongWritable), options.valueClass(LongWritable)
    for number in range(maps):
        with SequenceFile.createWriter(conf, options.file(Path(folder, f"part{number}")), *classes) as writer:
            writer.append(number * points, points)
        print(f"Wrote input for Map #{number}")


def count_points(inputs: Path, output: Path, conf: Configuration) -> None:
    job = Job.getInstance(conf, "QuasiMonteCarlo")
    job.setInputFormatClass(SequenceFileInputFormat)
    job.setMapperClass(QuasiMonteCarlo.QmcMapper)
    job.setReducerClass(LongSumReducer)
    job.setNumReduceTasks(1)
    job.setOutputKeyClass(BooleanWritable)
    job.setOutputValueClass(LongWritable)
    job.setOutputFormatClass(SequenceFileOutputFormat)
    SequenceFileInputFormat.setInputPaths(job, inputs)
    SequenceFileOutputFormat.setOutputPath(job, output)
    print("Starting Job")
    start = time.monotonic()
    if not job.waitForCompletion(True):
        raise OSError(f"Job {job.getJobID()} failed")
    print(f"Job Finished in {time.monotonic() - start:.3f} seconds")


def rounded_quotient(dividend: int, divisor: int) -> Decimal:
    units = (2 * dividend * 10**DECIMAL_PLACES + divisor) // (2 * divisor)
    return Decimal(f"{units}e-{DECIMAL_PLACES}")
