"""Turns either API's description of a job into a plan, refusing what could not work, and starts it."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hadoopy.conf import Configuration
from hadoopy.core import cache, settings
from hadoopy.core.class_checks import check_fields
from hadoopy.core.ids import new_job_id
from hadoopy.core.plan import JobPlan, in_task_order
from hadoopy.core.protocol import Committer, Input, MapStep, Output, ReduceStep
from hadoopy.core.scope import JobScope
from hadoopy.fs.store import user_name
from hadoopy.runners.driver import SubmittedJob, runner_class
from hadoopy.submit.roles import Role
from hadoopy.util import ReflectionUtils

logger = logging.getLogger("hadoopy.mapreduce.JobSubmitter")
# When set, it is handed every job that this process submits, before the job has touched anything.
interceptor: Callable[[JobPlan], SubmittedJob] | None = None


def submit(conf: Configuration, new_api: bool, watched: bool) -> SubmittedJob:
    plan = plan_components(conf, new_api)
    runner_class(plan.conf)
    if interceptor:
        return interceptor(plan)
    check_output(plan)
    plan = with_splits(plan)
    if watched:
        logger.info("number of splits:%d", len(plan.splits))
    return SubmittedJob(plan, watched)


def check_output(plan: JobPlan) -> None:
    ReflectionUtils.newInstance(plan.output, plan.conf)._check_output(JobScope(plan.conf, plan.job_id))


def with_splits(plan: JobPlan) -> JobPlan:
    splits = ReflectionUtils.newInstance(plan.input, plan.conf)._plan_splits(JobScope(plan.conf, plan.job_id))
    plan = replace(plan, splits=in_task_order(splits))
    plan.conf.setInt(settings.MAPS, len(plan.splits))
    return plan


def plan_components(original: Configuration, new_api: bool) -> JobPlan:
    """The job's plan without its splits, on a copy of its settings."""
    conf, job_id = type(original)(original), new_job_id()
    conf.set(settings.JOB_ID, str(job_id))
    conf.setBoolean(settings.NEW_API, new_api)
    conf.set(settings.WORKING_DIR, str(settings.working_directory(conf)))
    conf.setIfUnset(settings.USER, user_name())
    cache.adopt_options(conf)
    reduces = settings.reduces(conf)
    if reduces < 0:
        raise ValueError(f"{settings.REDUCES} is {reduces}; a job has 0 or more reducers")

    def find(role: Role, protocol: type) -> Any:
        return _checked(role.find(conf, new_api), protocol, role.name.replace("_", " ").lower())

    mapper = find(Role.MAPPER, MapStep)
    plan = JobPlan(
        job_id,
        conf,
        input=find(Role.INPUT_FORMAT, Input),
        mapper=_checked(conf.getClass(settings.MAP_RUNNER, None), MapStep, "map runnable") or mapper,
        combiner=find(Role.COMBINER, ReduceStep),
        partitioner=find(Role.PARTITIONER, object),
        reducer=find(Role.REDUCER, ReduceStep),
        output=find(Role.OUTPUT_FORMAT, Output),
        committer=_checked(conf.getClass(settings.COMMITTER, None), Committer, "output committer"),
        reduces=reduces,
    )
    if reduces:
        _check_shuffle(plan)
    return plan


def _checked(cls: Any, protocol: type, role: str) -> Any:
    if cls is not None and not issubclass(cls, protocol):
        base = "Reducer" if protocol is ReduceStep else role.title().replace(" ", "")
        raise TypeError(f"{cls.__qualname__} cannot be the job's {role}: it must extend {base}, of either API")
    if hasattr(cls, "_check_definition"):
        cls._check_definition()
    return cls


def _check_shuffle(plan: JobPlan) -> None:
    conf = plan.conf
    settings.sort_buffer_bytes(conf)
    if conf.getBoolean(settings.COMPRESS_MAP_OUTPUT, False):
        settings.map_output_codec(conf)
    key, value = settings.map_output_key_class(conf), settings.map_output_value_class(conf)
    for cls, part in ((key, "Key"), (value, "Value")):
        if not (hasattr(cls, "write") and hasattr(cls, "readFields")):
            raise TypeError(
                f"{cls.__qualname__} cannot be shuffled, because it is not a Writable. "
                f"Call setMapOutput{part}Class with one, such as Text or IntWritable."
            )
        check_fields(cls)
    if not hasattr(plan.partitioner, "getPartition"):
        raise TypeError(f"{plan.partitioner.__qualname__} cannot be the job's partitioner: it must extend Partitioner")
    for setting in (settings.SORT_COMPARATOR, settings.GROUPING_COMPARATOR, settings.COMBINER_COMPARATOR):
        comparator = conf.getClass(setting, None)
        if comparator and not hasattr(comparator, "compare"):
            raise TypeError(f"{comparator.__qualname__} cannot be a comparator: it must extend WritableComparator")
