"""Gives all parts of a table one schema, as the job commits."""

import json
import re

from hadoopy.conf import Configuration
from hadoopy.formats.rows.folders import is_field_folder
from hadoopy.formats.rows.inference import merge_rows, settle
from hadoopy.formats.rows.notes import SUFFIX
from hadoopy.formats.rows.parts import beside, blaming, rewrite, set_aside
from hadoopy.formats.rows.shared_api import load_format
from hadoopy.formats.rows.types import NO_FIELDS, parse_fields
from hadoopy.fs import FileSystem, Path

_TASK_NUMBER = re.compile(r"-\d{5,}")


def make_parts_agree(fs: FileSystem, folder: Path) -> None:
    """Writes again each part whose schema is narrower than its table's, and removes the notes."""
    tables: dict[tuple[str, ...], list[Path]] = {}
    for status in fs.walk(fs.getFileStatus(folder)):
        *folders, name = status.getPath().path.split("/")
        if name.startswith("_") and name.endswith(SUFFIX):
            table = (*(each for each in folders if not is_field_folder(each)), _TASK_NUMBER.sub("", name))
            tables.setdefault(table, []).append(status.getPath())
    for paths in tables.values():
        _reconcile(fs, sorted(paths, key=str))


def _reconcile(fs: FileSystem, paths: list[Path]) -> None:
    notes, found = {}, NO_FIELDS
    for path in paths:
        with fs.open_binary(path) as file:
            notes[path] = json.load(file)
        found = merge_rows(found, parse_fields(notes[path]["fields"]))
    agreed = settle(found)
    for path, note in notes.items():
        written = settle(parse_fields(note["fields"]))
        if written != agreed:
            conf, part = Configuration(fs.getConf()), beside(path, path.getName()[1 : -len(SUFFIX)])
            for name, value in note["settings"].items():
                conf.set(name, value)
            with blaming(part.getName()):
                rewrite(load_format(note["format"]).Writer, {set_aside(part, 0, conf): written}, part, agreed, conf)
        fs.delete(path)
