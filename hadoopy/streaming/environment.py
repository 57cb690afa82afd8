"""The variables that a job's settings add to the environment of its programs."""

import os
import re

from hadoopy.conf import variables
from hadoopy.core.cache.workdir import task_folder
from hadoopy.core.scope import Task

_EVERY_TASK = "mapred.child.env"
# A comma ends a value only where another definition follows.
_DEFINITION = re.compile(r"(?:^|,)\s*([A-Za-z_]\w*)\s*=(.*?)(?=,\s*[A-Za-z_]\w*\s*=|,?\s*\Z)", re.DOTALL)
_REFERENCE = re.compile(r"\$\{?([A-Za-z_]\w*)\}?")


def task_variables(task: Task) -> dict[str, str]:
    """What a cluster sets for the task from `mapreduce.map.env` and its kin. `$NAME` is the inherited value."""
    conf, setting = task.conf, f"mapreduce.{'map' if task.attempt.isMap() else 'reduce'}.env"
    defined = dict(_DEFINITION.findall(conf.get(setting) or conf.get(_EVERY_TASK, "")))
    defined |= conf.getPropsWithPrefix(f"{setting}.")
    inherited = {**os.environ, "PWD": task_folder(task)}
    return {name: _REFERENCE.sub(lambda found: inherited.get(found[1], ""), value) for name, value in defined.items()}


def command_variables(task: Task) -> dict[str, str]:
    """The task's variables, with those of `-cmdenv` on top."""
    return task_variables(task) | variables.parse(task.conf.get(variables.SETTING, ""))
