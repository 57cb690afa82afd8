"""Copying and removing whole trees, between any two file systems."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

from hadoopy.fs import disk
from hadoopy.fs.errors import PathIsDirectoryException, not_found
from hadoopy.fs.filesystem import FileSystem
from hadoopy.fs.path import AnyPath, Path
from hadoopy.fs.status import FileStatus

_CHUNK = 1 << 20


def pour(source: BinaryIO, target: BinaryIO) -> None:
    while chunk := source.read(_CHUNK):
        target.write(chunk)


def real_path(fs: FileSystem, path: AnyPath) -> Path:
    """One name for a file, however many links or file systems lead to it."""
    name = fs.local_path(path)
    return fs.makeQualified(path) if name is None else Path.of("file", "", os.path.realpath(name))


def _copy_tree(source_fs: FileSystem, top: FileStatus, target_fs: FileSystem, target: Path, overwrite: bool) -> None:
    for status in source_fs.walk(top):
        below = status.getPath().path[len(top.getPath().path) :]
        destination = Path(target, f"./{below}")
        if real_path(source_fs, top.getPath()).contains(real_path(target_fs, destination)):
            raise OSError(f"Cannot copy {top.getPath()} to itself or to its subdirectory {destination}")
        if status.isDirectory():
            target_fs.mkdirs(destination)
            continue
        with source_fs.open_binary(status.getPath()) as file, target_fs.create_binary(destination, overwrite) as copy:
            pour(file, copy)


def copy_paths(
    source_fs: FileSystem,
    sources: AnyPath | FileStatus | Sequence[AnyPath | FileStatus],
    target_fs: FileSystem,
    dst: AnyPath,
    delete_source: bool = False,
    overwrite: bool = True,
) -> None:
    """Copies one path or status, or a list of them, to `dst`, or into it if it is a folder."""
    sources = [sources] if isinstance(sources, str | os.PathLike | FileStatus) else sources
    into_folder = target_fs.isDirectory(dst)
    if len(sources) > 1 and not into_folder:
        raise NotADirectoryError(f"Cannot copy several files to {dst}: it is not an existing directory")
    for source in sources:
        status = source if isinstance(source, FileStatus) else source_fs.getFileStatus(source)
        target = Path(dst).child(status.getPath().getName()) if into_folder else Path(dst)
        if not overwrite and target_fs.isDirectory(target):
            raise PathIsDirectoryException(f"Target {target} is a directory")
        _copy_tree(source_fs, status, target_fs, target, overwrite)
        if delete_source:
            source_fs.delete(status.getPath(), True)


class FileUtil:
    """Helpers for whole files and trees. Where Java takes a `File`, pass a `str` or any `os.PathLike`."""

    @staticmethod
    def copy(*args: Any) -> bool:
        """`(srcFS, src, dstFS, dst, deleteSource, [overwrite,] conf)`; a local file may replace either pair."""
        *rest, conf = args
        if not isinstance(rest[0], FileSystem):
            rest.insert(0, FileSystem.getLocal(conf))
        if not isinstance(rest[2], FileSystem):
            rest.insert(2, FileSystem.getLocal(conf))
        copy_paths(*rest)
        return True

    @staticmethod
    def copyMerge(
        srcFS: FileSystem,
        srcDir: AnyPath,
        dstFS: FileSystem,
        dstFile: AnyPath,
        deleteSource: bool,
        conf: object,
        addString: str | None = None,
    ) -> bool:
        """Joins a folder's files, in order of name, into one new file, with `addString` after each."""
        if not srcFS.getFileStatus(srcDir).isDirectory():
            return False
        if deleteSource and real_path(srcFS, srcDir).contains(real_path(dstFS, dstFile)):
            raise OSError(f"Cannot merge into {dstFile}: it lies in {srcDir}, which is to be deleted")
        files = [status.getPath() for status in srcFS.listStatus(srcDir) if status.isFile()]
        target = Path(dstFile).child(Path(srcDir).getName()) if dstFS.isDirectory(dstFile) else dstFile
        with dstFS.create_binary(target) as merged:
            for path in files:
                with srcFS.open_binary(path) as file:
                    pour(file, merged)
                merged.write((addString or "").encode())
        return srcFS.delete(srcDir, True) if deleteSource else True

    @staticmethod
    def fullyDelete(fs_or_folder: FileSystem | AnyPath, path: AnyPath = "") -> bool:
        """`(folder)` removes a local tree without following links; `(fs, path)` removes one on any file system."""
        if isinstance(fs_or_folder, FileSystem):
            return fs_or_folder.delete(path, True)
        return disk.remove_tree(os.fspath(fs_or_folder))

    @staticmethod
    def fullyDeleteContents(folder: AnyPath) -> bool:
        """Empties a local folder."""
        if not os.path.isdir(folder):
            raise not_found(folder)
        for name in os.listdir(folder):
            disk.remove_tree(os.path.join(folder, name))
        return True

    @staticmethod
    def stat2Paths(stats: Iterable[FileStatus] | None, path: AnyPath | None = None) -> list[Path] | None:
        """The paths of some statuses. For None it gives None, or `[path]` when that is given."""
        if stats is None:
            return None if path is None else [Path(path)]
        return [status.getPath() for status in stats]
