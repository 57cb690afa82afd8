"""Ties each row to the rows that it came from, and chooses rows to show that can be followed from end to end."""

import collections
import functools
import itertools
import re
from collections.abc import Iterable, Sequence

from hadoopy.explain.story import Row, Stage

FEW_ROWS = 200
USUAL_ROWS = 20
_MOST_SEARCHED = 1000


def tie_by_text(rows: Sequence[Row], sources: Sequence[Row], by_key: bool) -> None:
    """For rows whose making was not seen, as a Streaming program's is not: looks for their text among the sources."""
    texts = [(source.key if by_key and source.key else source.value).casefold() for source in sources]
    equal, alike = collections.defaultdict(list), collections.defaultdict(list)
    for place, text in enumerate(texts):
        equal[text].append(place)
    for row in rows:
        if not row.sources:
            alike[_fields(row)[0]].append(row)
    for key, group in alike.items():
        places = _places(key, texts, equal) or _places(_fields(group[0])[-1], texts, equal)
        for number, row in enumerate(group):
            own = places[number : number + 1] if len(places) == len(group) else dict.fromkeys(places)
            row.sources = tuple(sources[place] for place in own)
    if len(rows) == len(sources):
        for row, source in zip(rows, sources, strict=True):
            row.sources = row.sources or (source,)
    # A few rows that are still left over are totals of some kind.
    left = [row for row in rows if not row.sources]
    for row in left if len(left) <= USUAL_ROWS else ():
        row.sources = tuple(sources)


def _fields(row: Row) -> list[str]:
    return [text.casefold() for text in (row.value.split("\t") if row.key is None else (row.key, row.value))]


def _places(text: str, texts: list[str], equal: dict[str, list[int]]) -> list[int]:
    """Where `text` is the whole, or else a word, or else a part: once for each time that it stands there."""
    if not text or len(texts) > _MOST_SEARCHED:
        return equal.get(text, [])
    holders = [place for place, each in enumerate(texts) if text in each]
    word = re.compile(rf"(?<!\w){re.escape(text)}(?!\w)")
    as_word = [place for place in holders for _ in word.finditer(texts[place])]
    return equal[text] if text in equal and len(equal) == len(texts) else as_word or holders


def fold(stages: Sequence[Stage], starts: Iterable[Sequence[Row]], most: int | None) -> None:
    """Leaves `most` rows of each list on show: first those tied to the first rows that the maps wrote."""
    listings = [listing for stage in stages if stage.name != "Split" for box in stage.boxes for listing in box or ()]
    if most is None and all(len(listing.rows) <= FEW_ROWS for listing in listings):
        return
    most = most or USUAL_ROWS
    in_turn = filter(None, itertools.chain.from_iterable(itertools.zip_longest(*starts)))
    first = set(itertools.islice(in_turn, most))
    earlier = {source for row in first for source in row.sources}

    @functools.cache
    def is_followed(row: Row) -> bool:
        return row in first or any(map(is_followed, row.sources))

    def fold_after(count: int, rows: Iterable[Row]) -> None:
        for row in sorted(rows, key=lambda row: not (row in earlier or is_followed(row)))[count:]:
            row.is_folded = True

    for listing in listings:
        members = {row for row in listing.rows if row.is_member}
        fold_after(most, (row for row in listing.rows if row not in members))
        for group in listing.rows:
            fold_after(0 if group.is_folded else most, (row for row in group.sources if row in members))
