"""Tells a class's name from a command, and finds the class."""

import os
import re
import shutil

from hadoopy.core import cache
from hadoopy.fs import URI, Path
from hadoopy.java.classes import HADOOP_PREFIX, ClassNotFoundException, load_class
from hadoopy.mapred import JobConf
from hadoopy.util.options import add_to_import_path

# Finding a class imports its module. The capital keeps that from happening to a script such as `mapper.py`.
_CLASS_NAME = re.compile(r"(?:[^\W\d]\w*[.$])*[A-Z]\w*")
_PARTS = {"map": "mapper", "reduce": "reducer", "writer": "outputformat"}
_SHORT_NAME_PACKAGES = ("streaming", "mapred", "mapred.lib")


def names_a_class(job: JobConf, name: str) -> bool:
    if not _CLASS_NAME.fullmatch(name) or name in _shipped(job) or os.path.isfile(name) or shutil.which(name):
        return False
    if "." not in name:
        return _by_short_name(name) is not None or _is_loadable(name)
    return len(name.rpartition(".")[2]) > 1 and not name.endswith(".Rscript")


def find_class(job: JobConf, option: str, name: str, base: type) -> type:
    """The class that `-option` names: in full, or by its short name if it is a stock class of the old API."""
    _offer_module(job, name.partition(".")[0])
    try:
        found = _by_short_name(name) or job.getClassByName(name)
    except ClassNotFoundException as error:
        raise ValueError(f"-{option}: {error}") from None
    if not issubclass(found, base):
        raise ValueError(f"-{option} {name}: that class cannot be the job's {_PARTS.get(option, option)}")
    return found


def _is_loadable(name: str) -> bool:
    try:
        return bool(load_class(name))
    except ClassNotFoundException:
        return False


def _by_short_name(name: str) -> type | None:
    candidates = () if "." in name else (f"{HADOOP_PREFIX}{package}.{name}" for package in _SHORT_NAME_PACKAGES)
    return next(map(load_class, filter(_is_loadable, candidates)), None)


def _shipped(job: JobConf) -> dict[str, Path]:
    """The cached files, by the names that tasks see."""
    entries = [entry for setting in ("tmpfiles", cache.FILES) for entry in cache.entries(job, setting) or ()]
    paths = [(URI(entry).getFragment(), Path(URI(entry.partition("#")[0]))) for entry in entries]
    return {alias or path.getName(): path for alias, path in paths}


def _offer_module(job: JobConf, module: str) -> None:
    """Treats `module.py` like a `-libjars` entry, if it was shipped or lies in the caller's folder."""
    name = f"{module}.py"
    path = _shipped(job).get(name) or Path("file", "", os.path.abspath(name))
    if path.scheme == "file" and os.path.isfile(path.path):
        add_to_import_path(path.path)
        if path.toUri() not in (cache.entries(job, "tmpjars") or ()):
            cache.add(job, "tmpjars", path)
