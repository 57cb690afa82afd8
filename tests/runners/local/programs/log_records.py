"""A task's log records reach the program's handlers, once, and a watched job's failure reaches the terminal."""

import contextlib
import io
import logging
import pathlib

from kit import answers, asking, job_of

logging.basicConfig(filename="run.log", filemode="w", level=logging.INFO, format="%(name)s %(message)s")
log, kept = logging.getLogger("mine"), []
log.addHandler(handler := logging.Handler(logging.WARNING))
handler.emit = kept.append
logging.getLogger("quiet").setLevel(logging.ERROR)


def chatter(number):
    log.debug("too low")
    logging.getLogger("quiet").warning("silenced")
    log.info("task %d", number)
    try:
        raise KeyError(number)
    except KeyError:
        log.exception("oops", extra={"row": {"id": number}})


log.info("before")
answers(chatter, tasks=2)
text = pathlib.Path("run.log").read_text()
lines = sorted(line for line in text.splitlines() if line.startswith(("mine", "quiet", "KeyError")))
assert lines == ["KeyError: 0", "KeyError: 1", "mine before", "mine oops", "mine oops", "mine task 0", "mine task 1"]
assert sorted(record.row["id"] for record in kept) == [0, 1]

with contextlib.redirect_stderr(io.StringIO()) as terminal:
    job_of(asking(lambda number: 1 / number)).waitForCompletion(True)
assert "1 / number" in terminal.getvalue() and "FAILED due to: map task 0" in terminal.getvalue()
