"""`hadoopy explain`: its options, and where its report goes."""

import argparse
import functools
import importlib
import os
import pathlib
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable

from hadoopy.conf.usage import MaskingParser
from hadoopy.explain import kernel
from hadoopy.explain.enclosure import Enclosure
from hadoopy.explain.overlay import Overlay
from hadoopy.explain.rehearsal import Rehearsal
from hadoopy.explain.sample_run import Limits
from hadoopy.explain.story import Story
from hadoopy.explain.terminal import Report
from hadoopy.testing.isolation import isolated
from hadoopy.util.program import run_program
from hadoopy.util.program_files import stock_command

_COMMANDS = ("streaming", "examples", "pipes")
_WIDEST = 100
_USAGE = "%(prog)s [OPTIONS] (PROGRAM | streaming | examples NAME | pipes) ARGS... [--html FILE] [--rows N]"
_DESCRIPTION = (
    "Runs a program's jobs on a small sample, without writing their output, and shows the records at every stage. "
    "It also checks whether the answer depends on the combiner or on the order of values."
)
_LIMITS = {
    "splits": "splits that are read (4, or all of a small input)",
    "records": "records that are read from the start of each (20, or all of a small input)",
    "rows": "records that are shown in each list (20, or all where they are few)",
    "jobs": "jobs after which the program is stopped (10)",
}
_SWITCHES = {
    "online": "let other programs use the network, and open databases that cannot be made read-only",
    "unconfined": "run even where the kernel cannot stop a program from changing real files",
}


def main(argv: list[str]) -> int:
    try:
        options = _parse(argv)
    except SystemExit as request:
        return int(request.code or 0)
    if options.html:
        _check_page_path(options.html)
    if (obstacle := kernel.obstacle()) and not options.unconfined:
        raise OSError(
            f"explain cannot have this system stop a program from changing real files: {obstacle}. With --unconfined "
            "it redirects what Python code writes, but not what C libraries, Streaming or Pipes programs do"
        )
    limits = Limits(**{name: count for name in _LIMITS if (count := getattr(options, name))})
    with tempfile.TemporaryDirectory(prefix="hadoopy-explain-") as scratch:
        enclosure = Enclosure(Overlay(os.path.realpath(scratch)), not obstacle, options.online)
        rehearsal = Rehearsal(options.program, limits, enclosure)
        story = _rehearse(functools.partial(rehearsal.run, _starter(options.program, options.args), argv))
    _show(story, options.html)
    return int(not story.jobs or bool(story.failure) or any(job.failure for job in story.jobs))


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = MaskingParser("hadoopy explain", _USAGE, _DESCRIPTION, allow_abbrev=False)
    parser.add_argument("--html", metavar="FILE", type=pathlib.Path, help="write the report as one web page")
    for name, meaning in _LIMITS.items():
        parser.add_argument(f"--{name}", metavar="N", type=_count, help=meaning)
    for name, meaning in _SWITCHES.items():
        parser.add_argument(f"--{name}", action="store_true", help=meaning)
    parser.add_argument("program", metavar="PROGRAM", help="a file, folder or zip, as for `hadoopy jar`")
    parser.add_argument("args", metavar="ARGS", nargs=argparse.REMAINDER, help="what the program is given")
    options, unknown = parser.parse_known_args(argv)
    if unknown:
        parser.error(f"{unknown[0]} is not an option of explain. The job's own options go after the program")
    if options.program == "jar" and options.args:
        options.program = options.args.pop(0)
    options.program = stock_command(options.program) or options.program
    # Given before the program too, the one after it is the program's own.
    trailing = MaskingParser(parser.prog, _USAGE, add_help=False, allow_abbrev=False)
    for name, kind in (("html", pathlib.Path), ("rows", _count)):
        if getattr(options, name) is None:
            trailing.add_argument(f"--{name}", type=kind)
    options, options.args = trailing.parse_known_args(options.args, options)
    return options


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _check_page_path(path: pathlib.Path) -> None:
    """`--html wordcount.py in out` is an easy slip, and must not cost the program."""
    if not path.absolute().parent.is_dir():
        raise FileNotFoundError(f"--html {path}: the folder {path.parent} does not exist")
    if path.is_dir() or path.is_file() and path.stat().st_size and path.suffix.lower() not in (".html", ".htm"):
        raise FileExistsError(f"--html {path}: it exists and is not a web page. Give a name such as explain.html")


def _starter(program: str, args: list[str]) -> Callable[[], int]:
    if program in _COMMANDS:
        return lambda: importlib.import_module(f"hadoopy.{program}").main(args)
    return lambda: run_program(program, args)


def _rehearse(run: Callable[[], Story]) -> Story:
    try:
        return isolated(run)
    except ChildProcessError as error:
        raise ChildProcessError(f"the program could not be explained: {error}") from None


def _show(story: Story, html: pathlib.Path | None) -> None:
    width = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
    stream = sys.stdout if story.jobs else sys.stderr
    report = Report(width, stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb")
    lines: Iterable[str] = report.lines(story)
    if html and story.jobs:
        from hadoopy.explain.page import page

        html.write_bytes(page(story))
        conclusions = [line for job in story.jobs for line in report.conclusions(job)]
        lines = [*conclusions, *report.ending(story), f"The report is in {html}"]
    for line in lines:
        print(line.encode(stream.encoding, "backslashreplace").decode(stream.encoding), file=stream)
