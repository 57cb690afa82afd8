"""A command line as the user typed it: its words, the files that it names, and advice for when it fails."""

import os
import re
import shutil
from urllib.parse import unquote_plus

from hadoopy.conf import Configuration

CALLER_FOLDER = "hadoopy.streaming.caller.dir"

_WORD = re.compile(r"""'([^']*)'?|"([^"]*)"?|([^ '"]+)""")
_SHELL_OPERATOR = re.compile(r"\|\|?|&&?|;|\d?>.*|<")
_FILE_NAME = re.compile(r"""[^\s'"`|&;<>()=:,]+""")


def store(conf: Configuration, setting: str, command: str) -> None:
    """In the URL encoding that Hadoop reads, which keeps `${x}` from being taken for a setting."""
    conf.set(setting, re.sub(r"[%+$]", lambda sign: f"%{ord(sign[0]):02X}", command))


def load(conf: Configuration, setting: str) -> str:
    command = unquote_plus(conf.get(setting, ""), errors="surrogateescape")
    if not words_of(command):
        raise ValueError(f"{setting} names no command to run")
    return command


def words_of(command: str) -> list[str]:
    """As Hadoop cuts it: at spaces and at quotes, with no escapes and no empty words."""
    return [word for match in _WORD.finditer(command) if (word := match[match.lastindex or 0])]


def shell_advice(command: str) -> str:
    """What to do about a command that was written for a shell, or else nothing."""
    if definition := re.match(r" *([A-Za-z_]\w*)=", command):
        return f"No shell reads the command, so it cannot set {definition[1]}. Use -cmdenv {definition[1]}=VALUE."
    for match in _WORD.finditer(command):
        if match[3] and _SHELL_OPERATOR.fullmatch(match[3]):
            return (
                f"No shell reads the command, so {match[3]} is handed to the program as an argument. "
                f"For pipes and redirections write bash -c '{command}', or put them in a script."
            )
    return ""


def arguments_for(command: str, conf: Configuration, task_folder: str) -> list[str]:
    """The program and its arguments. A command that is all one file's name stays whole, spaces and all."""
    caller = conf.getRaw(CALLER_FOLDER) or task_folder
    is_one_file = any(os.path.isfile(os.path.join(folder, command)) for folder in (task_folder, caller))
    return _with_caller_files([command] if is_one_file else words_of(command), caller, task_folder)


def _with_caller_files(words: list[str], caller: str, task_folder: str) -> list[str]:
    """Lets `words` find the caller's files that they name, as in Hadoop's local mode. Shipped files come first."""
    program, *arguments = words
    own = os.path.join(caller, program)
    # By its real path, so that an interpreter finds its virtual environment.
    if _is_left_behind(program, caller, task_folder) and (os.access(own, os.X_OK) or not shutil.which(program)):
        program = own
    for name in {name for word in arguments for name in (word, *_FILE_NAME.findall(word))}:
        if not name.startswith("../") and _is_left_behind(name, caller, task_folder):
            _link(os.path.normpath(name), caller, task_folder)
    return [program, *(_from_parent(word, caller) for word in arguments)]


def _from_parent(word: str, caller: str) -> str:
    path = os.path.join(caller, word)
    return path if word.startswith("../") and os.path.isfile(path) else word


def _is_left_behind(name: str, caller: str, task_folder: str) -> bool:
    shipped = not name.startswith("../") and os.path.lexists(os.path.join(task_folder, name))
    return not shipped and not os.path.isabs(name) and os.path.isfile(os.path.join(caller, name))


def _link(name: str, caller: str, task_folder: str) -> None:
    link, top = os.path.join(task_folder, name), name.partition("/")[0]
    # A link at the top is an unpacked archive, which all tasks share.
    if top != ".." and not os.path.islink(os.path.join(task_folder, top)) and not os.path.lexists(link):
        os.makedirs(os.path.dirname(link), exist_ok=True)
        os.symlink(os.path.join(caller, name), link)


def shipping_advice(complaint: str, conf: Configuration, task_folder: str) -> str:
    """Names a file that the program complains of, and that the caller has but did not send."""
    caller = conf.getRaw(CALLER_FOLDER)
    modules = [f"{module}.py" for module in re.findall(r"No module named '(\w+)", complaint)]
    lines = [line for line in complaint.splitlines() if re.search("no such file|not found|open", line, re.IGNORECASE)]
    for name in (*modules, *_FILE_NAME.findall("\n".join(lines))):
        if caller and _is_left_behind(name, caller, task_folder):
            return f"Each task has a folder of its own, and {name} is not in it. Send it along with -files {name}."
    return ""
