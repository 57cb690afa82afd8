"""Runs a program with each of its jobs cut down to a sample, and with every change to files held back."""

import contextlib
import logging
import sys
import threading
from collections.abc import Callable

import attrs

from hadoopy.conf import Configuration
from hadoopy.conf.secrets import mask_text, scrubber
from hadoopy.core import settings
from hadoopy.core.attempts import describe
from hadoopy.core.commit.staging import StagedOutput
from hadoopy.core.plan import JobPlan
from hadoopy.explain.enclosure import Enclosure
from hadoopy.explain.overlay import shown
from hadoopy.explain.remote import RemoteOverlay
from hadoopy.explain.sample_run import Limits, SampleRun, writes_files
from hadoopy.explain.story import Failure, Story
from hadoopy.formats.input_paths import InputPaths
from hadoopy.formats.output_files import OutputPaths
from hadoopy.fs import FileSystem, Path
from hadoopy.history.units import plural
from hadoopy.runners.driver import SubmittedJob
from hadoopy.submit import submission
from hadoopy.views.text import printable, printable_lines

_MOST_ACTIONS = 8


class Rehearsal:
    """Running one patches and confines this process for good, so run it in a fork."""

    def __init__(self, program: str, limits: Limits, enclosure: Enclosure) -> None:
        self._story = Story(printable(mask_text(program)), enclosure.confined)
        self._limits = limits
        self._enclosure, self._overlay = enclosure, enclosure.overlay
        self._scrubbers: list[Callable[[str], str]] = [mask_text]
        self._one_job_at_a_time = threading.Lock()
        self._cut_short = False

    def run(self, start: Callable[[], int], arguments: list[str]) -> Story:
        self._enclosure.enter(arguments)
        submission.interceptor = self._submit
        logging.getLogger("hadoopy").setLevel(logging.CRITICAL)
        try:
            # What the program prints comes from a sample, and must not pass for the report.
            with contextlib.redirect_stdout(sys.stderr):
                self._note_status(start())
        except SystemExit as request:
            self._note_status(request.code)
        except Exception as error:
            if not self._failure_is_explained():
                message, trace = describe(error)
                self._story.failure = Failure(self._safe(message), self._safe(trace))
        self._note_held_back()
        return self._story

    def _failure_is_explained(self) -> bool:
        """Whether the report already says why the program did not end well."""
        return self._cut_short or any(job.failure for job in self._story.jobs[-1:])

    def _safe(self, text: str) -> str:
        for scrub in self._scrubbers:
            text = scrub(text)
        return printable_lines(text)

    def _note_status(self, status: object) -> None:
        if status and not self._failure_is_explained():
            self._story.notes.append(self._safe(f"The program ended with status {status}."))

    def _note_held_back(self) -> None:
        if actions := list(self._overlay.held_back):
            more = f"; and {len(actions) - _MOST_ACTIONS:,} more" * (len(actions) > _MOST_ACTIONS)
            self._story.notes.append(self._safe(f"A real run would also {'; '.join(actions[:_MOST_ACTIONS])}{more}."))

    def _submit(self, plan: JobPlan) -> SubmittedJob:
        with self._one_job_at_a_time:
            self._scrubbers.append(scrubber(plan.conf))
            self._count_job()
            _prepare_settings(conf := plan.new_conf(), self._overlay.scratch)
            plan = attrs.evolve(plan, conf=conf)
            notes = self._clear_output(plan)
            if writes_files(plan):
                plan = submission.with_output_checked(plan)
            run = SampleRun(submission.with_splits(plan), self._limits, self._enclosure)
            self._story.jobs.append(run.story(notes))
            return run.job

    def _count_job(self) -> None:
        """A program that repeats a job until it converges might never do so on a sample."""
        if len(self._story.jobs) == self._limits.jobs:
            reason = f"explain stopped the program after {plural(self._limits.jobs, 'job')}; --jobs allows more."
            self._story.notes += [reason] * (not self._cut_short)
            self._cut_short = True
            raise OSError(reason)

    def _clear_output(self, plan: JobPlan) -> list[str]:
        """Hides an output folder that was there before, unless the job's input is in it."""
        if not (folder := OutputPaths.getOutputPath(plan.conf)):
            return []
        file_system, staged = folder.getFileSystem(plan.conf), StagedOutput(folder, plan.conf)
        self._hide(file_system, staged.staging)
        holds_input = any(map(staged.output.contains, InputPaths.getInputPaths(plan.conf)))
        if holds_input or not self._hide(file_system, staged.output):
            return []
        return [self._safe(f"{shown(staged.output)} exists. A real run would stop until it is removed.")]

    def _hide(self, file_system: FileSystem, path: Path) -> bool:
        if isinstance(file_system, RemoteOverlay):
            if found := file_system.is_users(path):
                file_system.forget(path)
        elif found := self._enclosure.files.is_users(name := str(file_system.local_path(path))):
            self._enclosure.files.forget(name)
        return found


def _prepare_settings(conf: Configuration, folder: str) -> None:
    """One try for each task, one task at a time so that the report is always the same, and nothing recorded."""
    if conf.getTrimmed(settings.RUNNER, "local") != "inline":
        conf.set(settings.RUNNER, "local")
    conf.set("mapreduce.cluster.local.dir", folder)
    for count in (settings.MAP_ATTEMPTS, settings.REDUCE_ATTEMPTS, settings.WORKERS):
        conf.setInt(count, 1)
    for switch in ("hadoopy.history.enabled", settings.PROFILE):
        conf.setBoolean(switch, False)
