"""The part of a hadoopy run that more cores would not shorten, from the times in its job records."""

import itertools

from attrs import frozen

from hadoopy.history.records import History


@frozen
class Phase:
    """The maps or the reduces of one job: all their seconds, and the longest task's."""

    total: float
    longest: float


@frozen
class Profile:
    """Seconds before the first task, after the last, and those that the driver took between and beside tasks."""

    start: float
    driver: float
    finish: float
    phases: list[Phase]

    @property
    def serial(self):
        return self.start + self.driver + self.finish

    def speed_up(self, cores, as_cut=False):
        """Over one core, by Amdahl's law. `as_cut` keeps today's tasks, so no phase is shorter than its longest."""
        parallel = sum(max(phase.total / cores, phase.longest * as_cut) for phase in self.phases)
        return (self.serial + sum(phase.total for phase in self.phases)) / (self.serial + parallel)


def profile(folder, began, ended, own_cpu_seconds, cores):
    """None for a program that left no record. The times are since the epoch, and the CPU time is the driver's own."""
    history = History(str(folder))
    jobs = [history.record(summary.id) for summary in history.summaries()]
    phases = [
        sorted((attempt.started, attempt.ended) for attempt in job.counted(kind))
        for job, kind in itertools.product(jobs, ("map", "reduce"))
    ]
    return profile_of(sorted(filter(None, phases)), began, ended, own_cpu_seconds, cores) if jobs else None


def profile_of(phases, began, ended, own_cpu_seconds, cores):
    """Each phase lists its tasks' starts and ends, in order of starting."""
    bounds = [(tasks[0][0], max(end for _, end in tasks)) for tasks in phases]
    start, finish = bounds[0][0] - began, ended - bounds[-1][1]
    waits = [later[0] - earlier[1] for earlier, later in itertools.pairwise(bounds)]
    for tasks in phases:
        # Once every core is busy, each task takes the core that the next one to end gives up.
        waits += [begin - end for (begin, _), end in zip(tasks[cores:], sorted(end for _, end in tasks), strict=False)]
    driver = max(sum(max(wait, 0) for wait in waits), own_cpu_seconds - start - finish)
    lengths = [[end - begin for begin, end in tasks] for tasks in phases]
    return Profile(start, driver, finish, [Phase(sum(seconds), max(seconds)) for seconds in lengths])
