"""What cannot go to a fresh interpreter is refused by name, and never passed over."""

import contextlib
import os
import pathlib
import sqlite3
import sys
import threading
import types

from kit import Mapper, answers, failure, job_of

threading.Thread(target=threading.Event().wait, daemon=True).start()
database, holder = sqlite3.connect(":memory:"), types.SimpleNamespace(lines=(line for line in "ab"))


class Lookup(Mapper):
    def map(self, key, value, context):
        database.execute("select 1")


try:
    job_of(Lookup).submit()
    raise AssertionError("it was submitted")
except TypeError as error:
    assert str(error).startswith("database cannot be sent") and "sqlite3.Connection" in str(error), error
    assert "Make it in setup" in str(error) and os.listdir("job0") == ["in"]


def careless(_):
    with contextlib.suppress(Exception):
        return next(holder.lines)


assert "holder cannot be sent" in failure(careless)

# A library that starts a thread as it is imported has to be imported by each attempt.
pathlib.Path("site-packages").mkdir()
pathlib.Path("site-packages/busy.py").write_text(
    "import concurrent.futures\npool = concurrent.futures.ThreadPoolExecutor(1)\npool.submit(int).result()"
)
sys.path.append(os.path.abspath("site-packages"))
import busy  # noqa: E402

assert answers(lambda number: busy.pool.submit(int, number).result(), tasks=2) == ["0", "1"]
