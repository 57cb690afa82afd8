import pytest

from hadoopy.fs import FileSystem, Path
from hadoopy.io import ArrayFile, IntWritable, LongWritable, MapFile, SetFile, Text
from tests.io.files.samples import BLOCK, NONE, every_compression, plain, settings

EVENS = [(number, f"v{number}") for number in range(2, 200, 2)]


@pytest.fixture
def conf():
    return settings({"io.map.index.interval": 5})


@pytest.fixture
def fs(conf):
    return FileSystem.getLocal(conf)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "map"


def write(conf, folder, compression=NONE, pairs=EVENS):
    options = MapFile.Writer.keyClass(IntWritable), MapFile.Writer.valueClass(Text)
    with MapFile.Writer(conf, Path(folder), *options, MapFile.Writer.compression(compression)) as writer:
        for pair in pairs:
            writer.append(*pair)


def check_lookups(conf, folder):
    values, value = dict(EVENS), Text()
    with MapFile.Reader(Path(folder), conf) as reader:
        for number in range(202):
            assert reader.get(IntWritable(number), value) == (Text(values[number]) if number in values else None)
            after = min((key for key in values if key >= number), default=None)
            before = max((key for key in values if key <= number), default=None)
            for expected, side in ((after, False), (before, True)):
                found = reader.getClosest(number, value, side)
                assert found is None if expected is None else (found.get(), str(value)) == (expected, values[expected])


@every_compression
def test_keys_and_their_neighbours_are_found(conf, folder, compression):
    write(conf, folder, compression)
    check_lookups(conf, folder)


def test_an_index_may_be_thinned_when_it_is_read(conf, folder):
    write(conf, folder)
    check_lookups(settings({"io.map.index.skip": 3}), folder)


@every_compression
def test_fix_rebuilds_a_lost_index(conf, fs, folder, compression):
    write(conf, folder, compression)
    assert MapFile.fix(fs, Path(folder), IntWritable, Text, False, conf) == -1
    (folder / "index").unlink()
    with pytest.raises(OSError, match="Wrong classes"):
        MapFile.fix(fs, Path(folder), Text, Text, False, conf)
    assert MapFile.fix(fs, Path(folder), IntWritable, Text, True, conf) == len(EVENS)
    assert not (folder / "index").exists()
    assert MapFile.fix(fs, Path(folder), IntWritable, Text, False, conf) == len(EVENS)
    check_lookups(conf, folder)


def test_the_final_key_is_found_without_moving_the_reader(conf, folder):
    write(conf, folder, BLOCK)
    key = IntWritable()
    with MapFile.Reader(Path(folder), conf) as reader:
        assert reader.next(key, Text())
        reader.finalKey(key)
        assert (key.get(), plain(reader)) == (198, EVENS[1:])
        reader.reset()
        assert plain(reader) == EVENS


def test_an_empty_file_finds_nothing(conf, folder):
    write(conf, folder, pairs=[])
    with MapFile.Reader(Path(folder), conf) as reader:
        assert (reader.get(1), reader.getClosest(1, Text(), True), reader.midKey()) == (None, None, None)


def test_a_key_out_of_order_is_refused_even_when_the_object_is_reused(conf, fs, folder):
    key = IntWritable(5)
    with MapFile.Writer(conf, fs, str(folder), IntWritable, Text) as writer:
        writer.append(key, "five")
        key.set(4)
        with pytest.raises(OSError, match="key out of order: 4 after 5"):
            writer.append(key, "four")


def test_a_comparator_sets_the_order(conf, fs, folder):
    downwards = LongWritable.DecreasingComparator()
    with MapFile.Writer(conf, fs, str(folder), downwards, Text) as writer:
        writer.setIndexInterval(2)
        for pair in reversed(EVENS):
            writer.append(*pair)
    with MapFile.Reader(fs, str(folder), downwards, conf) as reader:
        assert str(reader.get(50)) == "v50"
    with MapFile.Reader(fs, str(folder), conf) as reader, pytest.raises(OSError, match="writer's comparator"):
        reader.get(50)


def test_rename_and_delete_move_the_whole_folder(conf, fs, folder, tmp_path):
    write(conf, folder)
    MapFile.rename(fs, str(folder), str(tmp_path / "moved"))
    check_lookups(conf, tmp_path / "moved")
    MapFile.delete(fs, str(tmp_path / "moved"))
    assert not list(tmp_path.iterdir())


def test_an_array_file_finds_values_by_number(conf, fs, folder):
    with ArrayFile.Writer(conf, fs, str(folder), Text) as writer:
        for number in range(20):
            writer.append(Text(f"v{number}"))
    with ArrayFile.Reader(fs, str(folder), conf) as reader:
        assert (str(reader.get(11, Text())), reader.get(20, Text())) == ("v11", None)
        reader.seek(2)
        assert (reader.key(), str(reader.next(Text())), reader.key()) == (2, "v3", 3)


def test_a_set_file_knows_its_members(conf, fs, folder):
    with SetFile.Writer(conf, fs, str(folder), IntWritable, BLOCK) as writer:
        for number in range(0, 10, 2):
            writer.append(IntWritable(number))
    with SetFile.Reader(fs, str(folder), conf) as reader:
        assert [number for number in range(10) if reader.seek(IntWritable(number))] == [0, 2, 4, 6, 8]
        assert [reader.get(IntWritable(number)) for number in (2, 3, 8)] == [IntWritable(4), None, IntWritable(8)]
