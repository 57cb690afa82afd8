"""`hadoopy port`: writes or prints the Python that Java sources become."""

import argparse
import codecs
import os
import shutil
import sys

from hadoopy.conf.usage import MaskingParser
from hadoopy.port.files import resources
from hadoopy.port.refusals import PortError
from hadoopy.port.translation import Port, port


def main(argv: list[str]) -> int:
    parser = MaskingParser(
        "hadoopy port", description="Turns Java source into Python. What it cannot port exactly, it refuses."
    )
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="a .java file, or a folder to search for them")
    parser.add_argument("-o", "--output", metavar="DIR", help="write the modules here; without it, one is printed")
    parser.add_argument("--main", metavar="CLASS", help="port only what this class reaches")
    parser.add_argument("--encoding", type=_encoding, default="utf-8", help="that of the sources; by default UTF-8")
    parser.add_argument("--force", action="store_true", help="replace files that exist")
    try:
        options = parser.parse_args(argv)
        is_one_file = len(options.sources) == 1 and not os.path.isdir(options.sources[0])
        if not (options.output or is_one_file):
            parser.error("several files need a folder to go to: add -o DIR")
        ported = port(options.sources, options.main, options.encoding)
    except SystemExit as request:
        return int(request.code or 0)
    except PortError as error:
        print(error, file=sys.stderr)
        return 1
    sys.stderr.writelines(f"{note}\n" for note in ported.notes)
    if options.output:
        _write(ported, options.output, options.force)
    else:
        sys.stdout.writelines(module.text for module in ported.modules[:1])
    return 0


def _encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError:
        raise argparse.ArgumentTypeError(f"{name} is not an encoding") from None


def _write(ported: Port, folder: str, force: bool) -> None:
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise NotADirectoryError(f"-o {folder} is a file. Name the folder that the modules should go to")
    found = resources({module.java_file: module.source_root for module in ported.modules})
    copies = {name: file for name, file in found.items() if os.path.abspath(os.path.join(folder, name)) != file}
    paths = [os.path.join(folder, name) for name in [*(module.path for module in ported.modules), *copies]]
    if not force and (existing := list(filter(os.path.lexists, paths))):
        more = f" and {len(existing) - 1} more exist" if existing[1:] else " exists"
        raise FileExistsError(f"{existing[0]}{more}, so nothing was written. Add --force to replace what is there")
    for path in paths:
        os.makedirs(os.path.dirname(path), exist_ok=True)
    for module in ported.modules:
        with open(os.path.join(folder, module.path), "w", encoding="utf-8") as stream:
            stream.write(module.text)
    for name, file in copies.items():
        shutil.copyfile(file, os.path.join(folder, name))
    mains = [module.main_class for module in ported.modules if module.main_class]
    count = f"{len(ported.modules)} module{'s' * (len(ported.modules) != 1)}"
    print(
        f"Wrote {count} to {folder}" + (f". To run: hadoopy jar {folder} {mains[0]} ARGS" if mains else ""),
        file=sys.stderr,
    )
