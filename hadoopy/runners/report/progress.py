"""A job as its user watches it: bars on a terminal, and a table in a notebook."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from hadoopy.conf.secrets import scrubber
from hadoopy.core.counters import Counters, TaskCounter
from hadoopy.core.events import State
from hadoopy.core.status import JobState, TaskState
from hadoopy.history.units import duration, plural

if TYPE_CHECKING:
    from rich.table import Table

# A job that ends sooner never pays for importing rich.
QUIET_SECONDS = 0.3
# On a narrower terminal the bars do without the count of tasks.
ROOMY_COLUMNS = 76


@contextlib.contextmanager
def bars(state: JobState) -> Iterator[Callable[[], None]]:
    """Shows the map and reduce bars on stderr, which is a terminal. Yields the function that redraws them."""
    due = time.monotonic() + QUIET_SECONDS

    def refresh() -> None:
        if time.monotonic() >= due and state.state is State.RUNNING:
            from hadoopy.runners.report.screen import SCREEN

            undo.pop_all()
            undo.callback(SCREEN.remove, refresh)
            SCREEN.show(refresh, _render(state))

    with contextlib.ExitStack() as undo:
        yield refresh


def _render(state: JobState) -> "Table":
    from rich.progress_bar import ProgressBar
    from rich.table import Table

    columns = 80
    with contextlib.suppress(OSError, ValueError):
        columns = os.get_terminal_size(sys.stderr.fileno()).columns or columns
    roomy = columns > ROOMY_COLUMNS
    table = Table.grid(padding=(0, 1), expand=True)
    table.width = min(columns, 110) - 1
    table.add_column(style="bold", width=6, no_wrap=True)
    table.add_column(ratio=1)
    for width in (4, 17, 16, 15) if roomy else (4, 16, 15):
        table.add_column(justify="right", width=width, no_wrap=True)
    counters = state.counters()
    for name, tasks, key, colour in (
        ("map", state.maps, TaskCounter.MAP_INPUT_RECORDS, "blue"),
        ("reduce", state.reduces, TaskCounter.REDUCE_INPUT_RECORDS, "cyan"),
    ):
        if tasks:
            fraction = state.progress(maps=name == "map")
            done = [f"{sum(1 for task in tasks if task.winner)}/{plural(len(tasks), 'task')}"] if roomy else []
            bar = ProgressBar(1, fraction, complete_style=colour, finished_style="green")
            table.add_row(name, bar, f"{int(100 * fraction)}%", *done, *_pace(tasks, fraction, counters.value(key)))
    return table


def _pace(tasks: list[TaskState], fraction: float, records: int) -> tuple[str, str]:
    """The rate and the time left, from the averages since the first of these tasks started."""
    started = min((task.started for task in tasks if task.started), default=None)
    if started is None:
        return "", "waiting"
    finished = all(task.winner for task in tasks)
    seconds = max((max(task.finished for task in tasks) if finished else time.time()) - started, 0.001)
    rate = f"{_rounded(records / seconds)} records/s" if records else ""
    if finished:
        return rate, f"in {duration(seconds)}"
    if not 0 < fraction < 1:
        return rate, "finishing" if fraction else "starting"
    return rate, f"{duration(round(seconds * (1 - fraction) / fraction) or 1).replace('.0', '')} left"


def _rounded(rate: float) -> str:
    if rate >= 999_500:
        return f"{rate / 1e6:.1f}M"
    return f"{rate / 1e3:.0f}k" if rate >= 10_000 else f"{rate:,.{0 if rate >= 10 else 1}f}"


def summary_html(state: JobState) -> str:
    """The job's state, tasks and counters as a table, which takes its colours from the notebook."""
    from html import escape

    scrub = scrubber(state.start.conf)

    def cell(tag: str, text: object, align: str = "left", span: int = 1) -> str:
        style = f"text-align:{align};white-space:pre-wrap"
        return f'<{tag} colspan="{span}" style="{style}">{escape(scrub(str(text)))}</{tag}>'

    rows = [
        cell("th", label, span=2) if value is None else cell("td", label) + cell("td", value, "right")
        for label, value in (*_facts(state), *_counter_rows(state.counters()))
    ]
    # The classes keep a notebook from reading text between dollar signs as mathematics.
    return f'<table class="tex2jax_ignore mathjax_ignore">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'


def _facts(state: JobState) -> Iterator[tuple[str, object]]:
    yield state.start.name or "Unnamed job", None
    yield "Job", state.start.job_id
    yield "State", state.state
    yield "Time", duration((state.finished or time.time()) - state.start.time)
    for label, tasks in (("Maps", state.maps), ("Reduces", state.reduces)):
        yield label, f"{sum(1 for task in tasks if task.winner):,} of {len(tasks):,}"
    if state.failure:
        yield "Failure", state.failure


def _counter_rows(counters: Counters) -> Iterator[tuple[str, object]]:
    for group in counters:
        yield group.getDisplayName(), None
        yield from ((counter.getDisplayName(), f"{counter.getValue():,}") for counter in group)


def show_in_notebook(state: JobState) -> None:
    """Displays the summary under the running cell. Outside a notebook's kernel it does nothing."""
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        text = f"Job {state.start.job_id}: {state.state}"
        ipython.display.display({"text/html": summary_html(state), "text/plain": text}, raw=True)
