"""What every store does alike."""

import os
import random

import pytest

from hadoopy.fs import (
    FileAlreadyExistsException,
    FileSystem,
    FileUtil,
    ParentNotDirectoryException,
    Path,
    PathFilter,
    PathIsNotEmptyDirectoryException,
)
from hadoopy.io import EOFException
from tests.fs.places import place_fixture

place = place_fixture()


def test_streams_write_and_read_java_data(place):
    with place.fs.create(place / "new/é f") as out:
        out.writeInt(7)
        out.writeUTF("seven")
        out.hflush()
        out.hsync()
        assert out.getPos() == 11
    with place.fs.open(place / "new/é f") as inp:
        assert inp.readInt() == 7
        inp.readFully(6, word := bytearray(5))
        assert (word, inp.getPos(), inp.readUTF(), inp.read()) == (b"seven", 4, "seven", -1)
        assert inp.read(9, word, 0, 5) == 2
        inp.seek(3)
        assert inp.read() == 7
        with pytest.raises(EOFException):
            inp.seek(12)


def test_any_range_of_a_large_file_can_be_read(place):
    rng = random.Random(1)
    place.conf.set("dfs.blocksize", "4m")
    place.conf.set("fs.s3a.multipart.size", "5m")
    data = rng.randbytes(11 << 20)
    with place.fs.create_binary(place / "big") as file:
        for start in range(0, len(data), 1 << 20):
            file.write(data[start : start + (1 << 20)])
    assert place.fs.rename(place / "big", place / "moved")
    assert place.read("moved") == data
    with place.fs.open_binary(place / "moved") as file:
        for start in [len(data) - 10, (4 << 20) - 10, 0, len(data)]:
            file.seek(start)
            buffer = bytearray(300_000)
            assert buffer[: file.readinto(buffer)] == data[start : start + 300_000]


def test_create_replaces_a_file_unless_told_not_to_and_never_a_folder(place):
    place.write("d/f", b"old")
    with pytest.raises(FileAlreadyExistsException):
        place.fs.create(place / "d/f", False)
    with pytest.raises(FileAlreadyExistsException):
        place.fs.create(place / "d")
    assert not place.fs.createNewFile(place / "d/f")
    assert place.read("d/f") == b"old"
    place.fs.create(place / "d/f").close()
    assert place.read("d/f") == b""


def test_append_adds_to_the_end_where_the_store_can(place):
    place.write("f", b"ab")
    if place.root.scheme == "s3a":
        with pytest.raises(OSError, match="only be written whole"):
            place.fs.append(place / "f")
        return
    with place.fs.append(place / "f") as out:
        assert out.getPos() == 2
        out.write(b"c")
    assert place.read("f") == b"abc"


@pytest.mark.parametrize("call", ["open", "getFileStatus", "listStatus", "append", "getContentSummary"])
def test_a_missing_file_is_named(place, call):
    with pytest.raises(FileNotFoundError, match="nothing does not exist"):
        getattr(place.fs, call)(place / "nothing")


def test_a_file_cannot_become_a_folder(place):
    place.write("f")
    with pytest.raises(FileAlreadyExistsException):
        place.fs.mkdirs(place / "f")
    with pytest.raises(ParentNotDirectoryException):
        place.fs.mkdirs(place / "f/a/b")
    assert not place.fs.exists(place / "f/a") and not place.fs.delete(place / "f/a")


def test_listings_are_sorted_and_can_be_filtered(place):
    class Visible(PathFilter):
        def accept(self, path):
            return not path.getName().startswith("_")

    for name in ["b", "a/z", "a/y/x", "_c", "a+%"]:
        place.write(name, b"12")
    fs, root = place.fs, place.root
    assert place.names(fs.listStatus(root)) == ["_c", "a", "a+%", "b"]
    assert place.names(fs.listStatus([root, place / "b"], Visible())) == ["a", "a+%", "b", "b"]
    assert place.names(fs.listFiles(root, False)) == ["_c", "a+%", "b"]
    assert place.names(fs.listFiles(place / "a", True)) == ["a/y/x", "a/z"]
    assert place.names(fs.globStatus(place / "{a/*,_?}", Visible())) == ["a/y", "a/z"]
    totals = fs.getContentSummary(place / "a")
    assert (totals.getLength(), totals.getFileCount(), totals.getDirectoryCount()) == (4, 2, 2)


