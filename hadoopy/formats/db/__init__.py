"""Databases as input and output. SQLAlchemy is loaded only by the modules that connect."""

from collections.abc import Callable

from hadoopy.conf import Configuration
from hadoopy.core.protocol import Committer
from hadoopy.formats.settings import DB_OUTPUT_TABLE, DB_URL


def committer_wrapper(conf: Configuration) -> Callable[[Committer, Configuration], Committer] | None:
    """What a job that writes rows puts around its committer."""
    if not (conf.get(DB_OUTPUT_TABLE) and conf.get(DB_URL)):
        return None
    from hadoopy.formats.db.writing import RowCommitter

    return RowCommitter
