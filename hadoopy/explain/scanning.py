"""`os.scandir` in terms of `os.listdir` and `os.stat`, so that `glob` and `os.walk` see the overlay as those do."""

import os
from collections.abc import Iterator
from typing import Self


class Entry:
    """Stands for an `os.DirEntry`."""

    def __init__(self, folder: str, name: str) -> None:
        self.name, self.path = name, os.path.join(folder, name)

    def __fspath__(self) -> str:
        return self.path

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self.path, follow_symlinks=follow_symlinks)

    def inode(self) -> int:
        return os.lstat(self.path).st_ino

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isdir(self.path) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isfile(self.path) and (follow_symlinks or not self.is_symlink())

    def is_symlink(self) -> bool:
        return os.path.islink(self.path)

    def is_junction(self) -> bool:
        return False


class Scan(Iterator[Entry]):
    """Stands for what `os.scandir` returns."""

    def __init__(self, folder: str) -> None:
        self._folder, self._names = folder, iter(os.listdir(folder))

    def __next__(self) -> Entry:
        return Entry(self._folder, next(self._names))

    def close(self) -> None:
        self._names = iter(())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
