import contextlib
import io
import logging
import sys

from hadoopy.runners.report import screen as screen_module
from hadoopy.runners.report.screen import Screen
from tests.runners.report.terminal import visible


class Terminal(io.StringIO):
    def isatty(self):
        return True


@contextlib.contextmanager
def on_terminal(stdout=None):
    terminal = Terminal()
    with contextlib.redirect_stderr(terminal), contextlib.redirect_stdout(stdout or terminal):
        yield Screen(), lambda: visible(terminal.getvalue())
        assert sys.stderr is terminal


def test_prints_go_above_the_foot_unchanged_and_the_foot_leaves_no_trace():
    with on_terminal() as (screen, seen):
        with screen.panel() as panel:
            screen.show(panel, ["a long first bar", "second"])
            print("a\t1", "[bold]")
            print("oops", file=sys.stderr)
            assert seen() == ["a\t1 [bold]", "oops", "", "a long first bar", "second"]
        assert seen() == ["a\t1 [bold]", "oops"]


def test_redirected_output_stays_where_it_was_sent():
    file = io.StringIO()
    with on_terminal(file) as (screen, seen), screen.panel() as panel:
        screen.show(panel, ["bar"])
        print("result")
        assert (file.getvalue(), seen()) == ("result\n", ["", "bar"])


def test_half_a_line_hides_the_foot_for_a_while_and_is_never_erased(monkeypatch):
    with on_terminal() as (screen, seen), screen.panel() as panel:
        monkeypatch.setattr(screen_module, "_OPEN_LINE_SECONDS", 1e9)
        print("working", end="")
        screen.show(panel, ["bar"])
        assert seen() == ["working"]
        monkeypatch.setattr(screen_module, "_OPEN_LINE_SECONDS", -1)
        screen.show(panel, ["bar"])
        assert seen() == ["working", "", "bar"]


def test_a_programs_own_log_handler_prints_above_the_foot(monkeypatch):
    with on_terminal() as (screen, seen):
        handler = logging.StreamHandler(sys.stderr)
        monkeypatch.setattr(logging.root, "handlers", [handler])
        with screen.panel() as panel:
            screen.show(panel, ["a long bar"])
            logging.warning("one\ntwo")
            assert seen() == ["one", "two", "", "a long bar"]
        assert handler.stream is sys.stderr


def test_jobs_side_by_side_share_the_foot_and_end_in_any_order():
    with on_terminal() as (screen, seen), contextlib.ExitStack() as longer:
        with screen.panel() as first:
            second = longer.enter_context(screen.panel())
            screen.show(first, ["one"])
            screen.show(second, ["two"])
            assert seen() == ["", "one", "two"]
        print("done")
        assert seen() == ["done", "", "two"]
