"""Makes a job's parts agree. A task leaves a note of the schema that it inferred, and the job's commit joins them."""

import json
import re

from hadoopy.conf import Configuration
from hadoopy.formats.rows.folders import is_field_folder
from hadoopy.fs import FileSystem, Path

SUFFIX = ".inferred-schema"
# What a writer needs in order to write a part again.
_WRITER_SETTINGS = r"^(hadoopy\.csv\.|avro\.output\.|parquet\.|mapreduce\.output\.fileoutputformat\.compress)"
_TASK_NUMBER = re.compile(r"-\d{5,}")


def leave(part: Path, format_name: str, fields: str, conf: Configuration) -> None:
    note = {"format": format_name, "fields": fields, "settings": conf.getValByRegex(_WRITER_SETTINGS)}
    path = Path(part.getParent(), f"_{part.getName()}{SUFFIX}")
    with path.getFileSystem(conf).create_binary(path, overwrite=True) as file:
        file.write(json.dumps(note).encode())


def finish_output(fs: FileSystem, folder: Path) -> None:
    """Writes again each part whose schema is narrower than its table's, and removes the notes."""
    tables: dict[tuple[str, ...], list[Path]] = {}
    for status in fs.walk(fs.getFileStatus(folder)):
        *folders, name = status.getPath().path.split("/")
        if name.startswith("_") and name.endswith(SUFFIX):
            table = (*(each for each in folders if not is_field_folder(each)), _TASK_NUMBER.sub("", name))
            tables.setdefault(table, []).append(status.getPath())
    for paths in tables.values():
        _reconcile(fs, paths)


def _reconcile(fs: FileSystem, paths: list[Path]) -> None:
    from hadoopy.formats.rows.bases import load_format
    from hadoopy.formats.rows.inference import merge_rows, settle
    from hadoopy.formats.rows.types import parse_fields, struct
    from hadoopy.formats.rows.writing import blaming, rewrite, set_aside

    notes, agreed = {}, struct({})
    for path in paths:
        with fs.open_binary(path) as file:
            notes[path] = json.load(file)
        agreed = merge_rows(agreed, parse_fields(notes[path]["fields"]))
    for path, note in notes.items():
        written = settle(parse_fields(note["fields"]))
        if written != settle(agreed):
            conf, part = Configuration(fs.getConf()), Path(path.getParent(), path.getName()[1 : -len(SUFFIX)])
            for name, value in note["settings"].items():
                conf.set(name, value)
            drafts = {set_aside(part, 0, conf): written}
            with blaming(part.getName()):
                rewrite(load_format(note["format"]).Writer, drafts, part, settle(agreed), conf)
        fs.delete(path)
