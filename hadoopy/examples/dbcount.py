"""A job that reads one database table and writes another. It makes both tables, and checks its own result."""

import os
import random
import tempfile
from collections.abc import Iterable
from typing import Any

from hadoopy.conf import Configuration, Configured
from hadoopy.examples.support import argument_parser
from hadoopy.io import LongWritable, Text
from hadoopy.mapreduce import Job, MapContext, Mapper, ReduceContext, Reducer
from hadoopy.mapreduce.lib.db import (
    DBConfiguration,
    DBInputFormat,
    DBOutputFormat,
    DBWritable,
    PreparedStatement,
    ResultSet,
    SQLException,
)
from hadoopy.mapreduce.lib.reduce import LongSumReducer
from hadoopy.util import Tool

TABLES = {
    "HAccess": "url VARCHAR(100) NOT NULL, referrer VARCHAR(100), time BIGINT NOT NULL, PRIMARY KEY (url, time)",
    "Pageview": "url VARCHAR(100) NOT NULL, pageview BIGINT NOT NULL, PRIMARY KEY (url)",
}
PAGES = [f"/{letter}" for letter in "abcdefghij"]


class DBCountPageView(Configured, Tool):
    """Makes up a table of visits, HAccess, and counts each page's into Pageview. Neither table may exist yet.

    With no arguments, they are in a temporary SQLite database.
    """

    class AccessRecord(DBWritable):
        """A row of HAccess."""

        def readFields(self, row: ResultSet) -> None:
            self.url, self.referrer, self.time = row.getString(1), row.getString(2), row.getLong(3)

    class PageviewRecord(DBWritable):
        """A row of Pageview."""

        def __init__(self, url: str, pageview: int) -> None:
            self.url, self.pageview = url, pageview

        def write(self, statement: PreparedStatement) -> None:
            statement.setString(1, self.url)
            statement.setLong(2, self.pageview)

    class PageviewMapper(Mapper):
        def map(self, row_number: LongWritable, access: Any, context: MapContext) -> None:
            context.write(access.url, 1)

    class PageviewReducer(Reducer):
        def reduce(self, url: Text, counts: Iterable[LongWritable], context: ReduceContext) -> None:
            context.write(DBCountPageView.PageviewRecord(url.toString(), sum(count.get() for count in counts)), None)

    def run(self, args: list[str]) -> int:
        parser = argument_parser("dbcount", self)
        parser.add_argument("driver", nargs="?", help="a JDBC driver's name; the URL alone chooses the driver")
        parser.add_argument("url", nargs="?", help="such as jdbc:sqlite:pages.db or jdbc:postgresql://host/name")
        options = parser.parse_args(args)
        if options.url:
            return self.count_views(options.driver, options.url)
        if options.driver:
            parser.error("give both a driver and a URL, or neither")
        with tempfile.TemporaryDirectory() as folder:
            return self.count_views("org.sqlite.JDBC", "jdbc:sqlite:" + os.path.join(folder, "pages.db"))

    def count_views(self, driver: str, url: str) -> int:
        job = Job.getInstance(self.getConf(), "Count Pageviews of URLs")
        DBConfiguration.configureDB(job.getConfiguration(), driver, url)
        create_tables(job.getConfiguration())

        DBInputFormat.setInput(job, self.AccessRecord, "HAccess", None, "url, time", "url", "referrer", "time")
        job.setMapperClass(self.PageviewMapper)
        job.setMapOutputKeyClass(Text)
        job.setMapOutputValueClass(LongWritable)
        job.setCombinerClass(LongSumReducer)
        job.setReducerClass(self.PageviewReducer)
        DBOutputFormat.setOutput(job, "Pageview", "url", "pageview")
        return 0 if job.waitForCompletion(True) and totals_agree(job.getConfiguration()) else 1


def create_tables(conf: Configuration) -> None:
    # Imported late, so that a missing `db` extra does not stand in the way of --help.
    from hadoopy.formats.db.connections import connect, run, run_for_each, sqlalchemy

    with connect(conf, create=True) as database:
        present = {name.lower() for name in sqlalchemy.inspect(database).get_table_names()}
        if taken := [table for table in TABLES if table.lower() in present]:
            raise SQLException(f"dbcount makes its own tables. Drop {' and '.join(taken)}, or name another database")
        for table, columns in TABLES.items():
            run(database, f"CREATE TABLE {table} ({columns})")
        run_for_each(database, "INSERT INTO HAccess (url, referrer, time) VALUES (?, ?, ?)", made_up_visits())
        database.commit()


def made_up_visits() -> list[tuple[str, str | None, int]]:
    """Someone wanders from page to page."""
    pages = random.choices(PAGES, k=random.randrange(50, 100))
    return [(page, pages[time - 1] if time else None, time) for time, page in enumerate(pages)]


def totals_agree(conf: Configuration) -> bool:
    from hadoopy.formats.db.connections import connect, run

    with connect(conf) as database:
        visits = run(database, "SELECT COUNT(*) FROM HAccess").scalar()
        counted = run(database, "SELECT SUM(pageview) FROM Pageview").scalar()
    print(f"totalPageview={visits}\nsumPageview={counted}")
    return visits == counted
