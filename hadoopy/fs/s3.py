"""S3 as a file system. A folder is a key prefix, or an empty object whose key ends in a slash."""

import contextlib
from datetime import datetime
from typing import BinaryIO, cast

from hadoopy.conf import Configuration
from hadoopy.fs.errors import FileAlreadyExistsException, already_exists, not_empty, not_found, parent_is_file
from hadoopy.fs.filesystem import FileSystem
from hadoopy.fs.path import Path
from hadoopy.fs.remote import open_ranges
from hadoopy.fs.s3_bucket import Bucket
from hadoopy.fs.s3_uploads import ObjectWriter, Upload, in_parallel
from hadoopy.fs.status import FileStatus
from hadoopy.fs.store import user_name


def key_of(path: Path) -> str:
    return path.path[1:]


def prefix_of(folder: Path) -> str:
    return f"{folder.path.rstrip('/')}/"[1:]


class S3AFileSystem(FileSystem):
    """`s3a://bucket/` or `s3://bucket/`. A rename copies, and objects have no permissions or settable times."""

    def __init__(self, root: Path, conf: Configuration) -> None:
        super().__init__(root, conf)
        self.bucket = Bucket(root, conf)

    def _block_size(self) -> int:
        return self.bucket.size_setting("block.size", 32 << 20)

    def _describe(self, path: Path, size: int | None = None, modified: datetime | None = None) -> FileStatus:
        is_folder, user = size is None, user_name()
        milliseconds = int(modified.timestamp() * 1000) if modified else 0
        block_size = 0 if is_folder else self._block_size()
        return FileStatus(
            size or 0, is_folder, int(not is_folder), block_size, milliseconds, path, owner=user, group=user
        )

    def _file_status(self, path: Path) -> FileStatus | None:
        if path.isRoot():
            return None
        with contextlib.suppress(FileNotFoundError):
            facts = self.bucket.call("head_object", Key=key_of(path))
            return self._describe(path, facts["ContentLength"], facts["LastModified"])
        return None

    def _first_keys(self, folder: Path) -> list[str]:
        for page in self.bucket.pages(prefix_of(folder), MaxKeys=2):
            if page.get("Contents"):
                return [item["Key"] for item in page["Contents"]]
        return []

    def _status(self, path: Path) -> FileStatus | None:
        # Some tools mark a folder by an empty object with the folder's own name.
        if (status := self._file_status(path)) and status.getLen():
            return status
        return self._describe(path) if self._first_keys(path) or path.isRoot() else status

    def can_list(self, path: Path) -> bool:
        return bool(self._first_keys(path))

    def _list(self, folder: Path) -> list[FileStatus]:
        prefix, entries = prefix_of(folder), []
        for page in self.bucket.pages(prefix, Delimiter="/"):
            files = [(item["Key"], item["Size"], item["LastModified"]) for item in page.get("Contents", [])]
            folders = [(item["Prefix"][:-1], None, None) for item in page.get("CommonPrefixes", [])]
            for key, size, modified in files + folders:
                if (name := key[len(prefix) :]) not in ("", ".", ".."):
                    entries.append(self._describe(folder.child(name), size, modified))
                elif size is None and (lost := self._data_below(f"{key}/")):
                    # To leave it out would be to lose it from a job's input, or in a move.
                    raise OSError(
                        f"Cannot list {folder}: no path can name its object {lost!r}. "
                        "Give the object a key without '//', '.' or '..' as a part, with the store's own tools"
                    )
        folder_paths = {entry.getPath() for entry in entries if entry.isDirectory()}
        return [
            entry for entry in entries if entry.getLen() or entry.isDirectory() or entry.getPath() not in folder_paths
        ]

    def _data_below(self, prefix: str) -> str | None:
        items = (item for page in self.bucket.pages(prefix) for item in page.get("Contents", []))
        return next((item["Key"] for item in items if item["Size"]), None)

    def _open(self, path: Path) -> BinaryIO:
        facts = self.bucket.call("head_object", Key=key_of(path))

        def fetch(offset: int, count: int) -> bytes:
            span = f"bytes={offset}-{offset + count - 1}"
            try:
                return cast(
                    bytes, self.bucket.call("get_object", Key=key_of(path), Range=span, IfMatch=facts["ETag"])["Body"]
                )
            except FileAlreadyExistsException:
                raise OSError(f"{path} was replaced while it was being read") from None

        return open_ranges(str(path), facts["ContentLength"], fetch)

    def _create(self, path: Path, overwrite: bool) -> BinaryIO:
        status = self._status(path)
        if status and (status.isDirectory() or not overwrite):
            raise already_exists(path)
        return cast(BinaryIO, ObjectWriter(self.bucket, key_of(path), overwrite))

    def _append(self, path: Path) -> BinaryIO:
        raise OSError(f"Cannot append to {path}: an S3 object can only be written whole")

    def _mkdirs(self, path: Path) -> None:
        nearest = path
        while not (status := self._status(nearest)):
            nearest = Path(nearest, "..")
        if status.isFile():
            raise already_exists(path) if nearest == path else parent_is_file(path)
        if nearest != path:
            Upload(prefix_of(path)).complete(self.bucket, overwrite=True)

    def _sizes(self, path: Path) -> dict[str, int]:
        """The objects that make up a file or a tree, by what follows its key."""
        if (status := self._file_status(path)) and status.getLen():
            return {"": status.getLen()}
        below = {f"/{rest}": size for rest, size in self.bucket.sizes(prefix_of(path)).items()}
        return below | {"": 0} if status else below

    def _rename(self, source: Path, target: Path) -> None:
        if self._status(target):
            raise already_exists(target)
        if not (sizes := self._sizes(source)):
            raise not_found(source)
        # Where a folder has keys below it, the empty object of its own name need not go along.
        copies = {rest: Upload(key_of(target) + rest, size) for rest, size in sizes.items() if rest or len(sizes) == 1}
        in_parallel(lambda rest: copies[rest].copy_whole(self.bucket, key_of(source) + rest), copies)
        self._remove(source, list(sizes))

    def _delete(self, path: Path, recursive: bool) -> bool:
        if not recursive and any(key != prefix_of(path) for key in self._first_keys(path)) and not self.isFile(path):
            raise not_empty(path)
        rests = [rest for rest in self._sizes(path) if recursive or rest in ("", "/")]
        if rests:
            self._remove(path, rests)
        else:
            # A store that keeps real folders lists an empty one, though no key shows it.
            with contextlib.suppress(OSError):
                self.bucket.delete([prefix_of(path)])
        return bool(rests)

    def _remove(self, path: Path, rests: list[str]) -> None:
        if "" in rests:
            self.bucket.delete([key_of(path)])
        if below := [rest[1:] for rest in rests if rest]:
            self.bucket.delete_below(prefix_of(path), below)
        # A folder that only its entries implied must not vanish with the last of them.
        with contextlib.suppress(FileExistsError, NotADirectoryError):
            self._mkdirs(Path(path, ".."))

    def _chmod(self, path: Path, mode: int) -> None:
        """Nothing to store, as in Hadoop."""

    def _set_times(self, path: Path, modified: int, accessed: int) -> None:
        """Nothing to store, as in Hadoop."""
