"""An attempt's own working folder, in which cached files go by their short names."""

import contextlib
import os

from hadoopy.core import cache
from hadoopy.core.scope import Task


def task_folder(task: Task) -> str:
    """The folder, made on first use. It is removed with the attempt's scratch."""
    folder = os.path.join(task.scratch, "work")
    if not os.path.isdir(folder):
        os.makedirs(folder)
        if links := task.conf.getRaw(cache.LINKS):
            for name in os.listdir(links):
                os.symlink(os.path.join(links, name), os.path.join(folder, name))
    return folder


def in_task_folder(task: Task) -> contextlib.AbstractContextManager[object]:
    """A job with no cached files stays in the caller's folder, as in Hadoop's local mode."""
    if not task.conf.getRaw(cache.LINKS):
        return contextlib.nullcontext()
    cache.extend_import_path(task.conf)
    return contextlib.chdir(task_folder(task))
