"""DistributedCache: the cache's settings, reached through a Configuration."""

from collections.abc import Iterable

from hadoopy.conf import Configuration
from hadoopy.core import cache
from hadoopy.fs import FileSystem, Path
from hadoopy.fs.path import AnyPath


class DistributedCache:
    """Gives every task a copy of some files. `Job` and the contexts have the same methods without `conf`."""

    CACHE_FILES = cache.FILES
    CACHE_ARCHIVES = cache.ARCHIVES
    CACHE_LOCALFILES = cache.LOCAL_FILES
    CACHE_LOCALARCHIVES = cache.LOCAL_ARCHIVES

    @staticmethod
    def addCacheFile(uri: AnyPath, conf: Configuration) -> None:
        """Gives every task a copy of a file, by its own name or by the one after `#`."""
        cache.add(conf, cache.FILES, uri)

    @staticmethod
    def addCacheArchive(uri: AnyPath, conf: Configuration) -> None:
        """Gives every task a zip or tar file, unpacked."""
        cache.add(conf, cache.ARCHIVES, uri)

    @staticmethod
    def setCacheFiles(files: Iterable[AnyPath], conf: Configuration) -> None:
        cache.replace(conf, cache.FILES, files)

    @staticmethod
    def setCacheArchives(archives: Iterable[AnyPath], conf: Configuration) -> None:
        cache.replace(conf, cache.ARCHIVES, archives)

    @staticmethod
    def getCacheFiles(conf: Configuration) -> list[str] | None:
        """The cached files' URIs, or None when there are none."""
        return cache.entries(conf, cache.FILES)

    @staticmethod
    def getCacheArchives(conf: Configuration) -> list[str] | None:
        return cache.entries(conf, cache.ARCHIVES)

    @staticmethod
    def getLocalCacheFiles(conf: Configuration) -> list[Path] | None:
        """In a task, where its copies of the cached files are."""
        return cache.paths(conf, cache.LOCAL_FILES)

    @staticmethod
    def getLocalCacheArchives(conf: Configuration) -> list[Path] | None:
        """In a task, the folders that the cached archives were unpacked into."""
        return cache.paths(conf, cache.LOCAL_ARCHIVES)

    @staticmethod
    def setLocalFiles(conf: Configuration, files: str) -> None:
        """Sets what `getLocalCacheFiles` returns, for testing a mapper outside a job. Commas part the names."""
        conf.set(cache.LOCAL_FILES, files)

    @staticmethod
    def setLocalArchives(conf: Configuration, folders: str) -> None:
        """Sets what `getLocalCacheArchives` returns, for testing a mapper outside a job."""
        conf.set(cache.LOCAL_ARCHIVES, folders)

    @staticmethod
    def addFileToClassPath(file: AnyPath, conf: Configuration, fs: FileSystem | None = None) -> None:
        """Lets tasks import from a Python file, a folder, a zip or a wheel."""
        cache.add_to_class_path(conf, fs.makeQualified(Path(file)) if fs else file, archive=False)

    @staticmethod
    def addArchiveToClassPath(archive: AnyPath, conf: Configuration, fs: FileSystem | None = None) -> None:
        """Lets tasks import from an archive, unpacked."""
        cache.add_to_class_path(conf, fs.makeQualified(Path(archive)) if fs else archive, archive=True)

    @staticmethod
    def getFileClassPaths(conf: Configuration) -> list[Path] | None:
        return cache.paths(conf, cache.CLASSPATH_FILES)

    @staticmethod
    def getArchiveClassPaths(conf: Configuration) -> list[Path] | None:
        return cache.paths(conf, cache.CLASSPATH_ARCHIVES)

    @staticmethod
    def createSymlink(conf: Configuration) -> None:
        """Does nothing, as in Hadoop: cached files always get their short names."""

    @staticmethod
    def getSymlink(conf: Configuration) -> bool:
        """Always True."""
        return True
