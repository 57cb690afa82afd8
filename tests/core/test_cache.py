import io
import os
import pathlib
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest

from hadoopy.filecache import DistributedCache
from hadoopy.fs import FileSystem, Path
from hadoopy.mapreduce import Mapper
from hadoopy.mapreduce.lib.input import FileInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat
from hadoopy.util import GenericOptionsParser
from tests.library.jobs import new_job, run, write


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Reads(Mapper):
    """Writes the content of each file that its input names."""

    def map(self, key, value, context):
        context.write(pathlib.Path(str(key)).read_text(), None)


def reading(tmp_path, *names, options=(), mapper=Reads):
    job = new_job(write(tmp_path, "".join(f"{name}\n" for name in names)), mapper, reducers=0)
    GenericOptionsParser(job.getConfiguration(), list(options))
    return job


def contents(job):
    return run(job)["part-m-00000"].splitlines()


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)


def tarred(path, members, mode="w:gz"):
    """A member's content is text, or a Path for a link to it."""
    with tarfile.open(path, mode) as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            data = content.encode() if isinstance(content, str) else content if isinstance(content, bytes) else b""
            if isinstance(content, pathlib.PurePath):
                info.type, info.linkname = tarfile.SYMTYPE, str(content)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))


@pytest.mark.parametrize("runner", ["local", "inline"])
def test_tasks_open_files_by_short_name_and_relative_paths_stay_the_callers(tmp_path, runner):
    (tmp_path / "side/folder").mkdir(parents=True)
    for name in ("é b.txt", "100%.txt", "long-name", "folder/inner"):
        write(tmp_path / "side", name, name)
    options = ["-jt", runner, "-files", "side/é b.txt,side/100%.txt,side/long-name#short,side/folder/"]
    job = reading(tmp_path, "é b.txt", "100%.txt", "short", "folder/inner", options=options)
    FileInputFormat.setInputPaths(job, "in")
    FileOutputFormat.setOutputPath(job, "relative")
    assert contents(job) == ["é b.txt", "100%.txt", "long-name", "folder/inner"]
    assert (tmp_path / "relative/_SUCCESS").exists()
    assert pathlib.Path.cwd() == tmp_path


@pytest.mark.parametrize("name", ["a b", "a,b", "a%20b", "a:b", "a?b", "a[1]", "a*"])
@pytest.mark.parametrize("form", [str, pathlib.Path, Path, lambda name: Path(name).toUri()])
def test_a_cached_file_may_have_any_name(tmp_path, name, form):
    write(tmp_path, "found", name)
    job = reading(tmp_path, name)
    job.addCacheFile(form(f"{tmp_path}/{name}"))
    assert contents(job) == ["found"]


def test_a_task_finds_its_copies_and_cannot_change_the_original(tmp_path):
    class Lists(Mapper):
        def map(self, key, value, context):
            conf = context.getConfiguration()
            (file,), (archive,) = DistributedCache.getLocalCacheFiles(conf), context.getLocalCacheArchives()
            with open(file) as by_path, open(file.toString()) as by_text:
                context.write(by_path.read(), by_text.read())
            context.write(file.getName(), os.listdir(archive)[0])
            os.remove("alias")

    write(tmp_path, "text", "a b")
    zipped(tmp_path / "x.zip", {"member": ""})
    job = reading(tmp_path, "once", mapper=Lists)
    DistributedCache.addCacheFile("a b#alias", job.getConfiguration())
    DistributedCache.addCacheArchive("x.zip", job.getConfiguration())
    assert contents(job) == ["text\ttext", "a b\tmember"]
    assert (tmp_path / "a b").read_text() == "text"


def test_a_file_system_in_a_task_still_resolves_the_callers_paths_and_short_names(tmp_path):
    class Opens(Mapper):
        def map(self, key, value, context):
            with FileSystem.get(context.getConfiguration()).open(Path(str(key))) as stream:
                context.write(stream.readLine(), None)

    (tmp_path / "side").mkdir()
    write(tmp_path, "cached", "side/a")
    write(tmp_path, "not cached", "side/b")
    job = reading(tmp_path, "alias", "side/b", mapper=Opens)
    job.addCacheFile("side/a#alias")
    assert contents(job) == ["cached", "not cached"]


def test_a_script_in_an_archive_stays_executable(tmp_path):
    class Runs(Mapper):
        def map(self, key, value, context):
            context.write(subprocess.check_output([str(key)], text=True).strip(), None)

    (tmp_path / "tools").mkdir()
    write(tmp_path, "#!/bin/sh\necho ran\n", "tools/run").chmod(0o755)
    (tmp_path / "tools/same").hardlink_to(tmp_path / "tools/run")
    for kind in ("gztar", "zip"):
        shutil.make_archive("tools", kind, "tools")
    options = ["-archives", "tools.tar.gz#t,tools.zip#z"]
    assert contents(reading(tmp_path, "t/run", "t/same", "z/run", options=options, mapper=Runs)) == ["ran"] * 3


def test_archives_are_unpacked_under_their_names(tmp_path):
    zipped(tmp_path / "a b.zip", {"d/x": "zip"})
    tarred(tmp_path / "t.tgz", {"d/x": "tar", "link": pathlib.PurePath("d/x")})
    tarred(tmp_path / "plain.tar", {"x": "plain", "last.zip": (tmp_path / "a b.zip").read_bytes()}, "w")
    options = ["-archives", "a b.zip,t.tgz#t,plain.tar"]
    job = reading(tmp_path, "a b.zip/d/x", "t/d/x", "t/link", "plain.tar/x", options=options)
    assert contents(job) == ["zip", "tar", "tar", "plain"]


