"""What the formats' static getters and setters share."""

import os
from typing import Protocol, TypeAlias

from hadoopy.conf import Configuration
from hadoopy.core.settings import WORKING_DIR
from hadoopy.fs import Path

DB_URL = "mapreduce.jdbc.url"
DB_OUTPUT_TABLE = "mapreduce.jdbc.output.table.name"


class HasConfiguration(Protocol):
    def getConfiguration(self) -> Configuration: ...


JobOrConf: TypeAlias = Configuration | HasConfiguration


def conf_of(job: JobOrConf) -> Configuration:
    """The settings of a Job, a JobConf or a context, so that either API's formats take all three."""
    return job if isinstance(job, Configuration) else job.getConfiguration()


def qualify(path: "Path | str | os.PathLike[str]", conf: Configuration) -> Path:
    """`path` in full, so that it names the same file in every process of the job."""
    working_dir = conf.get(WORKING_DIR)
    full = Path(Path(working_dir), Path(path)) if working_dir else Path(path)
    return full.getFileSystem(conf).makeQualified(full)


def as_bytes(text: str | bytes) -> bytes:
    return text.encode("utf-8", "surrogateescape") if isinstance(text, str) else bytes(text)
