"""One S3 bucket: its `fs.s3a.*` settings, its client, and its errors."""

import base64
import collections
import functools
import hashlib
import io
import os
import time
from collections.abc import Collection, Iterator
from typing import Any, Protocol

import attrs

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
# How often a request is tried again, and the first pause, by the prefix of S3A's settings for them.
_RETRIES = {"retry": ("7", "500ms"), "retry.throttle": ("20", "100ms")}
_LONGEST_PAUSE = 60
_THROTTLED = ("429", "503", "SlowDown", "ServiceUnavailable", "TooManyRequests", "Throttling", "RequestLimitExceeded")
_CONFLICTS = ("409", "ConditionalRequestConflict", "OperationAborted")
_PASSING = ("500", "502", "504", "InternalError", "RequestTimeout", *_CONFLICTS)
_REFUSED = ("403", "AccessDenied", "InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken")

# The endpoints that have answered. Silence from any other is more likely a wrong address than an outage.
_answered: set[str] = set()


class WriteConflict(OSError):
    """Another request on the same key got in the way of a write."""


class _Request(Protocol):
    headers: dict[str, str]
    body: bytes


@functools.cache
def _service_models() -> object:
    """Reading these is most of the cost of a client, and they are plain data that a forked task can reuse."""
    from botocore.loaders import create_loader

    return create_loader()


def _add_md5(request: _Request, **details: object) -> None:
    """Stores from before 2025 refuse DeleteObjects without this header, which boto3 no longer sends."""
    if "Content-MD5" not in request.headers:
        digest = hashlib.md5(request.body, usedforsecurity=False).digest()
        request.headers["Content-MD5"] = base64.b64encode(digest).decode()


def _connect(settings: dict[str, str]) -> object:
    import boto3
    import botocore.session
    from botocore.config import Config

    core = botocore.session.get_session()
    core.register_component("data_loader", _service_models())
    names = ("access.key", "secret.key", "session.token", "endpoint.region")
    session = boto3.Session(*(settings[name] or None for name in names), botocore_session=core)
    # Providers are tried in order, so the anonymous one counts only when those before it find nothing.
    providers = settings["aws.credentials.provider"].replace(",", " ").split()
    places = [place for place, name in enumerate(providers) if name.rpartition(".")[2].startswith("Anonymous")]
    anonymous = bool(places) and (places[0] == 0 or session.get_credentials() is None)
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
    client = session.client("s3", endpoint_url=endpoint or None, config=config)
    client.meta.events.register("before-sign.s3.DeleteObjects", _add_md5)
    return client


def _codes(error: Exception) -> set[str]:
    """The store's name for an error, and the HTTP status."""
    response = getattr(error, "response", None) or {}
    return {str(response.get("Error", {}).get("Code")), str(response.get("ResponseMetadata", {}).get("HTTPStatusCode"))}


