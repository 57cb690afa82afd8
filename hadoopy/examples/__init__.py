"""Hadoop's example programs, which `hadoopy examples NAME` runs. Each is imported only when it is asked for."""

import importlib
import sys
from collections.abc import Sequence
from typing import Any

from hadoopy.conf.secrets import mask_text
from hadoopy.util import ToolRunner

# Each command's class, by its path in this package, and its line in the list.
_PROGRAMS = {
    "wordcount": ("wordcount.WordCount", "count words"),
    "oldwordcount": ("old_wordcount.OldWordCount", "count words with the old API, mapred"),
    "aggregatewordcount": ("aggregate_wordcount.AggregateWordCount", "count words with the aggregate package"),
    "multifilewc": ("multifile_wordcount.MultiFileWordCount", "count words with many files to a map"),
    "wordmean": ("word_lengths.WordMean", "find the mean length of words"),
    "wordmedian": ("word_lengths.WordMedian", "find the median length of words"),
    "wordstandarddeviation": ("word_lengths.WordStandardDeviation", "find the standard deviation of words' lengths"),
    "grep": ("grep.Grep", "count the matches of a pattern, and list the commonest first"),
    "sort": ("sort.Sort", "sort records by key"),
    "secondarysort": ("secondary_sort.SecondarySort", "sort the values within each group"),
    "join": ("join.Join", "join sorted tables in the maps"),
    "randomtextwriter": ("random_text.RandomTextWriter", "write random words, 10 GB unless told otherwise"),
    "dbcount": ("dbcount.DBCountPageView", "count page views from one database table into another"),
    "pi": ("monte_carlo.QuasiMonteCarlo", "estimate pi from points in a square"),
    "bbp": ("bbp.BaileyBorweinPlouffe", "compute exact hex digits of pi"),
    "distbbp": ("pi.DistBbp", "compute exact bits of pi far from the point, in many jobs"),
    "teragen": ("terasort.TeraGen", "write the sort benchmark's rows"),
    "terasort": ("terasort.TeraSort", "sort those rows"),
    "teravalidate": ("terasort.TeraValidate", "check that they are sorted"),
}

__all__ = [
    "AggregateWordCount",
    "BaileyBorweinPlouffe",
    "DBCountPageView",
    "Grep",
    "Join",
    "MultiFileWordCount",
    "OldWordCount",
    "QuasiMonteCarlo",
    "RandomTextWriter",
    "SecondarySort",
    "Sort",
    "WordCount",
    "WordMean",
    "WordMedian",
    "WordStandardDeviation",
]


def __getattr__(name: str) -> Any:
    for path, _ in _PROGRAMS.values():
        module, _, class_name = path.partition(".")
        if class_name == name:
            globals()[name] = getattr(importlib.import_module(f"{__name__}.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def main(argv: Sequence[str]) -> int:
    """Runs the example that `argv[0]` names and returns its exit status. With no name, lists the examples."""
    if not argv or argv[0] in ("-h", "-help", "--help"):
        print(_listing())
        return 0
    if argv[0] not in _PROGRAMS:
        print(f"{_listing()}\n\nhadoopy: there is no example named {mask_text(argv[0])}.", file=sys.stderr)
        return 2
    program = __getattr__(_PROGRAMS[argv[0]][0].partition(".")[2])
    try:
        return ToolRunner.run(program(), argv[1:])
    except SystemExit as stop:  # how argparse ends after its help, or a wrong argument
        return int(stop.code or 0)


def _listing() -> str:
    rows = "".join(f"  {name:<23}{summary}\n" for name, (_, summary) in _PROGRAMS.items())
    return (
        f"Usage: hadoopy examples NAME [GENERIC OPTIONS] ARGS...\n\nExamples:\n{rows}\n"
        f"`hadoopy examples NAME --help` gives the arguments. The programs are in {__path__[0]}."
    )
