"""Finds the file, stream or URL that `addResource` was given, and reads its properties."""

import os
import re
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hadoopy.conf.xml_files import Property


def site_file(name: str) -> str | None:
    """The path of a file in `HADOOP_CONF_DIR`, if there is one by that name."""
    folder = os.environ.get("HADOOP_CONF_DIR")
    return path if folder and os.path.isfile(path := os.path.join(folder, name)) else None


def find_by_name(name: str) -> str | None:
    """Looks where Java would look on its class path: the working folder, `HADOOP_CONF_DIR`, then `sys.path`."""
    candidates = [name, site_file(name), *(os.path.join(folder, name.lstrip("/")) for folder in sys.path)]
    return next((path for path in candidates if path and os.path.exists(path)), None)


def read_resource(resource: object, name: str | None, conf: Any) -> "list[Property] | None":
    """The properties in a stream, or at a path or a name; None if there is no such file."""
    from hadoopy.conf.xml_files import Readable, read_properties

    if isinstance(resource, Readable):
        return read_properties(resource, name or str(getattr(resource, "name", "a stream")), None)
    location = str(resource)
    if re.match(r"(?!file:)[a-zA-Z][\w+.-]*://", location):
        return _read_remote(location, conf)
    path = _local_path(location)
    found = find_by_name(path) if isinstance(resource, str) else path
    if found is None or not os.path.exists(found):
        return None
    with open(found, "rb") as stream:
        return read_properties(stream, location, os.path.dirname(found))


def _local_path(location: str) -> str:
    if not location.startswith("file:"):
        return location
    from urllib.parse import unquote

    path = re.sub("^file:(//(localhost)?)?", "", location)
    return path if os.path.exists(path) else unquote(path)


def _read_remote(location: str, conf: Any) -> "list[Property] | None":
    from hadoopy.conf.xml_files import read_properties

    # File systems are built on settings, so settings know them only by name.
    path = conf.getClassByName("org.apache.hadoop.fs.Path")(location)
    file_system = path.getFileSystem(conf)
    if not file_system.exists(path):
        return None
    with file_system.open(path) as stream:
        return read_properties(stream, location, None)
