"""One script of commands, through Hadoop's FsShell and ours, each on its own copy of the same files."""

import gzip
import os
import re
import shlex

import pytest

from hadoopy.cli import fs as shell

# FsShell's own main insists on every site file that an earlier program in the shared JVM has registered.
FS_SHELL = """
public class RunFsShell {
  public static void main(String[] args) throws Exception {
    var conf = new org.apache.hadoop.conf.Configuration();
    System.exit(org.apache.hadoop.util.ToolRunner.run(conf, new org.apache.hadoop.fs.FsShell(), args));
  }
}
"""
# R is the folder on the file system under test, and L a local one.
SCRIPT = """
-mkdir R/a R/b
-mkdir R/a
-mkdir R/x/y
-mkdir -p R/x/y/z R/a
-put L/one L/two L/empty R/a
-put L/one R/a
-put -f L/one R/a
-put L/one R/a/two
-put L/one L/two R/a/two
-put L/one L/two R/missing
-put L/one R/missing/
-put L/one R/missing/one
-put L/nothing R/a
-put L/tree R/t
-copyFromLocal L/tree R/t
-put L/tree R/t
-put L/big L/packed.gz R/b
-mkdir R/a/one
-mkdir -p R/a/one
-ls R
-ls R/
-ls R/a R/nothing R/b/big
-ls R/x/y/z
-ls -R R/t
-lsr R/x
-ls -d R/a
-ls -C R/*
-ls -h R/b
-ls -S R/a
-ls -S -r R/a
-ls -r R/a
-ls R/a/{one,t?o}
-ls R/a/q*
-ls -z R
-cat R/a/one R/a/two
-cat R/a/*
-cat R/a R/nothing R/a/one
-cat
-text R/b/packed.gz R/a/one
-head R/b/big
-tail R/b/big
-tail R/a/one
-head R/a
-tail R/nothing
-head R/a/one R/a/two
-du R
-du -s R/a R/b
-du -h R/b
-du -v R/a
-dus R/a
-du R/nothing
-count R/t R/a/one
-count -h -v R/b
-stat '%n %b %F %r %a %A %u %% %q' R/a/one
-stat '%n %F' R/a
-stat R/a/one
-stat R/nothing
-test -e R/a
-test -e R/nothing
-test -d R/a
-test -d R/a/one
-test -f R/a/one
-test -z R/a/empty
-test -z R/a/one
-test -s R/a/one
-test -r R/a/one
-test -e R/a/t*
-test R/a
-test -e -d R/a
-touchz R/new R/a/empty
-touchz R/a/one
-touchz R/a
-touchz R/missing/new
-chmod 600 R/new
-chmod -R go-r,u+x R/a
-chmod 999 R/a
-ls R/new R/a
-cp R/a/one R/copy
-cp R/a/two R/copy
-cp -f R/a/two R/copy
-cp R/a R/x
-cp R/a R/a/inside
-cp R/a R
-cp R/a/one R/a
-cp R/nothing R/x
-cp -f R/a R/copy
-cp R/a
-mv R/copy R/moved
-mv R/moved R/a/one
-mv R/moved R/new R/x
-mv R/x/a/one R/a
-mv R/x/moved R/missing/name
-mv R/nothing R/x
-get R/a/one L/got
-get R/a/two L/got
-get -f R/a/two L/got
-copyToLocal R/t L/back
-get R/nothing L/no
-getmerge R/a L/merged
-getmerge -nl R/a L/lines
-getmerge -nl -skip-empty-file R/a/* L/fewer
-getmerge R/t L/shallow
-getmerge R/nothing L/no
-cat file://L/got file://L/merged file://L/lines file://L/fewer file://L/shallow file://L/back/tree/sub/leaf
-moveFromLocal L/got R/x
-test -e file://L/got
-rm R/a
-rm R/a/one R/nothing
-rm -f R/nothing R/q*
-rm -r -skipTrash R/t
-rmr R/x/a
-rm R/b/*
-rmdir R/x
-rmdir --ignore-fail-on-non-empty R/x
-rmdir R/a/two
-rmdir R/b
-ls -R R
-frobnicate
ls
"""
HDFS_ONLY = """
-appendToFile L/one L/two R/log
-appendToFile L/one R/log
-cat R/log
-stat '%o %g' R/log R/a
-mv R/log file://L/log
-D fs.trash.interval=60 -rm -r -skipTrash R/x
"""


def make_files(folder):
    (folder / "tree/sub").mkdir(parents=True)
    files = {"one": b"first\n", "two": b"the second", "empty": b"", "tree/top é": b"top\n", "tree/sub/leaf": b"leaf\n"}
    files |= {"big": b"".join(b"%d\n" % n for n in range(3000)), "packed.gz": gzip.compress(b"unpacked\n")}
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder


def transcript(run, script, remote, local):
    entries = []
    for line in filter(None, script.splitlines()):
        places = {"R": remote, "L": str(local)}
        args = [re.sub(r"(?<![-\w%])[RL]\b", lambda match: places[match[0]], arg) for arg in shlex.split(line)]  # noqa: B023
        status, out, err = run(args)
        if status == 255:
            out, err = "", err.splitlines()[0]  # The usage text that follows is each program's own.
        # Hadoop walks a local tree in the disk's own order, and we by name.
        err = "\n".join(sorted(err.splitlines()))
        if remote.startswith("file:") and line.startswith(("-du", "-ls -R")):
            out = "\n".join(sorted(out.splitlines(), key=lambda row: row.partition("file:")[2]))
        text = f"{line}\nstatus {status}\n{out}\nstderr:\n{err}".replace(remote.rpartition(":")[2].lstrip("/"), "R")
        entries.append(re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d(:\d\d)?", "TIME", text.replace(str(local), "L")))
    return entries


def compare(hadoop, capfd, tmp_path, script, their_folder, our_folder):
    def theirs(args):
        result = hadoop.run_source(FS_SHELL, "-D", "dfs.replication=1", *args, check=False)
        return result.returncode % 256, result.stdout, result.stderr

    def ours(args):
        return shell.main(args), *capfd.readouterr()

    script = f"-mkdir R{script}"
    expected = transcript(theirs, script, their_folder, make_files(tmp_path / "theirs"))
    actual = transcript(ours, script, our_folder, make_files(tmp_path / "ours"))
    differences = [f"HADOOP {want}\nHADOOPY {got}" for want, got in zip(expected, actual, strict=True) if want != got]
    assert not differences, "\n".join(differences)


@pytest.mark.hadoop
def test_the_shell_prints_and_exits_as_hadoops_does_on_the_local_disk(hadoop, capfd, tmp_path):
    folders = (f"file://{tmp_path}/{name}" for name in ("r1", "r2"))
    compare(hadoop, capfd, tmp_path, SCRIPT, *folders)
    assert not [name for name in os.listdir(tmp_path / "r2/a") if name.endswith((".crc", "_COPYING_"))]


@pytest.mark.hadoop
@pytest.mark.servers
def test_the_shell_prints_and_exits_as_hadoops_does_on_hdfs(hadoop, hdfs, capfd, tmp_path):
    compare(hadoop, capfd, tmp_path, SCRIPT + HDFS_ONLY, hdfs.new_folder(), hdfs.new_folder())
