"""One S3 bucket: its `fs.s3a.*` settings, its client, and its errors."""

import functools
from collections.abc import Iterator
from typing import Any

from hadoopy.conf import Configuration
from hadoopy.conf.secrets import scrubber
from hadoopy.fs.errors import already_exists, not_found
from hadoopy.fs.path import Path
from hadoopy.fs.remote import client_for, require_extra, seconds

_MOST_DELETES = 1000
_SMALLEST_PART = 5 << 20
_ENCRYPTIONS = {"AES256": "AES256", "SSE-S3": "AES256", "SSE-KMS": "aws:kms", "DSSE-KMS": "aws:kms:dsse"}
_CLIENT_SETTINGS = {
    "access.key": "",
    "secret.key": "",
    "session.token": "",
    "aws.credentials.provider": "",
    "endpoint": "",
    "endpoint.region": "",
    "connection.ssl.enabled": "true",
    "path.style.access": "false",
    "attempts.maximum": "3",
    "connection.establish.timeout": "5s",
    "connection.timeout": "20s",
}


@functools.cache
def _service_models() -> Any:
    """Reading these is most of the cost of a client, and they are plain data that a forked task can reuse."""
    from botocore.loaders import create_loader

    return create_loader()


def _connect(settings: dict[str, str]) -> Any:
    import boto3
    import botocore.session
    from botocore.config import Config

    anonymous = settings["aws.credentials.provider"].endswith("AnonymousAWSCredentialsProvider")
    config = Config(
        signature_version=botocore.UNSIGNED if anonymous else None,
        connect_timeout=seconds("fs.s3a.connection.establish.timeout", settings["connection.establish.timeout"]),
        read_timeout=seconds("fs.s3a.connection.timeout", settings["connection.timeout"]),
        retries={"mode": "standard", "total_max_attempts": int(settings["attempts.maximum"])},
        s3={"addressing_style": "path" if settings["path.style.access"].lower() == "true" else "auto"},
        max_pool_connections=32,
        # Many stores that speak S3 reject the newer checksums.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )
    endpoint = settings["endpoint"]
    if endpoint and "://" not in endpoint:
        endpoint = f"{'http' if settings['connection.ssl.enabled'].lower() == 'false' else 'https'}://{endpoint}"
    core = botocore.session.get_session()
    core.register_component("data_loader", _service_models())
    names = ("access.key", "secret.key", "session.token", "endpoint.region")
    session = boto3.Session(*(settings[name] or None for name in names), botocore_session=core)
    return session.client("s3", endpoint_url=endpoint or None, config=config)


class Bucket:
    def __init__(self, root: Path, conf: Configuration) -> None:
        self._root = root
        self._conf = conf

    def setting(self, name: str, default: str = "") -> str:
        return (self._conf.get(self._setting_name(name)) or default).strip()

    def size_setting(self, name: str, default: int) -> int:
        return self._conf.getLongBytes(self._setting_name(name), default)

    def _setting_name(self, name: str) -> str:
        own = f"fs.s3a.bucket.{self._root.authority}.{name}"
        return own if self._conf.get(own) else f"fs.s3a.{name}"

    def part_size(self) -> int:
        return max(self.size_setting("multipart.size", 64 << 20), _SMALLEST_PART)

    def encryption(self) -> dict[str, str]:
        """The arguments that ask for a new object to be encrypted."""
        algorithm = self.setting("encryption.algorithm", self.setting("server-side-encryption-algorithm"))
        key = self.setting("encryption.key", self.setting("server-side-encryption.key"))
        if not algorithm:
            return {}
        if algorithm not in _ENCRYPTIONS:
            raise ValueError(f"fs.s3a.encryption.algorithm must be one of {', '.join(_ENCRYPTIONS)}")
        return {"ServerSideEncryption": _ENCRYPTIONS[algorithm]} | ({"SSEKMSKeyId": key} if key else {})

    def only_if_new(self) -> dict[str, str]:
        """The argument that has the store itself refuse to replace an object."""
        return {} if self.setting("create.conditional.enabled").lower() == "false" else {"IfNoneMatch": "*"}

    def call(self, operation: str, **arguments: Any) -> Any:
        """Makes one request. The body of an object comes back read, as bytes."""
        require_extra("boto3", "s3", self._root.scheme)
        from botocore import exceptions

        settings = {name: self.setting(name, default) for name, default in _CLIENT_SETTINGS.items()}
        tries_left = int(settings["attempts.maximum"])
        while True:
            answer = None
            try:
                client = client_for(tuple(settings.values()), lambda: _connect(settings))
                answer = getattr(client, operation)(Bucket=self._root.authority, **arguments)
                return answer | {"Body": answer["Body"].read()} if "Body" in answer else answer
            except (exceptions.BotoCoreError, exceptions.ClientError) as error:
                # The client itself tries a request again, but not a body that breaks off.
                if answer is None or (tries_left := tries_left - 1) <= 0:
                    raise self._translate(error, arguments.get("Key") or arguments.get("Prefix", "")) from None

    def _translate(self, error: Any, key: str) -> OSError:
        from botocore import exceptions

        path, text = self._root.child(key.rstrip("/")), scrubber(self._conf)(str(error))
        code = (getattr(error, "response", None) or {}).get("Error", {}).get("Code")
        if code in ("404", "NoSuchKey", "NoSuchUpload"):
            return not_found(path)
        if code in ("412", "PreconditionFailed", "ConditionalRequestConflict"):
            return already_exists(path)
        if code == "NoSuchBucket":
            return OSError(f"The bucket {self._root.authority} does not exist. Check its name and fs.s3a.endpoint")
        refused = ("403", "AccessDenied", "InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken")
        if code in refused or isinstance(error, exceptions.NoCredentialsError | exceptions.PartialCredentialsError):
            return PermissionError(f"{path}: {text}. Check fs.s3a.access.key and fs.s3a.secret.key, or AWS's variables")
        if isinstance(error, exceptions.ConnectionError | exceptions.HTTPClientError):
            return ConnectionError(f"S3 does not answer for {path}: {text}. Check fs.s3a.endpoint")
        return OSError(f"{path}: {text}")

    def pages(self, prefix: str, **arguments: Any) -> Iterator[dict[str, Any]]:
        while True:
            yield (page := self.call("list_objects_v2", Prefix=prefix, **arguments))
            if not page.get("IsTruncated"):
                return
            arguments["ContinuationToken"] = page["NextContinuationToken"]

    def sizes(self, prefix: str) -> dict[str, int]:
        """The size of every object whose key starts with `prefix`, by the rest of its key."""
        pages = self.pages(prefix)
        return {item["Key"][len(prefix) :]: item["Size"] for page in pages for item in page.get("Contents", [])}

    def delete(self, keys: list[str]) -> None:
        for start in range(0, len(keys), _MOST_DELETES):
            batch = [{"Key": key} for key in keys[start : start + _MOST_DELETES]]
            for failure in self.call("delete_objects", Delete={"Objects": batch, "Quiet": True}).get("Errors", []):
                raise OSError(f"Cannot delete {self._root.child(failure['Key'])}: {failure.get('Message')}")
