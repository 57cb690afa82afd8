import gc
import tracemalloc

from hadoopy.conf import Configuration
from hadoopy.core.counters import Counters
from hadoopy.core.events import AttemptSucceeded, JobStarted, SplitSummary
from hadoopy.core.ids import JobID, TaskAttemptID
from hadoopy.core.status import JobState

TASKS, COUNTERS = 20, 900


def test_a_finished_tasks_counters_take_a_few_bytes_each_and_can_still_be_read():
    state = JobState(JobStarted(JobID("local", 1), "", Configuration(), "local", (SplitSummary("", 0),) * TASKS, 0))

    def finish(task):
        counters = Counters.from_data({"group": {str(number): number for number in range(COUNTERS)}})
        state.apply(AttemptSucceeded(TaskAttemptID(task.id, 0), counters))

    finish(state.maps[0])
    tracemalloc.start()
    for task in state.maps[1:]:
        finish(task)
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 16 * TASKS * COUNTERS
    assert state.maps[3].counters.findCounter("group", "7").getValue() == 7
    assert state.counters().findCounter("group", "7").getValue() == 7 * TASKS
