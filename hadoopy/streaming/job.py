"""StreamJob: a Streaming command line, run as a Tool."""

import logging
import sys
from collections.abc import Sequence

from hadoopy.conf import Configured
from hadoopy.conf.secrets import mask_text, masked_settings
from hadoopy.core.dialect import OLD
from hadoopy.core.events import AttemptFailed
from hadoopy.core.status import JobState
from hadoopy.mapred import JobConf
from hadoopy.streaming import options
from hadoopy.streaming.assembly import assemble
from hadoopy.streaming.debugging import watch_steps
from hadoopy.streaming.pitfalls import pitfalls
from hadoopy.submit.submission import submit
from hadoopy.util import Tool

FAILED = 1
NOT_LAUNCHED = 5

logger = logging.getLogger("hadoopy.streaming.StreamJob")


class StreamJob(Configured, Tool):
    """Runs the job that the options of `hadoopy streaming` describe."""

    @staticmethod
    def createJob(args: Sequence[str]) -> JobConf:
        """The job's settings, to change further and to submit with JobClient. Bad options raise ValueError."""
        job = JobConf()
        return _prepared(job, options.parse(job, args))

    def run(self, args: Sequence[str]) -> int:
        """Gives 0 for success, 1 for bad options or a failed job, and 5 for a job that could not be submitted."""
        if not args:
            print(options.USAGE, end="", file=sys.stderr)
            return FAILED
        job = JobConf(self.getConf() or True)
        try:
            given = options.parse(job, args)
            if "help" in given:
                print(options.USAGE, end="")
                return 0
            _prepared(job, given)
        except (OSError, ValueError) as error:
            print(mask_text(f"{error}\nTry `hadoopy streaming -help` for more information"), file=sys.stderr)
            return _failed(FAILED)
        if "verbose" in given:
            print("".join(f"STREAM: {name}={value}\n" for name, value in masked_settings(job).items()), end="")
        return _submit(job, given["output"][0], background="background" in given)


def _prepared(job: JobConf, given: options.Options) -> JobConf:
    assemble(job, given)
    for pitfall in pitfalls(job):
        logger.warning("%s", mask_text(pitfall))
    watch_steps(job)
    return job


def _submit(job: JobConf, output: str, background: bool) -> int:
    try:
        running = submit(job, OLD, watched=not background)
    except (OSError, TypeError, ValueError) as error:
        logger.error("Error Launching job : %s", mask_text(str(error)))
        return _failed(NOT_LAUNCHED)
    if background:
        logger.info("Job %s is running in background.", running.plan.job_id)
    elif not running.wait(watched=True):
        # Again, since the counters may have pushed it off the screen.
        logger.error("Job not successful! %s%s", running.state.failure.partition("\n")[0], _as_option(running.state))
        return _failed(FAILED)
    logger.info("Output directory: %s", mask_text(output))
    return 0


def _as_option(state: JobState) -> str:
    """A further line that spells, for the command line, the setting that the failure asks for. Or else nothing."""
    for event in state.completions:
        if isinstance(event, AttemptFailed) and event.remedy and event.message == state.failure:
            return "\nOn the command line, that is -D {}={}".format(*event.remedy)
    return ""


def _failed(status: int) -> int:
    print("Streaming Command Failed!", file=sys.stderr)
    return status
