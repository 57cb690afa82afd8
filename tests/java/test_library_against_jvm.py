"""Seeded random calls give what a real JVM gives. HADOOPY_JAVA_ROUNDS raises their number."""

import os

import pytest

from tests.java.calls import of_lang, of_text, of_util
from tests.java.calls.script import Script

ROUNDS = int(os.environ.get("HADOOPY_JAVA_ROUNDS", "60"))


@pytest.mark.hadoop
@pytest.mark.parametrize("family", of_lang.ALL + of_util.ALL + of_text.ALL, ids=lambda family: family.__name__)
def test_random_calls_give_javas_results(family, hadoop, tmp_path):
    script = Script(family.__name__)
    for _ in range(ROUNDS):
        family(script)
    assert script.differences(hadoop, tmp_path) == []
