import itertools
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy.io import Text
from hadoopy.util import StringTokenizer

pytestmark = pytest.mark.fuzz

CHARACTERS = st.sampled_from(["ab ,\t", "ab ,é\xa0", "a ,é、中", "a 、😀\udc80"])
USES = st.sampled_from(["keep", "hash", "intern", "drop"])


def reference(text, delimiters, returned):
    for is_delimiter, run in itertools.groupby(text, delimiters.__contains__):
        characters = "".join(run)
        if not is_delimiter:
            yield characters
        elif returned:
            yield from characters


def test_the_default_delimiters_are_javas_five():
    assert list(StringTokenizer(" a b\tc\nd\re\ff\vg\xa0h\x1ci ")) == ["a", "b", "c", "d", "e", "f\vg\xa0h\x1ci"]


@given(CHARACTERS.flatmap(st.text), CHARACTERS.flatmap(lambda chars: st.text(chars, max_size=3)), st.booleans())
def test_tokens_are_the_runs_between_delimiters(text, delimiters, returned):
    expected = list(reference(text, delimiters, returned))
    tokenizer = StringTokenizer(text, delimiters, returned)
    assert tokenizer.countTokens() == len(expected)
    assert [tokenizer.nextToken() for _ in expected] == expected
    assert not tokenizer.hasMoreTokens()


@given(st.text("aaaab ,\t\0~\x7f", min_size=9, max_size=60), st.text(" ,\tb~\x7fé", max_size=3), st.booleans())
def test_so_they_are_in_ascii_that_is_searched_many_characters_at_a_time(text, delimiters, returned):
    assert list(StringTokenizer(text, delimiters, returned)) == list(reference(text, delimiters, returned))


def test_new_delimiters_apply_from_the_end_of_the_last_token():
    tokenizer = StringTokenizer("a b,c d")
    assert (tokenizer.nextElement(), tokenizer.hasMoreElements()) == ("a", True)
    assert [tokenizer.nextToken(","), tokenizer.nextToken()] == [" b", "c d"]


def test_arguments_may_be_named():
    assert list(StringTokenizer("a,b", delim=",", returnDelims=True)) == ["a", ",", "b"]


def test_misuse_is_explained():
    with pytest.raises(LookupError, match="hasMoreTokens"):
        StringTokenizer("  ").nextToken()
    with pytest.raises(TypeError, match="toString"):
        StringTokenizer(Text("a"))
    with pytest.raises(TypeError):
        StringTokenizer()


@given(st.lists(st.tuples(st.text("ab", min_size=1, max_size=18), USES)))
def test_a_token_never_changes_whatever_was_done_with_those_before_it(words):
    tokenizer, kept = StringTokenizer(" ".join(word for word, _ in words)), []
    for word, use in words:
        token = tokenizer.nextToken()
        assert (token, len(token), token.encode(), Text(token).toString()) == (word, len(word), word.encode(), word)
        if use == "keep":
            kept.append(token)
        elif use == "hash":
            assert hash(token) == hash(word)
        elif use == "intern":
            assert sys.intern(token) is sys.intern(word)
    assert kept == [word for word, use in words if use == "keep"]