def test_a_status_has_a_qualified_path_and_a_block_size(place):
    status = place.fs.getFileStatus(place.write("f", b"123").path)
    assert (status.getPath(), status.getLen(), status.isFile()) == (place / "f", 3, True)
    assert status.getBlockSize() == (128 if place.store == "hdfs" else 32) << 20
    assert status.getModificationTime() > 10**12
    assert [block.getLength() for block in place.fs.getFileBlockLocations(status, 0, 3)] == [3]


def test_rename_moves_a_tree_to_a_new_name_or_into_a_folder(place):
    place.write("a/b/f", b"x")
    place.write("into/other")
    assert place.fs.rename(place / "a", place / "c")
    assert place.fs.rename(place / "c", place / "into")
    assert not place.fs.rename(place / "into", place / "into/c/below")
    assert place.tree() == ["into", "into/c", "into/c/b", "into/c/b/f", "into/other"]


def test_rename_replaces_a_file_only_on_the_local_disk(place):
    replaced = place.fs.rename(place.write("a", b"a"), place.write("b", b"b"))
    assert (replaced, place.read("b")) == ((True, b"a") if place.store == "local" else (False, b"b"))


def test_delete_needs_recursive_for_a_full_folder_and_keeps_the_parent(place):
    place.write("a/b/f")
    place.write("a/bb")
    with pytest.raises(PathIsNotEmptyDirectoryException):
        place.fs.delete(place / "a/b", False)
    assert place.fs.delete(place / "a/b", True) and place.fs.delete(place / "a/bb", False)
    assert not place.fs.delete(place / "a/b", True)
    assert place.tree() == ["a"]


def test_close_deletes_what_was_marked_and_forgets_the_working_directory(place):
    first = place.fs.getWorkingDirectory()
    with place.fs as fs:
        fs.setWorkingDirectory(place.root)
        fs.createNewFile("temporary")
        assert place.root.getFileSystem(place.conf).deleteOnExit("temporary")
        assert place.tree() == ["temporary"]
    assert (place.tree(), fs.getWorkingDirectory()) == ([], first)


def test_trees_are_copied_to_and_from_the_local_disk(place, tmp_path):
    (tmp_path / "tree/empty").mkdir(parents=True)
    (tmp_path / "tree/f").write_text("data")
    place.fs.moveFromLocalFile(tmp_path / "tree", place.root)
    assert place.tree() == ["tree", "tree/empty", "tree/f"] and not (tmp_path / "tree").exists()
    place.fs.copyToLocalFile(place / "tree", tmp_path / "back")
    assert sorted(os.listdir(tmp_path / "back")) == ["empty", "f"]
    with pytest.raises(FileAlreadyExistsException):
        place.fs.copyFromLocalFile(False, False, tmp_path / "back/f", place / "tree")


@pytest.mark.parametrize(("source", "target"), [("d/f", "d/f"), ("d/f", "d"), ("d", "d/below")])
def test_nothing_is_copied_onto_itself(place, source, target):
    place.write("d/f", b"kept")
    with pytest.raises(OSError, match="to itself"):
        FileUtil.copy(place.fs, place / source, place.fs, place / target, True, place.conf)
    assert (place.tree(), place.read("d/f")) == (["d", "d/f"], b"kept")


def test_copy_merge_joins_files_in_order(place):
    place.write("parts/1", b"b")
    place.write("parts/0", b"a")
    assert FileUtil.copyMerge(place.fs, place / "parts", place.fs, place / "all", True, place.conf, "\n")
    assert (place.tree(), place.read("all")) == (["all"], b"a\nb\n")


def test_the_default_file_system_takes_paths_without_a_scheme(place):
    FileSystem.setDefaultUri(place.conf, place.fs.getUri())
    assert Path(place.root.path).getFileSystem(place.conf).makeQualified(place.root.path) == place.root
    assert FileSystem.getDefaultUri(place.conf) == FileSystem.get(place.conf).getUri() == place.fs.getUri()
    with pytest.raises(ValueError, match="Wrong FS: s3a://other/x"):
        place.fs.exists("s3a://other/x")
