import threading

import pytest

from hadoopy.views.server import HistoryServer
from tests.history.story import history


@pytest.fixture
def server():
    with HistoryServer(history()) as made:
        threading.Thread(target=made.serve_forever, args=(0.01,), daemon=True).start()
        yield made
        made.shutdown()
