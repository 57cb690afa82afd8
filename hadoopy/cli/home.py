"""`hadoopy home`: a folder laid out like a Hadoop installation, for scripts and Makefiles that expect one."""

import hashlib
import os
import shlex
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path

from hadoopy import __version__
from hadoopy.conf.usage import MaskingParser
from hadoopy.fs.schemes import STAND_IN_VARIABLE
from hadoopy.pipes.toolchain import HEADERS, SOURCES, BuildError, build_libraries

HADOOP_VERSION = "3.5.0"

_JARS = (
    f"share/hadoop/tools/lib/hadoop-streaming-{HADOOP_VERSION}.jar",
    f"share/hadoop/mapreduce/hadoop-mapreduce-examples-{HADOOP_VERSION}.jar",
    f"hadoop-examples-{HADOOP_VERSION}.jar",
)
# Each name leads to the one build for this machine, so a Makefile may keep the name that its book printed.
_PLATFORMS = (
    *(f"Linux-{machine}" for machine in ("amd64-64", "x86_64-64", "i386-32", "aarch64-64", "arm64-64")),
    *(f"Mac_OS_X-{machine}" for machine in ("x86_64-64", "i386-32", "aarch64-64", "arm64-64")),
)

_LAUNCHER = """\
#!/bin/sh
# Made by `hadoopy home`.
bin={bin}
[ -n "${{{variable}+set}}" ] || {variable}={stand_in}
case ":$PATH:" in *":$bin:"*) ;; *) PATH="$bin:$PATH" ;; esac
# Some clients parse the log through a terminal, so it must be Hadoop's plain one.
export {variable} PATH TERM=dumb
# Clients choose their options by the first number that they see.
[ "$1" != version ] || echo "Hadoop {hadoop_version}"
exec {python} -P -c 'import sys; from hadoopy.cli import main; sys.exit(main())' "$@"
"""


def main(argv: Sequence[str]) -> int:
    """Prints the folder's path, after making whatever it lacks."""
    MaskingParser(
        prog="hadoopy home",
        description="Print a folder laid out like a Hadoop installation, with bin/hadoop, the jars' names and the "
        "Pipes headers and libraries. It is made on first use.",
        epilog='Example: export HADOOP_HOME="$(hadoopy home)"',
    ).parse_args(argv)
    stand_in = _user_folder("XDG_DATA_HOME", ".local/share") / "hdfs"
    home = _user_folder("XDG_CACHE_HOME", ".cache") / f"home-{__version__}-{_fingerprint(stand_in)}"
    _make_once(home, lambda draft: _lay_out(draft, home, stand_in))
    try:
        _make_once(home / "lib" / "native", build_libraries)
    except BuildError as error:
        print(f"hadoopy home: the Pipes libraries were not built: {error}", file=sys.stderr)
        print("Everything else works. For Pipes, install a C++ compiler and run this again.", file=sys.stderr)
    print(home)
    return 0


def _user_folder(variable: str, default: str) -> Path:
    chosen = os.environ.get(variable, "")
    return (Path(chosen) if os.path.isabs(chosen) else Path.home() / default) / "hadoopy"


def _fingerprint(stand_in: Path) -> str:
    """Changes with anything that goes into the folder."""
    digest = hashlib.sha256(os.fsencode(f"{sys.executable}\0{stand_in}"))
    for source in (Path(__file__), *sorted(SOURCES.rglob("*.[ch][ch]"))):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:12]


def _make_once(folder: Path, fill: Callable[[Path], None]) -> None:
    """The folder appears whole or not at all, however many commands race to make it."""
    if folder.is_dir():
        return
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=folder.parent) as scratch:
        draft = Path(scratch, folder.name)
        draft.mkdir()
        fill(draft)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():
                raise


def _lay_out(draft: Path, home: Path, stand_in: Path) -> None:
    launcher = _LAUNCHER.format(
        bin=shlex.quote(str(home / "bin")),
        variable=STAND_IN_VARIABLE,
        stand_in=shlex.quote(str(stand_in)),
        python=shlex.quote(sys.executable),
        hadoop_version=HADOOP_VERSION,
    )
    for name in ("hadoop", "mapred", "hdfs", "yarn"):
        script = _place(draft, f"bin/{name}")
        script.write_bytes(os.fsencode(launcher))
        script.chmod(0o755)
    for jar in _JARS:
        with zipfile.ZipFile(_place(draft, jar), "w") as archive:
            archive.writestr("README.txt", "`hadoopy jar` goes by this file's name. There is no code in it.\n")
    _place(draft, "contrib/streaming").symlink_to("../share/hadoop/tools/lib")
    shutil.copytree(HEADERS, draft / "include", copy_function=shutil.copyfile)
    for platform in _PLATFORMS:
        _place(draft, f"c++/{platform}/include").symlink_to("../../include")
        _place(draft, f"c++/{platform}/lib").symlink_to("../../lib/native")


def _place(root: Path, name: str) -> Path:
    path = root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
