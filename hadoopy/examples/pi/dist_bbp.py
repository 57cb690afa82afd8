"""Bits of pi by Bellard's formula, in many jobs. Each job's result is saved, so a stopped run can go on later."""

import argparse
import collections
import contextlib
import os
import pathlib
import re
from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from hadoopy.conf import Configured
from hadoopy.examples.pi.dist_sum import BITS, WANTED_BITS, DistSum, Machine, MapSide, ReduceSide
from hadoopy.examples.pi.series import BELLARD, Summation, without_guard_bits
from hadoopy.examples.support import argument_parser, at_least, temporary_path
from hadoopy.fs import Path
from hadoopy.mapreduce import Job
from hadoopy.util import Tool

# The jobs take turns at the machines of their type.
MACHINES: dict[str, list[Machine]] = {"m": [MapSide()], "r": [ReduceSide()], "x": [MapSide(), ReduceSide()]}
RESULT_LINE = re.compile(rf"sigma=(\[.*\])value=0x([0-9a-f]{{{BITS // 4}}})\n")


class Piece(NamedTuple):
    """One job's share of the formula."""

    name: str
    sign: int
    sigma: Summation


class DistBbp(Configured, Tool):
    """Prints, in hex, the bits of pi that follow the first b after the point."""

    def run(self, args: list[str]) -> int:
        parser = argument_parser("distbbp", self)
        parser.add_argument("b", type=bit_count, help="how many bits to skip")
        parser.add_argument("threads", type=at_least(1), help="how many jobs run at a time")
        parser.add_argument("jobs", type=at_least(1), help="the number of jobs for each of the formula's 14 sums")
        parser.add_argument("type", choices=list(MACHINES), help="add up in maps, in reducers, or in each by turns")
        parser.add_argument("parts", type=at_least(1), help="the number of tasks in each job")
        parser.add_argument("remote", type=Path, help="a folder for the jobs' temporary output")
        parser.add_argument("local", type=pathlib.Path, help="a folder for the results, which a later run reuses")
        options = parser.parse_args(args)

        print(f"b = {options.b:,} (bits skipped)\nnThreads  = {options.threads}\nnJobs     = {options.jobs}")
        print(f"nParts    = {options.parts}\nremoteDir = {options.remote}\nlocalDir  = {options.local}\n")
        pieces = list(cut_formula(options.b, options.jobs))
        options.local.mkdir(parents=True, exist_ok=True)
        sums = saved_sums(options.local)
        missing = [piece for piece in pieces if str(piece.sigma) not in sums]
        print(f"execute {len(missing)} computation(s)")
        with contextlib.closing(self.compute(missing, options)) as results:
            for piece, total in results:
                sums[str(piece.sigma)] = total
                save_sum(options.local, piece, total)

        bits = without_guard_bits((piece.sign * sums[str(piece.sigma)] for piece in pieces), WANTED_BITS)
        print(f"\nb = {options.b:,} (bits skipped)\n{bits:0{WANTED_BITS // 4}X} ({WANTED_BITS // 4} hex digits)")
        return 0

    def compute(self, pieces: Sequence[Piece], options: argparse.Namespace) -> Generator[tuple[Piece, int], None, None]:
        """Each piece with its sum. A submitted job runs by itself, so keeping several going needs no thread."""
        summing, machines = DistSum(self.getConf(), options.parts), MACHINES[options.type]
        running = collections.deque[tuple[Piece, Job]]()
        with temporary_path(str(Path(options.remote, "distbbp")), self.getConf()) as folder:
            try:
                for number, piece in enumerate(pieces):
                    machine = machines[number % len(machines)]
                    running.append((piece, summing.submit(piece.name, piece.sigma, machine, Path(folder, piece.name))))
                    while running and (len(running) == options.threads or number == len(pieces) - 1):
                        yield running[0][0], summing.result(running[0][1])
                        running.popleft()
            finally:
                for _, job in running:
                    job.killJob()


def bit_count(text: str) -> int:
    return at_least(0)(text.replace(",", ""))


def cut_formula(skipped: int, jobs_per_sum: int) -> Iterator[Piece]:
    for series in BELLARD:
        for number, sigma in enumerate(series.terms(skipped, BITS).partition(jobs_per_sum)):
            yield Piece(f"P{series.rise}_{series.denominator}.job{number:03}", series.sign, sigma)


def saved_sums(folder: pathlib.Path) -> dict[str, int]:
    """The sums in the files of earlier runs, by their terms. A line that was cut short does not count."""
    found = (RESULT_LINE.search(file.read_text("ascii", "replace")) for file in folder.glob("P*.job*.txt"))
    return {match[1]: int(match[2], 16) for match in found if match}


def save_sum(folder: pathlib.Path, piece: Piece, total: int) -> None:
    line = f"DistSum {piece.name}> sigma={piece.sigma}value=0x{total:0{BITS // 4}x}"
    print(line)
    with open(folder / f"{piece.name}-{os.urandom(8).hex()}.txt", "x", encoding="ascii") as file:
        print(line, file=file)
