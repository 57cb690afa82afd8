"""The options of `hadoopy streaming`."""

import os
import re
from collections.abc import Sequence

import attrs

from hadoopy.conf import Configuration
from hadoopy.util.options import GENERIC_USAGE, parse_generic_options, with_plain_dash


@attrs.frozen
class _Option:
    value: str
    meaning: str


_OPTIONS = {
    "input": _Option("<path>...", "files, folders or globs to read; it may be repeated"),
    "output": _Option("<folder>", "where to write; it must not exist"),
    "mapper": _Option("<command|class>", "the mapper; by default, records pass through"),
    "combiner": _Option("<command|class>", "a reducer that runs on each map's output"),
    "reducer": _Option("<command|class>", "the reducer; NONE for no reducers, or aggregate"),
    "numReduceTasks": _Option("<number>", "how many reducers and part files (1)"),
    "file": _Option("<path>...", "local files to put in each task's folder"),
    "cmdenv": _Option("<name=value>", "an environment variable for the commands"),
    "inputformat": _Option("<class>", "the InputFormat (TextInputFormat)"),
    "outputformat": _Option("<class>", "the OutputFormat (TextOutputFormat)"),
    "partitioner": _Option("<class>", "the Partitioner (HashPartitioner)"),
    "inputreader": _Option("<class,name=value,...>", "such as StreamXmlRecordReader,begin=<a>,end=</a>"),
    "io": _Option("<protocol>", "text, keyonlytext, rawbytes or typedbytes"),
    "lazyOutput": _Option("", "write no empty part files"),
    "mapdebug": _Option("<script>", "run this when a map attempt fails"),
    "reducedebug": _Option("<script>", "run this when a reduce attempt fails"),
    "background": _Option("", "do not show the job's progress"),
    "verbose": _Option("", "print the job's settings first"),
    "help": _Option("", "print this text; -info does too"),
}
_OPTION_START = re.compile("-+[A-Za-z]")
_SYNONYMS = {"h": "help", "info": "help", "debug": "verbose"}
# Spellings from before the generic options.
_GENERIC_FORMS = {
    "jobconf": "-D",
    "dfs": "-fs",
    "additionalconfspec": "-conf",
    "cacheFile": "-files",
    "cacheArchive": "-archives",
}
_OPTION_ROWS = "".join(f"  {f'-{name} {option.value}':<38}{option.meaning}\n" for name, option in _OPTIONS.items())

USAGE = f"""\
Usage: hadoopy streaming -input PATH -output FOLDER [-mapper COMMAND] [-reducer COMMAND] [OPTION...]
       hadoopy streaming dumptb PATH | loadtb PATH

Runs a job whose steps are programs. Each reads lines on stdin and writes lines on stdout; what stands before a
line's first tab is its key. No shell reads a command: for pipes, write "bash -c 'cat | sort'".

Options, in any order:
{_OPTION_ROWS}
Generic options:{GENERIC_USAGE.partition(":")[2]}
Settings for -D:
  stream.map.output.field.separator=,   cut the mapper's lines at commas, and not at tabs
  stream.num.map.output.key.fields=2    make the first two fields the key
  stream.non.zero.exit.is.failure=false accept any exit status, as grep needs
  mapreduce.task.timeout=60000          end a program that is silent for this many milliseconds

On stderr, a program may write reporter:counter:GROUP,NAME,AMOUNT and reporter:status:TEXT.

Example:
  hadoopy streaming -files map.py,sum.py -input books -output counts -mapper map.py -reducer sum.py
"""

Options = dict[str, list[str]]


def parse(conf: Configuration, args: Sequence[str]) -> Options:
    """Applies the generic options to `conf`, and gives each other option's values."""
    pending, generic = [str(argument) for argument in args], []
    options: Options = {}
    while pending:
        word = with_plain_dash(pending.pop(0))
        name, equals, attached = word.removeprefix("-").removeprefix("-").partition("=")
        name = _SYNONYMS.get(name, name)
        if not word.startswith("-") or name not in _OPTIONS and name not in _GENERIC_FORMS:
            generic.append(word)
            continue
        values = [attached] if equals else _pop_values(name, pending)
        if name in _GENERIC_FORMS:
            generic += [_GENERIC_FORMS[name], values[0]]
        else:
            options.setdefault(name, []).extend(map(_unquoted, values))
    if "help" not in options:
        generic += [word for path in options.get("file", ()) for word in ("-files", _one_file(path))]
        _refuse(parse_generic_options(conf, [*_shipped_already(conf), *generic]))
    return options


def _one_file(path: str) -> str:
    if "," in path and not os.path.exists(path.partition("#")[0]):
        raise FileNotFoundError(f"-file {path}: there is no such file. A list with commas goes after -files")
    return path.replace(",", "%2C")


def _shipped_already(conf: Configuration) -> list[str]:
    """What ToolRunner took from the front of the command line, which the later options must add to."""
    return [f"-{name}={conf.get('tmp' + name)}" for name in ("files", "archives") if conf.get("tmp" + name)]


def _pop_values(name: str, pending: list[str]) -> list[str]:
    shape = _OPTIONS[name].value if name in _OPTIONS else "<value>"
    values: list[str] = []
    while shape and pending and not _is_option(pending[0]) and (not values or shape.endswith("...")):
        values.append(pending.pop(0))
    if values == [""] and name in ("combiner", "reducer"):
        return []  # A script's way to leave the step out.
    if shape and not (values and all(value.strip() for value in values)):
        raise ValueError(f"-{name} needs a value: -{name} {shape}")
    return values


def _is_option(word: str) -> bool:
    return bool(_OPTION_START.match(with_plain_dash(word)))


def _unquoted(value: str) -> str:
    """Hadoop drops one pair of double quotes, which a script that quotes twice relies on."""
    return match[1] if (match := re.fullmatch(r'"([^"]+)"', value)) else value


def _refuse(unknown: list[str]) -> None:
    if not unknown:
        return
    import difflib

    word = unknown[0]
    if not word.startswith("-"):
        raise ValueError(f"Unexpected argument {word!r}. {_cause_of_stray(word)}")
    spellings = {name.lower(): name for name in (*_OPTIONS, "files", "archives", "libjars")}
    guesses = difflib.get_close_matches(word.lstrip("-").lower(), spellings, 1)
    hint = f"Did you mean -{spellings[guesses[0]]}?" if guesses else "A command with options needs quotes: 'wc -l'"
    raise ValueError(f"Unrecognized option: {word}. {hint}")


def _cause_of_stray(word: str) -> str:
    if not word.strip():
        return "A backslash that continues a line must be the last thing on it, with no space after"
    if set(word) & set("\u2018\u2019\u201c\u201d"):
        return "A shell does not take curly quotes for quotes: type straight ones"
    if re.match(r"[\w.]+=", word):
        return "Each name=value needs a -D or a -cmdenv of its own"
    return "A command with spaces needs quotes: -mapper 'python3 map.py'. A list needs commas: -files a.py,b.py"
