"""Turns either API's description of a job into a plan, refusing what could not work, and starts it."""

import logging
from collections.abc import Callable

import attrs

from hadoopy.conf import Configuration
from hadoopy.core import cache, settings
from hadoopy.core.class_checks import check_fields
from hadoopy.core.dialect import NEW, NEW_API, Dialect
from hadoopy.core.ids import new_job_id
from hadoopy.core.plan import JobPlan
from hadoopy.core.protocol import Component
from hadoopy.core.shuffle.declared import check_declared
from hadoopy.core.splits import in_task_order
from hadoopy.core.user_code import own_methods
from hadoopy.formats.db import committer_wrapper
from hadoopy.fs.store import user_name
from hadoopy.io.writables.comparators import refuse_slips
from hadoopy.java.classes import is_stock
from hadoopy.runners.driver import SubmittedJob, runner_class
from hadoopy.submit.roles import Role
from hadoopy.util import ReflectionUtils

logger = logging.getLogger("hadoopy.mapreduce.JobSubmitter")
# When set, it is handed every job that this process submits, before the job has touched anything.
interceptor: Callable[[JobPlan], SubmittedJob] | None = None


def submit(conf: Configuration, dialect: Dialect, watched: bool) -> SubmittedJob:
    plan = plan_components(conf, dialect)
    runner_class(plan.conf)
    if interceptor:
        return interceptor(plan)
    plan = with_splits(with_output_checked(plan))
    if watched:
        logger.info("number of splits:%d", len(plan.splits))
    return SubmittedJob(plan, watched)


def plan_components(original: Configuration, dialect: Dialect) -> JobPlan:
    """The job's plan without its splits."""
    conf, job_id, new_api = type(original)(original), new_job_id(), dialect == NEW
    conf.set(settings.JOB_ID, str(job_id))
    conf.setBoolean(NEW_API, new_api)
    conf.set(settings.WORKING_DIR, str(settings.working_directory(conf)))
    conf.setIfUnset(settings.USER, user_name())
    cache.adopt_options(conf)
    mapper = Role.MAPPER.find(conf, new_api)
    plan = JobPlan(
        job_id=job_id,
        conf=conf,
        dialect=dialect,
        input=Role.INPUT_FORMAT.find(conf, new_api),
        mapper=mapper,
        combiner=Role.COMBINER.find(conf, new_api),
        partitioner=Role.PARTITIONER.find(conf, new_api),
        reducer=Role.REDUCER.find(conf, new_api),
        output=Role.OUTPUT_FORMAT.find(conf, new_api),
        committer=conf.getClass(settings.COMMITTER, None),
        wrap_committer=committer_wrapper(conf),
        reduces=settings.reduces(conf),
    )
    # The old API's MapRunnable takes the mapper's place, and makes the mapper itself.
    if map_runner := conf.getClass(settings.MAP_RUNNER, None):
        plan = attrs.evolve(plan, mapper=map_runner)
    parts: list[type | None] = [plan.mapper, plan.combiner, plan.partitioner, plan.reducer]
    if map_runner and is_stock(map_runner):
        parts.append(mapper)
    for cls in (*parts, plan.input, plan.output):
        if cls and issubclass(cls, Component):
            cls._check_definition()
    if plan.reduces:
        _check_shuffle(plan)
    return plan


def with_output_checked(plan: JobPlan) -> JobPlan:
    """As in Hadoop, what a format sets while it checks the output or cuts the input reaches the tasks."""
    job = plan.job_scope()
    ReflectionUtils.newInstance(plan.output, job.conf)._check_output(job)
    return attrs.evolve(plan, conf=job.conf)


def with_splits(plan: JobPlan) -> JobPlan:
    job = plan.job_scope()
    splits = in_task_order(ReflectionUtils.newInstance(plan.input, job.conf)._plan_splits(job))
    job.conf.setInt(settings.MAPS, len(splits))
    return attrs.evolve(plan, conf=job.conf, splits=splits)


def _check_shuffle(plan: JobPlan) -> None:
    conf = plan.conf
    settings.sort_buffer_bytes(conf)
    if conf.getBoolean(settings.COMPRESS_MAP_OUTPUT, False):
        settings.map_output_codec(conf)
    key, value = settings.map_output_key_class(conf), settings.map_output_value_class(conf)
    for cls, part in ((key, "key"), (value, "value")):
        check_declared(part, cls)
        if hasattr(cls, "readFields"):
            check_fields(cls)
    for setting in (settings.SORT_COMPARATOR, settings.GROUPING_COMPARATOR, settings.COMBINER_COMPARATOR):
        comparator = conf.getClass(setting, None)
        if comparator and not hasattr(comparator, "compare"):
            raise TypeError(f"{comparator.__qualname__} cannot be a comparator: it must extend WritableComparator")
        if comparator and not is_stock(comparator) and {"Compare", "compareTo"} & own_methods(comparator).keys():
            refuse_slips(settings.configured_comparator(plan.new_conf(), setting))
