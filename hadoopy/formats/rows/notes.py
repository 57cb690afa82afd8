"""A task leaves a note of the schema that it inferred, by which the job's commit makes the parts agree."""

from hadoopy.fs import FileSystem, Path

SUFFIX = ".inferred-schema"


def finish_output(fs: FileSystem, folder: Path) -> None:
    """Every job's committer imports this module, so the work is in another."""
    from hadoopy.formats.rows.agreement import make_parts_agree

    make_parts_agree(fs, folder)
