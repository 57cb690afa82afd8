"""Run the rows' sides in turn, check that their outputs are equal, and print Markdown tables of medians."""

import argparse
import compileall
import contextlib
import itertools
import json
import sys
from pathlib import Path

import hadoopy
from benchmarks.report import HEADING, SERIAL_HEADING, Outcome, seconds, table_line
from benchmarks.rounds import LONG_SECONDS, USUAL_RUNS, Contest
from benchmarks.rows import ROWS, Row
from benchmarks.sides import Hadoop

TUNING_HEADING = """\
| Work | As set | Default JVM | Default buffers | Both default |
| --- | ---: | ---: | ---: | ---: |"""


def parse_arguments():
    listing = "rows:\n" + "\n".join(f"  {row.name:20}{row.work}{' (only by name)' * row.by_name}" for row in ROWS)
    parser = argparse.ArgumentParser(
        "python -m benchmarks", description=__doc__, epilog=listing, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="the rows to run (default: all)")
    parser.add_argument(
        "--runs", type=int, help=f"runs of each side (default: {USUAL_RUNS}, or 1 if it takes over {LONG_SECONDS} s)"
    )
    parser.add_argument("--scale", type=float, default=1, help="multiply every input's size by this")
    parser.add_argument("--only", choices=["ours", "theirs"], help="run one side, with no ratio and no comparison")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also save every run's figures here")
    parser.add_argument("--prepare", action="store_true", help="generate the inputs, and run nothing")
    parser.add_argument("--tuning", action="store_true", help="time Hadoop as it is set up against its defaults")
    args = parser.parse_args()
    by_name = {row.name: row for row in ROWS}
    if unknown := [name for name in args.rows if name not in by_name]:
        parser.error(f"no such row: {', '.join(unknown)}. --help lists them.")
    if args.runs is not None and args.runs < 1 or args.scale <= 0:
        parser.error("--runs and --scale must be above zero.")
    args.rows = [by_name[name] for name in args.rows] or [row for row in ROWS if not row.by_name]
    return args


def contests(args):
    """Neighbouring rows that have one input share their runs."""
    for _, rows in itertools.groupby(args.rows, lambda row: (row.source, row.on_spark)):
        yield Contest(list(rows), args.scale, args.only)


def outcomes_of(contest, scale):
    for row in contest.rows:
        if fault := contest.fault_of(row):
            print(f"{row.name} failed: {fault}", file=sys.stderr, flush=True)
        else:
            yield Outcome(row, scale, contest.runs_of(row.ours), contest.runs_of(row.rival))


def compare(args):
    print(HEADING, flush=True)
    outcomes, serial_lines = [], {}
    # After Ctrl-C, the rows that are done still get their second table.
    with contextlib.suppress(KeyboardInterrupt):
        for contest in contests(args):
            contest.run(args.runs)
            for outcome in outcomes_of(contest, args.scale):
                outcomes.append(outcome)
                serial_lines.setdefault((outcome.row.ours, outcome.row.source), outcome.serial_line())
                print(outcome.line(), flush=True)
            if args.json:
                args.json.write_text(json.dumps([outcome.data() for outcome in outcomes], indent=1))
    print("", SERIAL_HEADING, *filter(None, serial_lines.values()), sep="\n")
    return int(len(outcomes) < len(args.rows))


def check_tuning(args):
    print(TUNING_HEADING, flush=True)
    rows = {row.rival: row for row in reversed(args.rows) if isinstance(row.rival, Hadoop)}
    for hadoop, row in reversed(rows.items()):
        sides = hadoop.with_defaults()
        trials = [Row(row.name, row.work, row.source, hadoop, side, fingerprint=row.fingerprint) for side in sides]
        contest = Contest(trials, args.scale, None)
        contest.run(args.runs)
        if fault := next(filter(None, map(contest.fault_of, trials)), None):
            print(f"{row.name} failed: {fault}", file=sys.stderr)
            return 1
        print(
            table_line(row.work, *(f"{seconds(contest.runs_of(side)):.2f} s" for side in [hadoop, *sides])), flush=True
        )
    return 0


def main():
    args = parse_arguments()
    if args.prepare:
        for contest in contests(args):
            contest.generate_inputs()
        return 0
    # As pip does. Under PYTHONDONTWRITEBYTECODE an editable install would compile its source in every run.
    compileall.compile_dir(Path(hadoopy.__file__).parent, quiet=1)
    return check_tuning(args) if args.tuning else compare(args)


if __name__ == "__main__":
    sys.exit(main())
