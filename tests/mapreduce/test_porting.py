"""Slips that Java's compiler would catch, and the less usual spellings that programs use."""

import contextlib
import functools
import io

import pytest

from hadoopy import mapred
from hadoopy.conf import Configuration, Configured
from hadoopy.core.class_checks import check_fields
from hadoopy.fs import FileStatus, FileSystem, Path
from hadoopy.fs.permission import FsPermission
from hadoopy.io import Text, Writable
from hadoopy.io.compress import GzipCodec
from hadoopy.mapreduce import Job, Mapper, MRJobConfig, Reducer, TaskAttemptContextImpl, TaskCounter
from hadoopy.mapreduce.lib.output import FileOutputCommitter
from hadoopy.util import StringUtils


def yields(self, key, value, context):
    yield key, value


def returns(self, key, value, context):
    for word in str(value).split():
        return word, 1


def returns_old(self, key, values, output, reporter):
    return [(key, sum(values))]


def returns_after_emitting(self, key, value, context):
    return [print(context) for _ in range(2)], key


def three(self, key, value, context):
    pass


@pytest.mark.parametrize(
    ("base", "methods", "message"),
    [
        (Mapper, {"map": yields}, "uses yield"),
        (Mapper, {"map": yields, "setup": lambda self, context: map(int, "12")}, "uses yield"),
        (Mapper, {"mapBatch": lambda self, batch, context: None}, "Extend BatchMapper"),
        (Mapper, {"map": returns}, r"Slip.map returns its output.*context.write"),
        (mapred.Reducer, {"reduce": returns_old}, "Slip.reduce returns its output"),
        (Reducer, {"reduse": three}, r"Name it reduce\(self, key, values, context\)"),
    ],
)
def test_a_class_that_could_not_work_is_refused(base, methods, message):
    with pytest.raises(TypeError, match=message):
        type("Slip", (base,), methods)._check_definition()


@pytest.mark.parametrize(
    "methods",
    [{"reduced": lambda self: 1}, {"reduce2": three, "reduce": three}],
)
def test_a_helper_with_a_similar_name_is_let_through(methods):
    assert type("Fine", (Reducer,), methods)._check_definition() is None


@pytest.mark.parametrize(
    "methods",
    [
        {"map": returns_after_emitting},
        {"map": lambda self, key, value, context: self.store(key, value)},
        {"map": returns, "run": lambda self, context: None},
        {"map": returns, "cleanup": lambda self, context: None},
    ],
)
def test_a_result_that_may_have_a_use_is_let_through(methods):
    assert type("Fine", (Mapper,), methods)._check_definition() is None


class ClosesItself(Mapper):
    def run(self, context):
        with contextlib.closing(self):
            super().run(context)

    def close(self):
        pass


class CallsByName(Mapper):
    def setup(self, context):
        getattr(self, context.getConfiguration().get("step"))(context)

    def configure(self, context):
        pass


class ClosesInADecoratedMethod(Mapper):
    @contextlib.contextmanager
    def session(self):
        yield
        self.close()

    def close(self):
        pass


class ListsItsSteps(Mapper):
    def configure(self, context):
        pass

    STEPS = {"first": configure}


class HasAPartial(Mapper):
    def mapper(self, key, value, context, prefix):
        pass

    map = functools.partialmethod(mapper, prefix="x")


class RunsItsOwnGenerator(Mapper):
    def map(self, line):
        yield line, 1

    def run(self, context):
        while context.nextKeyValue():
            for pair in self.map(context.getCurrentValue()):
                context.write(*pair)


class IsUsedByAnother(Mapper):
    def close(self):
        pass


def use_and_close():
    IsUsedByAnother().close()


class IsConfigurable(Mapper, mapred.JobConfigurable):
    def configure(self, job):
        pass


@pytest.mark.parametrize(
    "cls",
    [
        ClosesItself,
        CallsByName,
        ClosesInADecoratedMethod,
        ListsItsSteps,
        HasAPartial,
        RunsItsOwnGenerator,
        IsUsedByAnother,
        IsConfigurable,
    ],
)
def test_a_method_that_something_may_call_is_let_through(cls):
    assert cls._check_definition() is None


def test_using_its_own_attributes_does_not_hide_a_slip():
    class Slip(Mapper):
        def setup(self, context):
            super().setup(context)
            self.seen, self.count = {}, 0

        def map(self, key, value, context):
            self.count += 1
            self.last = value
            self.seen[key] = self.count

        def close(self):
            pass

    with pytest.raises(TypeError, match="Name it cleanup"):
        Slip._check_definition()


@pytest.mark.parametrize(("package", "module", "name"), [("io", "dataclasses", "field"), ("util", "random", "Random")])
def test_a_star_import_leaves_a_python_name_that_hadoop_s_package_lacks_alone(package, module, name):
    names = {}
    exec(f"from {module} import {name}\nfrom hadoopy.{package} import *", names)
    assert names[name].__module__ == module


