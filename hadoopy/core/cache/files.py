"""The distributed cache: the settings that list it, and the private copy of it that a job's tasks use."""

import os
from collections.abc import Iterable

import attrs

from hadoopy.conf import Configuration
from hadoopy.fs import URI, Path
from hadoopy.fs.path import AnyPath
from hadoopy.util.options import add_to_import_path

FILES = "mapreduce.job.cache.files"
ARCHIVES = "mapreduce.job.cache.archives"
CLASSPATH_FILES = "mapreduce.job.classpath.files"
CLASSPATH_ARCHIVES = "mapreduce.job.classpath.archives"
LOCAL_FILES = "mapreduce.job.cache.local.files"
LOCAL_ARCHIVES = "mapreduce.job.cache.local.archives"
# The folder of links that gives each entry its short name.
LINKS = "hadoopy.cache.dir"
_IMPORT_PATH = "hadoopy.cache.import.path"


@attrs.frozen(repr=False)
class Entry:
    source: Path
    name: str
    aliased: bool
    is_archive: bool
    importable: bool

    def moved_to(self, source: Path) -> "Entry":
        return attrs.evolve(self, source=source)


def entries(conf: Configuration, setting: str) -> list[str] | None:
    listed = (conf.get(setting) or "").split(",")
    return [URI(entry) for entry in listed if entry] or None


def paths(conf: Configuration, setting: str) -> list[Path] | None:
    return [Path(URI(entry)) for entry in entries(conf, setting) or ()] or None


def replace(conf: Configuration, setting: str, locations: Iterable[AnyPath]) -> None:
    conf.set(setting, ",".join(map(_listed_form, locations)))


def add(conf: Configuration, setting: str, location: AnyPath) -> None:
    replace(conf, setting, [*(entries(conf, setting) or ()), location])


def add_to_class_path(conf: Configuration, location: AnyPath, archive: bool) -> None:
    path = Path(location)
    qualified = path.getFileSystem(conf).makeQualified(path)
    add(conf, CLASSPATH_ARCHIVES if archive else CLASSPATH_FILES, qualified)
    add(conf, ARCHIVES if archive else FILES, qualified)


def _listed_form(location: AnyPath) -> str:
    text = location if isinstance(location, str) else Path(location).toUri()
    return text.replace(",", "%2C")


def adopt_options(conf: Configuration) -> None:
    """Moves what `-files`, `-archives` and `-libjars` named into the cache's own settings."""
    for option, setting in (("tmpfiles", FILES), ("tmparchives", ARCHIVES), ("tmpjars", FILES)):
        for entry in entries(conf, option) or ():
            local = entry if URI(entry).getScheme() else "file:" + os.path.abspath(entry)
            if local not in (entries(conf, setting) or ()):
                add(conf, setting, local)
            if option == "tmpjars":
                add(conf, CLASSPATH_FILES, local.partition("#")[0])


def resolve(conf: Configuration) -> list[Entry]:
    """The cache's entries, files first. Raises when one is missing, or when two ask for one name."""
    importable = {
        _source(conf, entry) for key in (CLASSPATH_FILES, CLASSPATH_ARCHIVES) for entry in entries(conf, key) or ()
    }
    found: list[Entry] = []
    for setting in (FILES, ARCHIVES):
        for text in entries(conf, setting) or ():
            source, alias = _source(conf, text), URI(text).getFragment()
            entry = Entry(source, alias or source.getName(), bool(alias), setting == ARCHIVES, source in importable)
            _check(entry, found)
            found.append(entry)
    return found


def _source(conf: Configuration, entry: str) -> Path:
    location = entry.partition("#")[0]
    # People type plain names as well as URIs, and a plain name may hold a per cent sign.
    for path in (Path(URI(location)), Path(location.replace("%2C", ","))):
        file_system = path.getFileSystem(conf)
        if file_system.exists(path):
            return file_system.makeQualified(path)
    raise FileNotFoundError(f"The cached file {location} does not exist")


def _check(entry: Entry, earlier: list[Entry]) -> None:
    if "/" in entry.name or entry.name in ("", ".", ".."):
        raise ValueError(f"The cached file {entry.source} cannot go by {entry.name!r}; put a plain name after its #")
    for other in earlier:
        if other.name == entry.name and other.source != entry.source and (other.aliased or entry.aliased):
            raise ValueError(
                f"The cached files {other.source} and {entry.source} both go by {entry.name!r}; "
                "give one of them another name after a #"
            )


def localize(conf: Configuration, cached: list[Entry], folder: str) -> None:
    """Copies `cached` into `folder`, unpacks the archives, and tells `conf` where it all is."""
    for setting in (LINKS, LOCAL_FILES, LOCAL_ARCHIVES, _IMPORT_PATH):
        conf.unset(setting)
    if not cached:
        return
    links = os.path.join(folder, "links")
    os.makedirs(links)
    for number, entry in enumerate(cached):
        copy = _fetch(conf, entry, os.path.join(folder, str(number)))
        # With no scheme, as on a cluster: programs hand the path's text straight to `open`.
        add(conf, LOCAL_ARCHIVES if entry.is_archive else LOCAL_FILES, Path(copy))
        if not os.path.lexists(link := os.path.join(links, entry.name)):
            os.symlink(copy, link)
        if entry.importable:
            add(conf, _IMPORT_PATH, Path(copy))
    conf.set(LINKS, links)


def extend_import_path(conf: Configuration) -> None:
    """In a task, makes the cache's libraries importable."""
    for library in paths(conf, _IMPORT_PATH) or ():
        add_to_import_path(library.path)


def _fetch(conf: Configuration, entry: Entry, folder: str) -> str:
    copy = os.path.join(folder, entry.source.getName())
    os.makedirs(folder)
    entry.source.getFileSystem(conf).copyToLocalFile(entry.source, Path("file:" + copy))
    if entry.is_archive and os.path.isfile(copy):
        from hadoopy.core.cache.archives import unpack

        unpack(copy, entry.source)
    if os.path.isfile(copy):
        # As on a cluster, a shipped script runs without its owner having made it executable.
        os.chmod(copy, 0o500)
    return copy
