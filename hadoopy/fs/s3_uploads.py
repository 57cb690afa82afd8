"""Writing S3 objects in parts. An upload shows nothing until it is completed, which the commit relies on."""

import contextlib
import io
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from hadoopy.fs.s3_bucket import Bucket

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

T = TypeVar("T")

MOST_PARTS = 10_000

_THREADS = 16
_MOST_IN_MEMORY = 1 << 20


def in_parallel(action: Callable[[T], Any], items: Iterable[T]) -> list[Any]:
    """After a failure nothing more is started, and what is running has ended by the time it is raised."""
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(action, items))


class Upload(NamedTuple):
    """An object that is not yet visible: plain data, which another process can complete. An empty one has no id."""

    key: str
    id: str
    etags: list[str]

    @classmethod
    def begin(cls, bucket: Bucket, key: str, empty: bool = False) -> "Upload":
        return cls(
            key, "" if empty else bucket.call("create_multipart_upload", Key=key, **bucket.encryption())["UploadId"], []
        )

    def copy_from(self, bucket: Bucket, source: dict[str, str], size: int) -> None:
        """Has the store copy an object part by part, which also lifts the 5 GB limit of a plain copy."""
        step = max(bucket.part_size(), -(-size // MOST_PARTS))

        def copy_part(start: int) -> str:
            span = {"CopySourceRange": f"bytes={start}-{min(start + step, size) - 1}"} if size > step else {}
            answer = self._call(bucket, "upload_part_copy", PartNumber=start // step + 1, CopySource=source, **span)
            return str(answer["CopyPartResult"]["ETag"])

        self.etags.extend(in_parallel(copy_part, range(0, size, step)))

    def add_part(self, bucket: Bucket, body: Any) -> None:
        if len(self.etags) == MOST_PARTS:
            raise OSError(f"{self.key} needs more than the {MOST_PARTS:,} parts of S3. Raise fs.s3a.multipart.size")
        self.etags.append(self._call(bucket, "upload_part", PartNumber=len(self.etags) + 1, Body=body)["ETag"])

    def complete(self, bucket: Bucket, overwrite: bool = False) -> None:
        condition = {} if overwrite else bucket.only_if_new()
        if self.id:
            parts = [{"ETag": etag, "PartNumber": number} for number, etag in enumerate(self.etags, 1)]
            self._call(bucket, "complete_multipart_upload", MultipartUpload={"Parts": parts}, **condition)
        else:
            bucket.call("put_object", Key=self.key, **condition, **bucket.encryption())

    def abort(self, bucket: Bucket) -> None:
        if self.id:
            with contextlib.suppress(FileNotFoundError):
                self._call(bucket, "abort_multipart_upload")

    def _call(self, bucket: Bucket, operation: str, **arguments: Any) -> Any:
        return bucket.call(operation, Key=self.key, UploadId=self.id, **arguments)


def unfinished_uploads(bucket: Bucket, prefix: str) -> list[Upload]:
    uploads: list[Upload] = []
    place: dict[str, str] = {}
    while True:
        page = bucket.call("list_multipart_uploads", Prefix=prefix, **place)
        uploads += [Upload(item["Key"], item["UploadId"], []) for item in page.get("Uploads", [])]
        if not page.get("IsTruncated"):
            return uploads
        place = {"KeyMarker": page["NextKeyMarker"], "UploadIdMarker": page["NextUploadIdMarker"]}


class ObjectWriter(io.BufferedIOBase):
    """Gathers one part at a time in a temporary file. The object appears at `close`, unless a `with` block failed."""

    def __init__(self, bucket: Bucket, key: str, overwrite: bool) -> None:
        self._part = tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
        self._bucket = bucket
        self._key = key
        self._overwrite = overwrite
        self._upload: Upload | None = None
        self._position = 0
        self._part_size = bucket.part_size()

    def writable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def write(self, data: "ReadableBuffer") -> int:
        count = self._part.write(data)
        self._position += count
        if self._part.tell() >= self._part_size:
            try:
                self._send_part()
            except BaseException:
                self._discard()
                raise
        return count

    def _send_part(self) -> Upload:
        self._upload = self._upload or Upload.begin(self._bucket, self._key)
        if self._part.tell():
            self._part.seek(0)
            self._upload.add_part(self._bucket, self._part)
            self._part.seek(0)
            self._part.truncate()
        return self._upload

    def close(self) -> None:
        if self.closed:
            return
        try:
            if self._upload:
                self._send_part().complete(self._bucket, self._overwrite)
                self._upload = None
            else:
                self._part.seek(0)
                condition = {} if self._overwrite else self._bucket.only_if_new()
                self._bucket.call(
                    "put_object", Key=self._key, Body=self._part, **condition, **self._bucket.encryption()
                )
        finally:
            self._discard()

    def _discard(self) -> None:
        super().close()
        self._part.close()
        upload, self._upload = self._upload, None
        if upload:
            with contextlib.suppress(OSError):
                upload.abort(self._bucket)

    def __exit__(self, kind: Any, *error: Any) -> None:
        if kind is None:
            self.close()
        else:
            self._discard()
