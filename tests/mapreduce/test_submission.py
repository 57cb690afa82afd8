"""What submission refuses, because Java's compiler would have."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from hadoopy import mapred, mapreduce
from hadoopy.core.dialect import NEW
from hadoopy.core.scope import current_task
from hadoopy.io import Text, WritableComparable
from hadoopy.submit.submission import plan_components
from tests.behaviour.kit import Jobs, NewApi, words


@pytest.fixture
def jobs(tmp_path):
    return Jobs(NewApi(), "inline", {"mapreduce.framework.name": "inline"}, tmp_path)


def nothing(self, *arguments):
    pass


@pytest.mark.parametrize(
    ("role", "base", "name", "fix"),
    [
        ("reducer", mapreduce.Reducer, "Reduce", r"reduce\(self, key, values, context\)"),
        ("mapper", mapreduce.Mapper, "cleanUp", r"cleanup\(self, context\)"),
        ("mapper", mapreduce.Mapper, "set_up", r"setup\(self, context\)"),
        ("mapper", mapreduce.Mapper, "mapper", r"map\(self, key, value, context\)"),
        ("mapper", mapreduce.Mapper, "configure", r"setup\(self, context\)"),
        ("combiner", mapred.Reducer, "cleanup", r"close\(self\)"),
        ("partitioner", mapreduce.Partitioner, "get_partition", r"getPartition\("),
    ],
)
def test_a_method_that_would_never_be_called_is_refused_with_its_right_name(jobs, role, base, name, fix):
    with pytest.raises(TypeError, match=f"Mine.{name} would never be called. Name it {fix}"):
        jobs.start(**{role: type("Mine", (base,), {name: nothing, "__module__": __name__})})


def test_a_helper_that_the_class_itself_calls_may_have_any_name(jobs):
    class Mine(mapreduce.Mapper):
        def map(self, key, value, context):
            self.close(context)

        def close(self, context):
            context.write("closed", 1)

    assert jobs.run(mapper=Mine).text == "closed\t1\n" * 2


def test_the_other_apis_signature_is_refused(jobs):
    class Mine(mapreduce.Mapper):
        def map(self, key, value, output, reporter):
            pass

    with pytest.raises(TypeError, match=r"calls map\(self, key, value, context\).*other API"):
        jobs.start(mapper=Mine)


def test_a_class_in_the_wrong_role_is_refused(jobs):
    with pytest.raises(TypeError, match="cannot be the job's mapper: it must extend Mapper"):
        jobs.start(mapper=mapreduce.Reducer)


def test_a_shuffled_class_must_be_a_writable(jobs):
    with pytest.raises(TypeError, match="str cannot be shuffled.*setMapOutputKeyClass"):
        jobs.start(mapper=words, key=str)


def test_a_writable_whose_instances_would_share_a_field_is_refused(jobs):
    class Name(WritableComparable):
        text = Text()

        def write(self, out):
            self.text.write(out)

        def readFields(self, inp):
            self.text.readFields(inp)

    with pytest.raises(TypeError, match="Set self.text in __init__"):
        jobs.start(mapper=words, key=Name)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("mapreduce.framework.name", "yarn"),
        ("mapreduce.job.reduces", "-1"),
        ("mapreduce.task.io.sort.mb", "0"),
        ("fs.defaultFS", "gopher://nowhere"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_by_its_value(jobs, name, value):
    with pytest.raises((ValueError, OSError), match=value.partition(":")[0]):
        jobs.start(settings={name: value}, mapper=words)
    assert jobs.leftovers() == []


def test_a_submitted_job_s_settings_cannot_change(jobs):
    plan = plan_components(jobs.describe().getConfiguration(), NEW)
    with pytest.raises(RuntimeError, match="change a copy"):
        plan.conf.set("a", "b")
    plan.new_conf().set("a", "b")
    assert plan.conf.get("a") is None


def test_a_thread_that_a_task_starts_belongs_to_that_task(jobs):
    def ask_on_a_thread(key, value, task):
        with ThreadPoolExecutor() as pool:
            task.write(pool.submit(lambda: str(current_task().attempt.getTaskID().getId())).result(), 1)

    assert jobs.run(mapper=ask_on_a_thread).text == "0\t1\n1\t1\n"
