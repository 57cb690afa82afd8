"""`hadoopy jar`: runs a Python program, or Java source, in the place of a jar."""

import importlib
import sys

from hadoopy.util.options import GENERIC_USAGE
from hadoopy.util.program import run_program
from hadoopy.util.program_files import stock_command

_USAGE = f"""\
Usage: hadoopy jar [--encoding NAME] PROGRAM [MainClass] [ARGS...]

PROGRAM is a Python file, or a folder or zip of them. A missing x.jar means the x.py beside it.
It may also be a .java file or a folder of them, in UTF-8 or the given encoding, which is ported and then run.
MainClass is a class with main(args), or a Tool. Without one, the program runs as it does under python,
and a main(args) or Tool that it defines but does not start is started for it.
hadoop-streaming*.jar and hadoop-*examples*.jar mean `hadoopy streaming` and `hadoopy examples`.

A program that uses ToolRunner or GenericOptionsParser takes these too.
{GENERIC_USAGE}"""


def main(argv: list[str]) -> int:
    if not argv or argv[0] in ("-h", "-help", "--help"):
        print(_USAGE, end="", file=sys.stdout if argv else sys.stderr)
        return 0 if argv else 2
    has_encoding = argv[0] == "--encoding" and len(argv) > 2
    path, *args = argv[2 * has_encoding :]
    if command := stock_command(path):
        return importlib.import_module(f"hadoopy.{command}").main(args)
    return run_program(path, args, argv[1] if has_encoding else "utf-8")
