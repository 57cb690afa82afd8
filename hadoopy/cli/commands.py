"""The table of subcommands. Each is a module with `main(argv) -> int`, imported only when it is asked for."""

import gc
import importlib
import os
import sys
from collections.abc import Sequence

import hadoopy

_COMMANDS = {
    "jar": ("hadoopy.cli.jar", "run a Python or Java program: jar PROGRAM [MainClass] ARGS..."),
    "port": ("hadoopy.cli.port", "turn Java source into Python: port SOURCE... -o DIR"),
    "streaming": ("hadoopy.streaming", "run a job whose mapper and reducer are any executables"),
    "pipes": ("hadoopy.pipes", "run a C++ job written for Hadoop Pipes"),
    "examples": ("hadoopy.examples", "run one of the example programs, or list them"),
    "fs": ("hadoopy.cli.fs", "list, read, copy and remove files"),
    "dfs": ("hadoopy.cli.fs", "the same as fs"),
    "explain": ("hadoopy.explain", "show a job's records at every stage, on a small sample"),
    "job": ("hadoopy.views.jobs", "list jobs, show their status, counters and logs, or kill one"),
    "history": ("hadoopy.views.server", "serve pages about running and finished jobs"),
    "home": ("hadoopy.cli.home", "make a folder that stands in for HADOOP_HOME"),
}
# Hadoop's commands that have no twin here, with what to do instead.
_INSTEAD = {
    "namenode datanode secondarynamenode dfsadmin fsck --daemon": "There are no servers: leave this step out.",
    "classpath com.sun.tools.javac.Main": "Programs need no compiling: `hadoopy jar WordCount.java` runs the source.",
    "application logs": "`hadoopy job` lists jobs, shows their logs and kills them.",
    "historyserver": "`hadoopy history` serves the jobs' pages.",
    "distcp": "`hadoopy fs -cp` copies between any file systems.",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command line, by default this process's, and returns the exit status."""
    try:
        if argv is None and sys.argv[1:2] in (["streaming"], ["pipes"], ["examples"]):
            _load_the_engine()
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt as interrupt:
        # As the interpreter would: it tells the jobs that are still running to stop.
        sys.last_value = interrupt
        return 130
    except BrokenPipeError:
        # The reader has seen enough, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except SystemExit:
        raise
    except BaseException as error:  # Java's Errors are no Exceptions
        from hadoopy.cli.failures import describe

        print(describe(error), file=sys.stderr)
        return 1
    return status


def _load_the_engine() -> None:
    """Its objects live as long as the process, so the garbage collector need never look at them, even at the exit.

    Not for `jar`: they may come to hold the program's objects, such as an open file, which the exit has to close.
    """
    gc.disable()
    for package in ("input", "output"):
        importlib.import_module(f"hadoopy.mapreduce.lib.{package}")
    gc.freeze()
    gc.enable()


def _dispatch(args: list[str]) -> int:
    match args:
        case ["--config", folder, *rest]:
            if not os.path.isdir(folder):
                raise NotADirectoryError(f"--config {folder}: there is no such folder")
            os.environ["HADOOP_CONF_DIR"] = os.path.abspath(folder)
            return _dispatch(rest)
        case [name, *rest] if name in _COMMANDS:
            if class_path := os.environ.get("HADOOP_CLASSPATH"):
                from hadoopy.util.program_path import add_class_path

                add_class_path(class_path)
            return importlib.import_module(_COMMANDS[name][0]).main(rest)
        case ["version" | "-version" | "--version", *_]:
            print(f"hadoopy {hadoopy.__version__}\nPython {sys.version.split()[0]}, from {hadoopy.__path__[0]}")
            return 0
        case ["help", name] if name in _COMMANDS:
            return _dispatch([name, "--help"])
        case ["help" | "-h" | "-help" | "--help", *_]:
            print(_usage())
            return 0
    print(_unknown_command(args[0]) if args else _usage(), file=sys.stderr)
    return 2


def _usage() -> str:
    summaries = {name: summary for name, (_, summary) in _COMMANDS.items()} | {"version": "print the version"}
    rows = "".join(f"  {name:<11}{summary}\n" for name, summary in summaries.items())
    return (
        f"Usage: hadoopy [--config FOLDER] COMMAND [ARGS...]\n\nCommands:\n{rows}\n"
        "`hadoopy COMMAND --help` says more. --config names a folder of site files, as HADOOP_CONF_DIR does."
    )


def _unknown_command(name: str) -> str:
    import difflib

    from hadoopy.conf.secrets import mask_text

    if name.endswith((".py", ".jar", ".java")):
        guesses = [f"jar {name}"]
    elif name.rpartition(".")[2][:1].isupper():
        guesses = [f"jar {name}.java" if os.path.isfile(f"{name}.java") else f"jar PROGRAM.py {name}"]
    else:
        guesses = difflib.get_close_matches(name, _COMMANDS, 1)
    hint = f"Did you mean `hadoopy {guesses[0]}`?" if guesses else "`hadoopy --help` lists the commands."
    hint = next((advice for names, advice in _INSTEAD.items() if name in names.split()), hint)
    return mask_text(f"hadoopy: {name} is not a command. {hint}")
