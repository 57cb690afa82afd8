"""The options of `hadoopy pipes`."""

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

from hadoopy.conf.secrets import mask_text
from hadoopy.core.protocol import Input, MapStep, Output, ReduceStep
from hadoopy.formats.input_paths import InputPaths
from hadoopy.formats.output_files import OutputPaths
from hadoopy.fs import Path
from hadoopy.mapred import FileInputFormat, FileOutputFormat, JobConf, lib
from hadoopy.mapreduce import Partitioner
from hadoopy.pipes import steps
from hadoopy.streaming.classes import find_class
from hadoopy.submit.roles import Role
from hadoopy.util.options import GENERIC_USAGE, parse_generic_options, with_plain_dash

_OPTIONS = {
    "input": ("PATHS", "the input files or folders, separated by commas; it may be repeated"),
    "output": ("FOLDER", "the output folder, which must not exist"),
    "program": ("PATH", "the C++ program, on the job's file system"),
    "reduces": ("NUMBER", "the number of reduce tasks"),
    "inputformat": ("CLASS", "read the input with this InputFormat, and not with the program"),
    "map": ("CLASS", "map with this class, and not with the program"),
    "partitioner": ("CLASS", "partition with this class, unless the program has a partitioner"),
    "reduce": ("CLASS", "reduce with this class, and not with the program"),
    "writer": ("CLASS", "write the output with this OutputFormat, and not with the program"),
    "lazyOutput": ("true|false", "write no empty part files"),
    "jar": ("PATH", "a Python file, folder or zip that holds the classes"),
    "jobconf": ("NAME=VALUE,...", "an older spelling of -D"),
}
# For each option that names a class: its part, what it must be, and the setting that takes the part from the program.
_CLASS_OPTIONS = {
    "inputformat": (Role.INPUT_FORMAT, Input, steps.FRAMEWORK_READS),
    "map": (Role.MAPPER, MapStep, steps.FRAMEWORK_MAPS),
    "partitioner": (Role.PARTITIONER, Partitioner, None),
    "reduce": (Role.REDUCER, ReduceStep, steps.FRAMEWORK_REDUCES),
    "writer": (Role.OUTPUT_FORMAT, Output, steps.FRAMEWORK_WRITES),
}


class _Parser(argparse.ArgumentParser):
    def __init__(self) -> None:
        super().__init__(
            prog="hadoopy pipes",
            usage="hadoopy pipes [-conf FILE] [-input PATHS] [-output FOLDER] [-program PATH] [OPTION ...]",
            description="Run a job whose work is done by a C++ program. Unless the program has its own record reader\n"
            "and writer, pass -D hadoop.pipes.java.recordreader=true -D hadoop.pipes.java.recordwriter=true.",
            epilog=GENERIC_USAGE,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            add_help=False,
        )
        self.add_argument("-h", "-help", "--help", action="help", help="show this text")
        for name, (value, meaning) in _OPTIONS.items():
            self.add_argument(f"-{name}", metavar=value, help=meaning, action="append")

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{mask_text(message)}. `hadoopy pipes -help` lists the options.")


def print_usage() -> None:
    _Parser().print_help(sys.stderr)


def apply_options(job: JobConf, args: Sequence[str]) -> None:
    flags = [f"-{name}" for name in _OPTIONS]
    words = [with_plain_dash(word) if with_plain_dash(word) in flags else word for word in map(str, args)]
    given = vars(_Parser().parse_args(parse_generic_options(job, words, flags)))
    options = {name: values[-1] for name, values in given.items() if values}
    for definitions in given["jobconf"] or ():
        parse_generic_options(job, [f"-D{definition.strip()}" for definition in definitions.split(",")])
    if "jar" in options:
        parse_generic_options(job, ["-libjars", ",".join([*job.getTrimmedStrings("tmpjars"), options["jar"]])])
    if "input" in options:
        FileInputFormat.setInputPaths(job, ",".join(given["input"]))
    if "output" in options:
        FileOutputFormat.setOutputPath(job, Path(options["output"]))
    if "program" in options:
        job.set(steps.EXECUTABLE, options["program"])
    if "reduces" in options:
        if not options["reduces"].isdecimal():
            raise ValueError(f"-reduces takes a number from 0 up, not {options['reduces']}")
        job.setNumReduceTasks(int(options["reduces"]))
    for name in options.keys() & _CLASS_OPTIONS.keys():
        _assign_class(job, name, options[name])
    _require_paths(job)
    if options.get("lazyOutput", "").lower() == "true":
        lib.LazyOutputFormat.setOutputFormatClass(job, Role.OUTPUT_FORMAT.find(job, new_api=False))


def _require_paths(job: JobConf) -> None:
    """A settings file may give the paths, and a format that uses no files needs none."""
    if issubclass(Role.INPUT_FORMAT.find(job, new_api=False), InputPaths) and not InputPaths.getInputPaths(job):
        raise ValueError("Required argument: -input")
    writes_files = issubclass(Role.OUTPUT_FORMAT.find(job, new_api=False), OutputPaths)
    if job.getBoolean(steps.FRAMEWORK_WRITES, False) and writes_files and not OutputPaths.getOutputPath(job):
        raise ValueError("Required argument: -output")


def _assign_class(job: JobConf, option: str, name: str) -> None:
    role, base, setting = _CLASS_OPTIONS[option]
    role.assign(job, find_class(job, option, name, base), new_api=False)
    if setting:
        job.setBoolean(setting, True)
