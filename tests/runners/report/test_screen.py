import contextlib
import io
import logging
import sys

import pytest

from hadoopy.runners.report.screen import Screen
from tests.runners.report.terminal import visible


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def capable_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")


@contextlib.contextmanager
def on_terminal(stdout=None):
    terminal, screen = Terminal(), Screen()
    with contextlib.redirect_stderr(terminal), contextlib.redirect_stdout(stdout or terminal):
        yield screen, lambda: visible(terminal.getvalue())
        screen.remove("job")
        assert sys.stderr is terminal


def test_prints_go_above_the_foot_unchanged_and_the_foot_leaves_no_trace():
    with on_terminal() as (screen, seen):
        screen.show("job", "a long first bar\nsecond")
        print("a\t1", "[bold]", "x" * 300)
        print("oops", file=sys.stderr)
        printed = ["a\t1 [bold] " + "x" * 300, "oops"]
        assert seen() == [*printed, "a long first bar", "second"]
    assert seen() == printed


def test_redirected_output_stays_where_it_was_sent():
    file = io.StringIO()
    with on_terminal(file) as (screen, seen):
        screen.show("job", "bar")
        print("result")
        assert (file.getvalue(), seen()) == ("result\n", ["bar"])


def test_half_a_line_is_not_lost():
    with on_terminal() as (screen, seen):
        screen.show("job", "bar")
        print("working", end="")
        screen.show("job", "bar")
    assert seen() == ["working"]


def test_a_programs_own_log_handler_prints_above_the_foot(monkeypatch):
    with on_terminal() as (screen, seen):
        handler = logging.StreamHandler(terminal := sys.stderr)
        monkeypatch.setattr(logging.root, "handlers", [handler])
        screen.show("job", "a long bar")
        logging.warning("one\ntwo")
        assert seen() == ["one", "two", "a long bar"]
    assert handler.stream is terminal


def test_jobs_side_by_side_share_the_foot_and_end_in_any_order():
    with on_terminal() as (screen, seen):
        screen.show("first", "one")
        screen.show("job", "two")
        assert seen() == ["one", "two"]
        screen.remove("first")
        print("done")
        assert seen() == ["done", "two"]
