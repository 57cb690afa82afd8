"""What several of the examples need."""

import argparse
import contextlib
import itertools
import os
import time
from collections.abc import Callable, Iterator

from hadoopy.conf import Configuration
from hadoopy.conf.usage import MaskingParser
from hadoopy.fs import FileAlreadyExistsException, Path
from hadoopy.mapreduce import Job, RecordReader


def argument_parser(name: str, program: object) -> argparse.ArgumentParser:
    """A parser for a program's own arguments. Its help opens with the program's docstring."""
    return MaskingParser(
        f"hadoopy examples {name}",
        description=program.__doc__,
        epilog="Generic options, such as -D name=value, go before these arguments.",
        allow_abbrev=False,
    )


def at_least(minimum: int) -> Callable[[str], int]:
    """The type of an argument that is a whole number."""

    def number(text: str) -> int:
        if int(text) < minimum:
            raise argparse.ArgumentTypeError(f"must be at least {minimum}, not {text}")
        return int(text)

    return number


def shares(items: range, count: int) -> list[range]:
    """Cuts `items` into `count` runs whose lengths differ by one at most."""
    ends = (-(-len(items) * i // count) for i in range(count + 1))
    return [items[start:end] for start, end in itertools.pairwise(ends)]


def require_absent(folder: Path, conf: Configuration) -> None:
    """Refuses an output folder that exists, before the work that comes ahead of the job that writes it."""
    if folder.getFileSystem(conf).exists(folder):
        raise FileAlreadyExistsException(f"Output directory {folder} already exists. Remove it, or name another.")


@contextlib.contextmanager
def temporary_path(name: str, conf: Configuration) -> Iterator[Path]:
    """A new name in the default file system's working folder, which tasks can reach. It is deleted afterwards."""
    path = Path(f"{name}-{os.urandom(8).hex()}")
    file_system = path.getFileSystem(conf)
    try:
        yield file_system.makeQualified(path)
    finally:
        file_system.delete(path, True)


def run_timed(job: Job) -> int:
    """Runs a job between lines that say when it started and ended, and returns the exit status."""
    date_format, start = "%a %b %d %H:%M:%S %Z %Y", time.monotonic()
    print("Job started:", time.strftime(date_format))
    succeeded = job.waitForCompletion(True)
    print("Job ended:", time.strftime(date_format))
    print(f"The job took {int(time.monotonic() - start)} seconds.")
    return 0 if succeeded else 1


class OneRecordReader(RecordReader):
    """For a map that reads no file: its one record says what it is to compute."""

    def __init__(self, key: object, value: object) -> None:
        self.key, self.value = key, value
        self.taken = False

    def nextKeyValue(self) -> bool:
        was_taken, self.taken = self.taken, True
        return not was_taken

    def getCurrentKey(self) -> object:
        return self.key

    def getCurrentValue(self) -> object:
        return self.value

    def getProgress(self) -> float:
        return float(self.taken)
