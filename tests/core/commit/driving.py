from hadoopy.conf import Configuration
from hadoopy.core.commit.staging import StagedOutput
from hadoopy.core.ids import TaskAttemptID, TaskID, TaskType, new_job_id
from hadoopy.core.scope import JobScope, Task
from hadoopy.fs import Path


class Job:
    """Drives a commit as the engine does, with a new StagedOutput for every call."""

    def __init__(self, place, name="out", check=True):
        self.place, self.name, self.id = place, name, new_job_id()
        self.conf = Configuration(place.conf)
        self.scope = JobScope(self.conf, self.id)
        self.tasks = {}
        if check:
            self.output.check()

    @property
    def output(self):
        return StagedOutput(self.place / self.name, self.conf)

    def start(self):
        self.output.setup_job(self.scope)
        return self

    def attempt(self, task, files, number=0, commit=True):
        attempt = TaskAttemptID(TaskID(self.id, TaskType.REDUCE, task), number)
        self.tasks[attempt] = Task(self.conf, attempt)
        for name, data in files.items():
            self.place.write(Path(self.output.work_path(attempt), name), data)
        assert self.output.needs_commit(attempt) == bool(files)
        if commit:
            self.output.commit_task(self.tasks[attempt])
        return attempt

    def commit(self, winners=None, finisher=None):
        if winners is not None:
            self.scope.winners = {attempt: self.tasks[attempt].committed for attempt in winners}
        self.output.commit_job(self.scope, finisher)

    def abort(self):
        self.output.abort_job(self.scope)