def test_a_writable_method_in_the_wrong_case_is_refused():
    with pytest.raises(TypeError, match=r"Name it toString\(self\)"):
        check_fields(type("Word", (Text,), {"tostring": lambda self: ""}))


def test_a_list_that_every_instance_would_read_into_is_refused():
    class Bag(Writable):
        items = []

        def write(self, out):
            out.writeUTF(",".join(self.items))

        def readFields(self, inp):
            self.items[:] = filter(None, inp.readUTF().split(","))

    with pytest.raises(TypeError, match=r"Bag\.items is a class attribute"):
        check_fields(Bag)


def test_a_default_that_reading_replaces_may_be_a_class_attribute():
    class Node(Writable):
        name, links = None, []

        def write(self, out):
            out.writeUTF(self.name)
            out.writeUTF(",".join(self.links))

        def readFields(self, inp):
            self.name, self.links = inp.readUTF(), inp.readUTF().split(",")

    assert check_fields(Node) is None


def test_a_writable_may_share_a_scratch_object_and_a_table():
    class Word(Writable):
        KINDS, scratch = ["noun", "verb"], Text()
        kind, word = "noun", ""

        def write(self, out):
            self.scratch.set(self.word)
            self.scratch.write(out)
            out.writeByte(self.KINDS.index(self.kind))

        def readFields(self, inp):
            self.scratch.readFields(inp)
            self.word, self.kind = self.scratch.toString(), self.KINDS[inp.readByte()]

    check_fields(Word)
    assert Word.scratch == Text()


def test_the_cache_calls_of_a_job_also_take_a_configuration():
    conf = Configuration()
    Job.addCacheFile("a#b", conf)
    job = Job(conf)
    job.addCacheFile("c")
    assert (Job.getCacheFiles(conf), job.getCacheFiles()) == (["a#b"], ["a#b", "c"])


def test_an_attempt_s_folder_can_be_asked_of_the_committer_class(tmp_path):
    context = TaskAttemptContextImpl(Configuration())
    expected = FileOutputCommitter(tmp_path / "out", context).getWorkPath()
    assert FileOutputCommitter.getTaskAttemptPath(context, tmp_path / "out") == expected


def test_constants_and_old_counter_names_reach_the_same_things():
    job = Job()
    job.setNumReduceTasks(3)
    assert job.getConfiguration().getInt(MRJobConfig.NUM_REDUCES, 0) == 3
    assert mapred.JobContext.MAP_INPUT_FILE == Mapper.Context.MAP_INPUT_FILE == "mapreduce.map.input.file"
    assert mapred.JobStatus.State.KILLED.getValue() == mapred.JobStatus.KILLED == 5
    assert mapred.Task.Counter.MAP_INPUT_RECORDS is TaskCounter.MAP_INPUT_RECORDS


@pytest.mark.parametrize("cls", [Configured, Mapper, Job, mapred.MapReduceBase, GzipCodec, FileStatus])
def test_get_class_gives_an_object_s_class(cls):
    assert cls().getClass() is cls


def test_a_file_status_takes_hadoop_s_longer_arguments_and_copies():
    status = FileStatus(FileStatus(5, False, 1, 64, 10, 20, FsPermission(0o640), "ann", None, Path("a")))
    facts = status.getLen(), status.getAccessTime(), str(status.getPermission()), status.getOwner(), status.getPath()
    assert facts == (5, 20, "rw-r-----", "ann", Path("a"))


def test_the_output_filter_leaves_the_part_files(tmp_path):
    for name in ("_SUCCESS", "_logs", "part-00000"):
        (tmp_path / name).touch()
    listed = FileSystem.get(Configuration()).listStatus(tmp_path, mapred.Utils.OutputFileUtils.OutputFilesFilter())
    assert [status.getPath().getName() for status in listed] == ["part-00000"]


@pytest.mark.parametrize("codec", [None, GzipCodec()])
def test_a_text_wrapper_takes_the_streams(tmp_path, codec):
    fs, path = FileSystem.get(Configuration()), tmp_path / "lines"
    with io.TextIOWrapper(codec.createOutputStream(fs.create(path)) if codec else fs.create(path), "utf-8") as out:
        out.write("é\r\nb\n")
    with io.TextIOWrapper(codec.createInputStream(fs.open(path)) if codec else fs.open(path), "utf-8") as lines:
        assert list(lines) == ["é\n", "b\n"]


def test_times_and_percentages_print_as_in_hadoop():
    times = [StringUtils.formatTime(time) for time in (3725000, 3600000, 61000)]
    assert times == ["1hrs, 2mins, 5sec", "1hrs, 0sec", "1mins, 1sec"]
    assert (StringUtils.formatPercent(0.12345, 2), StringUtils.formatPercent(0.125, 0)) == ("12.35%", "13%")
