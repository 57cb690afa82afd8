"""`hadoopy fs`: Hadoop's file system shell, with its output and exit codes."""

import sys
from collections.abc import Sequence

from hadoopy.cli.fs import changing, copying, listing, reading
from hadoopy.cli.fs.call import Call, UsageError
from hadoopy.conf import Configuration
from hadoopy.conf.secrets import mask_text
from hadoopy.util.options import parse_generic_options, with_plain_dash

_BAD_USAGE = 255
_COMMANDS = dict(sorted((changing.COMMANDS | copying.COMMANDS | listing.COMMANDS | reading.COMMANDS).items()))
_DEPRECATED = {"dus": "du -s", "lsr": "ls -R", "rmr": "-rm -r"}


def main(argv: Sequence[str], conf: Configuration | None = None) -> int:
    """Runs one command. The status is 0, or 1 if it failed for any path, or 255 if it was mistyped."""
    conf = Configuration() if conf is None else conf
    try:
        args = parse_generic_options(conf, argv)
    except ValueError as error:
        return _refuse(f"hadoopy fs: {error}")
    if not args:
        return _refuse(_help([]))
    word = with_plain_dash(args[0])
    if word in ("-help", "--help", "-h", "-usage"):
        return _print_help([name.lstrip("-") for name in args[1:]])
    name = word.removeprefix("-")
    real_name, *implied = _DEPRECATED[name].lstrip("-").split() if name in _DEPRECATED else [name]
    if real_name not in _COMMANDS:
        return _refuse(f"{word}: Unknown command\nThe commands are -{', -'.join(_COMMANDS)}; -help says more.")
    if name == word:
        return _refuse(f"{word}: Unknown command\nDid you mean -{word}?  This command begins with a dash.")
    if implied:
        print(f"{name}: DEPRECATED: Please use '{_DEPRECATED[name]}' instead.", file=sys.stderr)
    return _run(Call(name, conf), real_name, implied + args[1:])


def _run(call: Call, name: str, args: list[str]) -> int:
    command = _COMMANDS[name]
    try:
        with call.reporting():
            command.run(call, *call.parse(command, args))
    except UsageError as error:
        return _refuse(f"-{call.name}: {error}\nUsage: hadoopy fs [generic options] -{name} {command.usage}")
    return call.status


def _refuse(message: str) -> int:
    print(mask_text(message), file=sys.stderr)
    return _BAD_USAGE


def _print_help(names: list[str]) -> int:
    if unknown := [name for name in names if name not in _COMMANDS]:
        return _refuse(f"-{unknown[0]}: Unknown command")
    print(_help(names))
    return 0


def _help(names: list[str]) -> str:
    rows = [f"  -{name} {_COMMANDS[name].usage}\n      {_COMMANDS[name].summary}" for name in names or _COMMANDS]
    return "\n".join(["Usage: hadoopy fs [-conf FILE] [-D NAME=VALUE] [-fs URI] COMMAND", *rows])
