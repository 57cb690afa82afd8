"""mypy and pyright flag what a program gets wrong, and pass the manual's examples."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.test_manual import PAGES, ROOT

PROGRAM = Path(__file__).with_name("typed_program.py")

pytestmark = pytest.mark.slow


def by_mypy(folder):
    options = ["--check-untyped-defs", "--follow-imports=silent", "--ignore-missing-imports", "--config-file="]
    done = subprocess.run([sys.executable, "-m", "mypy", *options, "."], cwd=folder, capture_output=True, text=True)
    return {(file, int(line)): text for file, line, text in re.findall(r"^(.+):(\d+): error: (.*)", done.stdout, re.M)}


def by_pyright(folder):
    (folder / "pyrightconfig.json").write_text(json.dumps({"extraPaths": [str(ROOT)]}))
    command = [sys.executable, "-m", "pyright", "--outputjson", "--pythonpath", sys.executable]
    found = json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)["generalDiagnostics"]
    # pyarrow.compute makes its functions at import, so pyright knows none of them.
    errors = [each for each in found if each["severity"] == "error" and '"pyarrow.compute"' not in each["message"]]
    return {(Path(each["file"]).name, each["range"]["start"]["line"] + 1): each["message"] for each in errors}


def save_examples(page, folder):
    blocks = re.findall(r"^```python(?: file=(\S+))?\n(.*?)^```", page.read_text(), re.M | re.S)
    files = {name: text for name, text in blocks if name}
    files[f"page_{page.stem.replace('-', '_')}.py"] = "\n".join(text for name, text in blocks if not name)
    for name, text in files.items():
        (folder / name).write_text(text)


@pytest.mark.parametrize("check", [by_mypy, by_pyright])
def test_only_the_wrong_lines_are_flagged(check, tmp_path, monkeypatch):
    monkeypatch.setenv("MYPYPATH", str(ROOT))
    monkeypatch.setenv("PYRIGHT_PYTHON_IGNORE_WARNINGS", "1")  # or it looks for a newer version of itself
    shutil.copy(PROGRAM, tmp_path)
    shutil.copy(ROOT / "demo/wordcount.py", tmp_path)
    for page in PAGES:
        save_examples(page, tmp_path)
    lines = enumerate(PROGRAM.read_text().splitlines(), 1)
    wrong = {(PROGRAM.name, number) for number, line in lines if line.endswith("# wrong")}
    flagged = check(tmp_path)
    false_errors = [f"{file}:{line}: {text}" for (file, line), text in flagged.items() if (file, line) not in wrong]
    assert not false_errors, "\n".join(false_errors)
    assert flagged.keys() == wrong
