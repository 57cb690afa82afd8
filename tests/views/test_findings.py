import time

import pytest

from hadoopy.views.findings import findings
from tests.history.story import Story, word_count

MB = 2**20


def said(story):
    return [f"{finding.title}. {finding.detail}" for finding in findings(story.finish().record())]


def with_partitions(records, keys, sizes=(0, 0, 0)):
    story = Story(reduces=len(records))
    for task, (count, groups, size) in enumerate(zip(records, keys, sizes, strict=False)):
        story.run(f"r_{task:06d}_0", REDUCE_INPUT_RECORDS=count, REDUCE_INPUT_GROUPS=groups, REDUCE_SHUFFLE_BYTES=size)
    return said(story)


def test_a_hot_key_is_blamed_when_keys_are_spread_and_records_are_not():
    [text] = with_partitions([50, 900, 50], [10, 11, 10])
    assert text.startswith("Reducer 1 is skewed. It got 900 records: 90% of the shuffle, 18.0 times")
    assert "a few keys hold most" in text


def test_the_partitioner_is_blamed_when_one_reducer_gets_the_keys_too():
    [text] = with_partitions([500, 0], [400, 0])
    assert "the others got none" in text
    assert "partitioner" in text


def test_large_values_skew_a_reducer_too():
    [text] = with_partitions([50, 50], [5, 5], [MB, 9 * MB])
    assert text.startswith("Reducer 1 is skewed. It got 9.0 MB")


@pytest.mark.parametrize("records", [[1000, 1200, 900], [7, 1], [10**6]])
def test_even_tiny_and_single_partitions_are_not_skewed(records):
    assert with_partitions(records, records) == []


def test_a_gzip_file_that_is_most_of_the_input_is_named():
    [text] = said(Story(files={"logs.gz": 5 * MB, "a.txt": 10}))
    assert text.startswith("A gzip file forced one map. logs.gz was not split, so one task read all 5.0 MB")
    assert "hadoopy.input.split.compressed" in text
    assert said(Story(files={"logs.gz": 5 * MB}, settings={"hadoopy.input.split.compressed": "true"})) == []


def test_gzip_files_larger_than_a_split_are_counted():
    [text] = said(Story(files={f"{number}.gz": 40 * MB for number in range(3)}))
    assert "2 more files" in text


@pytest.mark.parametrize("files", [{f"{number}.gz": MB for number in range(4)}, {"a.bz2": 90 * MB}])
def test_small_gzip_files_and_splittable_files_are_no_finding(files):
    assert said(Story(files=files)) == []


def test_a_combiner_that_does_nothing_is_named():
    story = Story()
    story.run("m_000000_0", COMBINE_INPUT_RECORDS=50_000, COMBINE_OUTPUT_RECORDS=49_900)
    assert said(story)[0].startswith("The combiner saved almost nothing")


def test_retries_are_not_hidden_by_success():
    assert [finding.title for finding in findings(word_count().record())] == ["1 attempt failed on the way"]


def test_the_partitioner_is_blamed_when_a_few_even_keys_go_to_one_reducer():
    [text] = with_partitions([3000, 1000, 0], [3, 1, 0])
    assert "the partitioner, HashPartitioner, sends it too many" in text


def test_a_reducer_that_is_slow_with_its_fair_share_is_named_while_it_runs():
    story = Story(reduces=3, start=time.time() - 60)
    story.start("r_000000_0")
    for attempt in ("r_000001_0", "r_000002_0"):
        story.run(attempt, "worker 2", REDUCE_INPUT_RECORDS=500)
    [finding] = findings(story.record())
    assert finding.title == "Reducer 0 is skewed in time" and "others took 500 ms" in finding.detail


def test_a_small_first_reducer_is_not_skewed_against_those_that_have_yet_to_start():
    story = Story(reduces=4)
    story.run("m_000000_0", MAP_OUTPUT_RECORDS=4000, MAP_OUTPUT_MATERIALIZED_BYTES=8 * MB)
    story.run("r_000000_0", REDUCE_INPUT_RECORDS=1000, REDUCE_SHUFFLE_BYTES=2 * MB)
    assert findings(story.record()) == []