@attrs.frozen(eq=False)
class Bucket:
    _root: Path
    _conf: Configuration

    @property
    def name(self) -> str:
        return self._root.authority

    def setting(self, name: str, default: str = "") -> str:
        return (self._conf.get(self._setting_name(name)) or default).strip()

    def size_setting(self, name: str, default: int) -> int:
        return self._conf.getLongBytes(self._setting_name(name), default)

    def _setting_name(self, name: str) -> str:
        own = f"fs.s3a.bucket.{self.name}.{name}"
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

    def call(self, operation: str, **arguments: object) -> dict[str, Any]:
        """Makes one request, and waits out passing troubles. The body of an object comes back read, as bytes."""
        require_extra("boto3", "s3", self._root.scheme)
        from botocore import exceptions

        settings = {name: self.setting(name, default) for name, default in _CLIENT_SETTINGS.items()}
        retries = collections.Counter[str]()
        while True:
            try:
                client = client_for(tuple(settings.values()), lambda: _connect(settings))
                answer: dict[str, Any] = getattr(client, operation)(Bucket=self.name, **arguments)
                _answered.add(settings["endpoint"])
                return answer | {"Body": answer["Body"].read()} if "Body" in answer else answer
            except (exceptions.BotoCoreError, exceptions.ClientError) as error:
                if isinstance(error, exceptions.ClientError):
                    _answered.add(settings["endpoint"])
                if not self._waited(self._retry_policy(error), retries):
                    raise self._translate(error, str(arguments.get("Key") or arguments.get("Prefix", ""))) from None
                if isinstance(body := arguments.get("Body"), io.IOBase):
                    body.seek(0)

    def _retry_policy(self, error: Exception) -> str | None:
        from botocore import exceptions

        if isinstance(error, exceptions.ConnectionError | exceptions.HTTPClientError | exceptions.IncompleteReadError):
            return "retry" if self.setting("endpoint") in _answered else None
        codes = _codes(error)
        return "retry.throttle" if codes.intersection(_THROTTLED) else "retry" if codes.intersection(_PASSING) else None

    def _waited(self, policy: str | None, retries: collections.Counter[str]) -> bool:
        """Pauses before a further try, twice as long each time. Returns False once there are to be no more."""
        if policy is None or retries[policy] >= int(self.setting(f"{policy}.limit", _RETRIES[policy][0])):
            return False
        first = seconds(f"fs.s3a.{policy}.interval", self.setting(f"{policy}.interval", _RETRIES[policy][1]))
        # Tasks that were refused together must not come back together, and the program's random numbers are not ours.
        spread = 1 + os.urandom(1)[0] / 512
        time.sleep(min(first * 2 ** retries[policy], _LONGEST_PAUSE) * spread)
        retries[policy] += 1
        return True

    def _translate(self, error: Exception, key: str) -> OSError:
        from botocore import exceptions

        path, text, codes = self._root.child(key.rstrip("/")), scrubber(self._conf)(str(error)), _codes(error)
        if "NoSuchBucket" in codes:
            return OSError(f"The bucket {self.name} does not exist. Check its name and fs.s3a.endpoint")
        if codes & {"404", "NoSuchKey", "NoSuchUpload"}:
            return not_found(path)
        if codes & {"412", "PreconditionFailed"}:
            return already_exists(path)
        if codes.intersection(_CONFLICTS):
            return WriteConflict(f"{path}: {text}")
        no_login = isinstance(error, exceptions.NoCredentialsError | exceptions.PartialCredentialsError)
        if no_login or codes.intersection(_REFUSED):
            return PermissionError(f"{path}: {text}. Check fs.s3a.access.key and fs.s3a.secret.key, or AWS's variables")
        if isinstance(error, exceptions.ConnectionError | exceptions.HTTPClientError):
            return ConnectionError(f"S3 does not answer for {path}: {text}. Check fs.s3a.endpoint")
        return OSError(f"{path}: {text}")

    def pages(self, prefix: str, **arguments: object) -> Iterator[dict[str, Any]]:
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
            self._delete_batch(keys[start : start + _MOST_DELETES])

    def delete_below(self, prefix: str, names: Collection[str]) -> None:
        """Deletes the named objects under a folder's prefix, and then the keys of that folder and those between.

        A store that keeps real folders, as SeaweedFS does, would otherwise go on listing them.
        """
        keys = [prefix + name for name in names]
        folders = {key[: end + 1] for key in keys for end in range(len(prefix), len(key)) if key[end] == "/"}
        files = [key for key in keys if not key.endswith("/")]
        self.delete(files + sorted(folders | {prefix}, reverse=True))

    def _delete_batch(self, keys: list[str]) -> None:
        """The request succeeds as a whole even where the store throttles some of its keys."""
        retries = collections.Counter[str]()
        while keys:
            batch = {"Objects": [{"Key": key} for key in keys], "Quiet": True}
            failures = self.call("delete_objects", Delete=batch).get("Errors", [])
            lasting = [failure for failure in failures if failure.get("Code") not in _THROTTLED + _PASSING]
            if lasting or (failures and not self._waited("retry.throttle", retries)):
                failure = (lasting or failures)[0]
                raise OSError(f"Cannot delete {self._root.child(failure['Key'])}: {failure.get('Message')}")
            keys = [failure["Key"] for failure in failures]
