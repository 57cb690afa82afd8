import json
import subprocess
import sys
import zipfile

PROGRAM = """
import json, sys
sys.path += ["library.zip"]
import rich, helper, package, spaced.inner, zipped
from hadoopy.runners.packaging import modules

def later():
    import os, lazy as alias

modules.MAX_PACKAGE_DATA = 100
found = modules.UserModules()
found.add_imports_of(__file__)
print(json.dumps([sorted(found.files), found.zips]))
"""
FILES = {
    "main.py": PROGRAM,
    "helper.py": "",
    "lazy.py": "from lazier import thing",
    "lazier.py": "",
    "unused.py": "",
    "package/__init__.py": "",
    "package/not_yet_imported.py": "#" * 200,
    "package/words.txt": "small",
    "package/dump.txt": "x" * 200,
    "package/.env": "private",
    "spaced/inner.py": "",
    "spaced/data.txt": "",
}


def test_the_programs_own_modules_are_found_and_installed_ones_are_not(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    with zipfile.ZipFile(tmp_path / "library.zip", "w") as library:
        library.writestr("zipped.py", "")
    files, zips = json.loads(subprocess.check_output([sys.executable, "main.py"], cwd=tmp_path))
    left_behind = {"main.py", "unused.py", "package/dump.txt", "package/.env", "spaced/data.txt"}
    assert set(files) == FILES.keys() - left_behind
    assert zips == ["library.zip"]
