"""Has a Streaming job's programs get and give rows as lines of JSON."""

from hadoopy.formats.rows import settings
from hadoopy.mapred import JobConf
from hadoopy.streaming.steps import IGNORE_KEY
from hadoopy.submit.roles import Role


def use_json_lines(job: JobConf, mapper_is_class: bool) -> None:
    """Does nothing unless the job's input or output format is one for rows. A mapper class still gets dicts."""
    if hasattr(Role.INPUT_FORMAT.find(job, new_api=False), "_open_rows") and not mapper_is_class:
        job.setBoolean(settings.INPUT_AS_LINES, True)
        job.setBooleanIfUnset(IGNORE_KEY, True)
    if hasattr(Role.OUTPUT_FORMAT.find(job, new_api=False), "_open_rows"):
        job.setBoolean(settings.OUTPUT_AS_LINES, True)
