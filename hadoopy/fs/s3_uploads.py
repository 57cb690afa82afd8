"""Writing S3 objects in parts. An upload shows nothing until it is completed, which the commit relies on."""

import contextlib
import io
import os
import tempfile
import threading
from collections.abc import Callable, Iterable
from typing import IO, TYPE_CHECKING, TypeVar

import attrs

from hadoopy.fs.s3_bucket import Bucket

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

T = TypeVar("T")
R = TypeVar("R")

MOST_PARTS = 10_000

_THREADS = 16
_MOST_IN_MEMORY = 1 << 20
_WRITER = "hadoopy-write"


def in_parallel(action: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """After a failure nothing more is started, and what is running has ended by the time it is raised.

    A ThreadPoolExecutor would refuse the work of a job that outlasts the program's main thread.
    """
    waiting = list(enumerate(items))[::-1]
    results: dict[int, R] = {}
    errors: list[BaseException] = []

    def work() -> None:
        while not errors:
            try:
                place, item = waiting.pop()
            except IndexError:
                return
            try:
                results[place] = action(item)
            except BaseException as error:
                errors.append(error)

    with contextlib.ExitStack() as helpers:
        # Some versions of Python start no thread once the main one has ended.
        with contextlib.suppress(RuntimeError):
            for _ in range(min(len(waiting), _THREADS) - 1):
                (helper := threading.Thread(target=work)).start()
                helpers.callback(helper.join)
        work()
    if errors:
        raise errors[0]
    return [results[place] for place in range(len(results))]


@attrs.define
class Upload:
    """An object that is not yet visible: plain data, which another process can complete.

    One that is never begun is written by a single request. `stamp` goes into the object's metadata, and tells this
    write from any other after a reply was lost.
    """

    key: str
    size: int = 0
    id: str = ""
    etags: list[str] = attrs.Factory(list)
    stamp: str = attrs.Factory(lambda: os.urandom(16).hex())

    def begin(self, bucket: Bucket) -> None:
        answer = bucket.call("create_multipart_upload", Key=self.key, **self._properties(bucket))
        self.id, self.etags = answer["UploadId"], []

    def begin_unless_empty(self, bucket: Bucket) -> None:
        if self.size:
            self.begin(bucket)

    def copy_from(self, bucket: Bucket, key: str, progress: Callable[[], None] = lambda: None) -> None:
        """Has the store copy an object part by part, which also lifts the 5 GB limit of a plain copy."""
        step = max(bucket.part_size(), -(-self.size // MOST_PARTS))
        source = {"Bucket": bucket.name, "Key": key}

        def copy_part(start: int) -> str:
            end = min(start + step, self.size) - 1
            span = {"CopySourceRange": f"bytes={start}-{end}"} if self.size > step else {}
            answer = bucket.call("upload_part_copy", **self._part(start // step + 1), CopySource=source, **span)
            progress()
            return str(answer["CopyPartResult"]["ETag"])

        self.etags = in_parallel(copy_part, range(0, self.size, step))

    def copy_whole(self, bucket: Bucket, key: str) -> None:
        """Begins, fills and completes the upload, or leaves nothing."""
        self.begin_unless_empty(bucket)
        try:
            self.copy_from(bucket, key)
            self.complete(bucket)
        except BaseException:
            self.abort(bucket)
            raise

    def add_part(self, bucket: Bucket, body: IO[bytes]) -> None:
        if len(self.etags) == MOST_PARTS:
            raise OSError(f"{self.key} needs more than the {MOST_PARTS:,} parts of S3. Raise fs.s3a.multipart.size")
        self.etags.append(bucket.call("upload_part", **self._part(len(self.etags) + 1), Body=body)["ETag"])

    def complete(self, bucket: Bucket, overwrite: bool = False, body: IO[bytes] | bytes = b"") -> None:
        condition = {} if overwrite else bucket.only_if_new()
        parts = {"Parts": [{"ETag": etag, "PartNumber": number} for number, etag in enumerate(self.etags, 1)]}
        try:
            if self.id:
                bucket.call(
                    "complete_multipart_upload", Key=self.key, UploadId=self.id, MultipartUpload=parts, **condition
                )
            else:
                bucket.call("put_object", Key=self.key, Body=body, **condition, **self._properties(bucket))
        except OSError:
            # If a first try worked and its reply was lost, the second finds the name taken or the upload gone.
            with contextlib.suppress(OSError):
                if self.is_shown(bucket):
                    return
            raise

    def is_shown(self, bucket: Bucket) -> bool:
        """Whether the object at the key is this very one."""
        try:
            metadata = bucket.call("head_object", Key=self.key).get("Metadata", {})
        except FileNotFoundError:
            return False
        # Looked for among the values, since stores change the case of a metadata key.
        return self.stamp in metadata.values()

    def abort(self, bucket: Bucket) -> None:
        if self.id:
            with contextlib.suppress(FileNotFoundError):
                bucket.call("abort_multipart_upload", Key=self.key, UploadId=self.id)

    def _properties(self, bucket: Bucket) -> dict[str, object]:
        return {"Metadata": {_WRITER: self.stamp}, **bucket.encryption()}

    def _part(self, number: int) -> dict[str, object]:
        return {"Key": self.key, "UploadId": self.id, "PartNumber": number}


def unfinished_uploads(bucket: Bucket, prefix: str) -> list[Upload]:
    uploads: list[Upload] = []
    place: dict[str, str] = {}
    while True:
        page = bucket.call("list_multipart_uploads", Prefix=prefix, **place)
        uploads += [Upload(item["Key"], id=item["UploadId"]) for item in page.get("Uploads", [])]
        if not page.get("IsTruncated"):
            return uploads
        place = {"KeyMarker": page["NextKeyMarker"], "UploadIdMarker": page["NextUploadIdMarker"]}


class ObjectWriter(io.BufferedIOBase):
    """Gathers one part at a time in a temporary file. The object appears at `close`, unless a `with` block failed."""

    def __init__(self, bucket: Bucket, key: str, overwrite: bool) -> None:
        self._part = tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
        self._bucket = bucket
        self._overwrite = overwrite
        self._upload = Upload(key)
        self._position = 0
        self._part_size = bucket.part_size()

    def writable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def write(self, data: "ReadableBuffer") -> int:
        rest = memoryview(data).cast("B")
        count = len(rest)
        try:
            # Some stores take only parts of one size, but for the last.
            while len(rest) >= (room := self._part_size - self._part.tell()):
                self._part.write(rest[:room])
                self._send_part()
                rest = rest[room:]
            self._part.write(rest)
        except BaseException:
            self._discard()
            raise
        self._position += count
        return count

    def _send_part(self) -> None:
        if not self._upload.id:
            self._upload.begin(self._bucket)
        self._part.seek(0)
        self._upload.add_part(self._bucket, self._part)
        self._part.seek(0)
        self._part.truncate()

    def close(self) -> None:
        if self.closed:
            return
        try:
            if self._upload.id and self._part.tell():
                self._send_part()
            self._part.seek(0)
            self._upload.complete(self._bucket, self._overwrite, self._part)
            self._upload.id = ""
        finally:
            self._discard()

    def _discard(self) -> None:
        super().close()
        self._part.close()
        with contextlib.suppress(OSError):
            self._upload.abort(self._bucket)
        self._upload.id = ""

    def __exit__(self, kind: type[BaseException] | None, *error: object) -> None:
        if kind is None:
            self.close()
        else:
            self._discard()
