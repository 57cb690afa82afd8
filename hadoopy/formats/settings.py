"""What the formats' static getters and setters share."""

from typing import Any

from hadoopy.conf import Configuration
from hadoopy.core.settings import NEW_API, WORKING_DIR
from hadoopy.fs import Path

DB_URL = "mapreduce.jdbc.url"
DB_OUTPUT_TABLE = "mapreduce.jdbc.output.table.name"


def conf_of(job: Any) -> Configuration:
    """The settings of a Job, a JobConf or a context, so that either API's formats take all three."""
    return job if isinstance(job, Configuration) else job.getConfiguration()


def is_old_job(conf: Configuration, old_format: bool) -> bool:
    """Whether the job uses the old API. Before submission, only the format's own API is known."""
    return not conf.getBoolean(NEW_API, not old_format)


def qualify(path: Any, conf: Configuration) -> Path:
    """`path` in full, so that it names the same file in every process of the job."""
    working_dir = conf.get(WORKING_DIR)
    full = Path(Path(working_dir), Path(path)) if working_dir else Path(path)
    return full.getFileSystem(conf).makeQualified(full)


def as_bytes(text: str | bytes) -> bytes:
    return text.encode("utf-8", "surrogateescape") if isinstance(text, str) else bytes(text)
