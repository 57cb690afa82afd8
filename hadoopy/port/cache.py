"""Keeps what Java sources were ported to, so that running them again does not load the translator."""

import hashlib
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import attrs

import hadoopy
from hadoopy.port.files import files_below, resources, sources_in

_MANIFEST = "manifest.json"


@attrs.frozen
class Cached:
    folder: str  # to import from
    files: dict[str, str]  # of each top-level class, those that were asked for first
    mains: list[str]
    watched: list[str]  # folders in which a new or changed source could change the port
    copied: list[str]
    notes: list[str]


def ported(source: str, main: str | None = None, encoding: str = "utf-8") -> Cached:
    """Ports a Java file or a folder of them, unless that is done already. Raises PortError."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "hadoopy", "ported")
    home = cache / _digest([os.path.abspath(source), str(main), encoding])
    try:
        cached = Cached(**json.loads((home / _MANIFEST).read_bytes()))
        is_fresh = cached.folder == str(home / _state(source, cached.watched, cached.copied)) and os.path.isdir(
            cached.folder
        )
    except (OSError, ValueError, TypeError):
        is_fresh = False
    if not is_fresh:
        cached = _port(source, main, encoding, home)
    sys.stderr.writelines(f"{note}\n" for note in cached.notes)
    return cached


def _port(source: str, main: str | None, encoding: str, home: Path) -> Cached:
    from hadoopy.port.translation import port

    result = port([source], main, encoding)
    copies = resources({module.java_file: module.source_root for module in result.modules})
    watched = sorted({os.path.dirname(file) for file in result.files_read})
    folder = home / _state(source, watched, list(copies.values()))
    files = {name: module.path for module in result.modules for name in module.classes}
    mains = [module.main_class for module in result.modules if module.main_class]
    cached = Cached(str(folder), files, mains, watched, list(copies.values()), result.notes)
    home.mkdir(parents=True, exist_ok=True)
    # Each state of the sources has a folder of its own, which appears whole: a job may still be using an earlier one.
    with tempfile.TemporaryDirectory(dir=home) as scratch:
        staged = Path(scratch, "modules")
        staged.mkdir()
        for name in [*(module.path for module in result.modules), *copies]:
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
        for module in result.modules:
            (staged / module.path).write_text(_traced(module.text, module.java_file, module.java_lines), "utf-8")
        for name, file in copies.items():
            shutil.copyfile(file, staged / name)
        try:
            staged.rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another process has just ported the same sources
                raise
        Path(scratch, _MANIFEST).write_text(json.dumps(attrs.asdict(cached)))
        Path(scratch, _MANIFEST).replace(home / _MANIFEST)
    return cached


def _traced(python: str, java_file: str, java_lines: list[int]) -> str:
    """A module that needs nothing beside it to name Java's lines, so that it does so on a cluster too."""
    quoted = python.replace("\\", "\\\\").replace("'''", r"\'\'\'")
    return (
        f"{python.partition(chr(10))[0]}\nfrom hadoopy.java.runtime.tracing import run_as_java\n\n"
        f"run_as_java(globals(), {java_file!a}, {java_lines}, '''{quoted}''')\n"
    )


def _state(source: str, watched: list[str], copied: list[str]) -> str:
    """Changes with the sources, and with hadoopy itself."""
    files = {*files_below(source, (".java",)), *(file for folder in watched for file in sources_in(folder)), *copied}
    ours = (
        file
        for room in ("port", "java")
        for file in files_below(os.path.join(hadoopy.__path__[0], room), (".py", ".tsv"))
    )
    contents = (f"{os.path.abspath(file)} {hashlib.sha256(Path(file).read_bytes()).hexdigest()}" for file in files)
    return _digest([hadoopy.__version__, *(str(os.stat(file).st_mtime_ns) for file in ours), *sorted(contents)])


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256(os.fsencode("\0".join(texts))).hexdigest()[:20]