def test_the_extension_alone_says_how_an_archive_is_unpacked(tmp_path):
    write(tmp_path, "as it is", "notes.txt")
    zipped(tmp_path / "book.xlsx", {"x": "inside"})
    zipped(tmp_path / "LOUD.JAR", {"x": "jar"})

    class Kinds(Mapper):
        def map(self, name, value, context):
            context.write(None, "folder" if os.path.isdir(str(name)) else "file")

    names = ["notes.txt", "book.xlsx", "LOUD.JAR"]
    job = reading(tmp_path, *names, options=["-archives", ",".join(names)], mapper=Kinds)
    assert contents(job) == ["file", "file", "folder"]


@pytest.mark.parametrize(
    ("pack", "members"),
    [
        (zipped, {"../../../../../escaped": "x"}),
        (zipped, {"{}/escaped": "x"}),
        (tarred, {"../../../../../escaped": "x"}),
        (tarred, {"link": pathlib.PurePath("../.."), "link/escaped": "x"}),
        (tarred, {"{}/escaped": "x"}),
        (tarred, {"link": pathlib.PurePath("/")}),
        (tarred, {"up": pathlib.PurePath("here/.."), "here": pathlib.PurePath(".")}),
    ],
)
def test_an_archive_that_reaches_outside_is_refused_at_submission(tmp_path, pack, members):
    bad = "bad.zip" if pack is zipped else "bad.tgz"
    pack(tmp_path / bad, {name.format(tmp_path): content for name, content in members.items()})
    job = reading(tmp_path, "in", options=["-D", f"mapreduce.cluster.local.dir={tmp_path}/a/b/c", "-archives", bad])
    with pytest.raises(OSError, match="Cannot unpack the cached archive .*bad"):
        job.submit()
    assert not list(tmp_path.rglob("escaped"))
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: data[:60] + bytes(99) + data[159:]]
)
@pytest.mark.parametrize("pack", [zipped, tarred])
def test_a_damaged_archive_is_named(tmp_path, pack, damage):
    bad = "bad.zip" if pack is zipped else "bad.tgz"
    pack(tmp_path / bad, {"x": str(list(range(5000)))})
    write(tmp_path, damage((tmp_path / bad).read_bytes()), bad)
    with pytest.raises(OSError, match="Cannot unpack the cached archive .*bad"):
        reading(tmp_path, "in", options=["-archives", bad]).submit()


@pytest.mark.parametrize(
    ("entries", "message"),
    [(["missing"], "does not exist"), (["in#../x"], "plain name"), (["in#x", "other#x"], "both go by 'x'")],
)
def test_a_bad_entry_is_refused_at_submission(tmp_path, entries, message):
    write(tmp_path, "", "other")
    job = reading(tmp_path, "in")
    job.setCacheFiles(entries)
    with pytest.raises((OSError, ValueError), match=message):
        job.submit()


SHOUT = """
from hadoopy.mapreduce import Mapper
class Shout(Mapper):
    def map(self, key, value, context):
        context.write(str(value).upper(), None)
"""
DRIVER = """
import sys
from hadoopy.mapreduce import Job
from hadoopy.mapreduce.lib.input import FileInputFormat
from hadoopy.mapreduce.lib.output import FileOutputFormat
from hadoopy.util import GenericOptionsParser
job = Job()
GenericOptionsParser(job.getConfiguration(), sys.argv[1:])
job.setNumReduceTasks(0)
FileInputFormat.addInputPath(job, "in")
FileOutputFormat.setOutputPath(job, "out")
sys.exit(not job.waitForCompletion())
"""


@pytest.mark.parametrize(
    ("library", "module"), [("my lib/loud.py", "loud"), ("my lib", "loud"), ("x.zip", "loud"), ("x.whl", "pkg.loud")]
)
def test_a_class_named_in_a_setting_may_live_in_a_library(tmp_path, library, module):
    (tmp_path / "my lib").mkdir()
    write(tmp_path, SHOUT, "my lib/loud.py")
    zipped(tmp_path / "x.zip", {"loud.py": SHOUT})
    zipped(tmp_path / "x.whl", {"pkg/__init__.py": "", "pkg/loud.py": SHOUT})
    write(tmp_path, "hello\n")
    options = ["-libjars", library, "-D", f"mapreduce.job.map.class={module}.Shout"]
    subprocess.run([sys.executable, "-c", DRIVER, *options], check=True)
    assert (tmp_path / "out/part-m-00000").read_text() == "HELLO\n"


@pytest.mark.parametrize("library", ["lib/cached_pkg", "lib", "lib.zip"])
def test_tasks_import_from_the_class_path_what_the_driver_cannot(tmp_path, library):
    class Imports(Mapper):
        def map(self, key, value, context):
            import cached_pkg

            context.write(cached_pkg.WORD, None)

    (tmp_path / "lib/cached_pkg").mkdir(parents=True)
    write(tmp_path, "WORD = 'shipped'", "lib/cached_pkg/__init__.py")
    zipped(tmp_path / "lib.zip", {"cached_pkg/__init__.py": "WORD = 'shipped'"})
    job = reading(tmp_path, "once", mapper=Imports)
    job.addFileToClassPath(library)
    assert contents(job) == ["shipped"]
