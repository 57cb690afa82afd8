"""Seeded Java programs of nested loops, switches, labels and try blocks, which print the way that they took."""

import itertools
import random

PRELUDE = """
static long state; static StringBuilder way = new StringBuilder();
static int roll(int sides) { state = state * 6364136223846793005L + 1; return (int) (state >>> 40) % sides; }
static int mark(int n) { way.append(n).append(' '); return n; }
"""


class ControlGenerator:
    def __init__(self, seed):
        self.random, self.numbers = random.Random(seed), itertools.count()

    def program(self, methods):
        parts = "".join(
            f"static int part{n}() {{ int x = 0;\n{self.block(3, ['return mark(x)'])} return x; }}\n"
            for n in range(methods)
        )
        report = (
            'try {{ mark(part{0}()); }} catch (RuntimeException e) {{ mark(-1); }} System.out.println("{0}: " + way);'
        )
        calls = "".join(f"way.setLength(0); {report.format(n)}\n" for n in range(methods))
        main = f"public static void main(String[] args) {{ for (int round = 0; round < 5; round++) {{ {calls} }} }}"
        return f"public class Ways {{ {PRELUDE} {parts} {main} }}"

    def block(self, depth, jumps):
        return " ".join(self.statement(depth, jumps) for _ in range(self.random.randint(1, 3)))

    def statement(self, depth, jumps):
        n, pick = next(self.numbers), self.random.choice
        if depth == 0 or self.random.random() < 0.25:
            jump = pick([*jumps, *jumps, "throw new IllegalStateException()"])
            return pick([f"mark({n});", "mark(x++);", f"x += mark({n});", *[f"if (roll(3) == 0) {jump};"] * 3]) + "\n"

        def inside(*more):
            return self.block(depth - 1, [*jumps, *more])

        def loop_body():
            return inside("break", "continue", f"break l{n}", f"continue l{n}")

        def cases():
            labels = self.random.sample(
                ["case 0:", "case 1: case 2:", "case 3:", "default:"], self.random.randint(1, 4)
            )
            return " ".join(f"{label} {inside('break')} {pick(['', 'break;'])}" for label in labels)

        def result():
            return f"{self.block(depth - 1, [f'yield mark({n})'])} yield x;"

        bound, operator = pick(["2", "roll(4)"]), pick(["=", "+="])
        return pick([
            lambda: f"if (roll(2) == 0) {{ {inside()} }}",
            lambda: f"if (roll(2) == 0) {{ {inside()} }} else if (roll(2) == 0) {{ {inside()} }} else {{ {inside()} }}",
            lambda: f"l{n}: for (int i{n} = 0; i{n} < {bound}; i{n}++) {{ mark(i{n}); {loop_body()} }}",
            lambda: f"l{n}: for (int i{n} = 0; i{n} != 2; i{n}++, mark({n})) {{ {loop_body()} }}",
            lambda: f"l{n}: for (int i{n} : new int[] {{1, 2}}) {{ {loop_body()} }}",
            lambda: f"l{n}: while (roll(2) == 0) {{ {loop_body()} }}",
            lambda: f"l{n}: do {{ {loop_body()} }} while (roll(2) == 0);",
            lambda: f"l{n}: {{ {inside(f'break l{n}')} }}",
            lambda: f"switch (roll(5)) {{ {cases()} }}",
            lambda: f"switch (roll(3)) {{ case 0 -> {{ {inside('break')} }} default -> {{ {inside('break')} }} }}",
            lambda: f"x {operator} switch (roll(3)) {{ case 0: mark(0); case 1: {result()} default: {result()} }};",
            lambda: f"try {{ {inside()} }} catch (IllegalStateException e{n}) {{ {inside()} }}",
            lambda: f"try {{ {inside()} }} finally {{ {self.block(min(depth - 1, 1), jumps)} }}",
        ])()  # fmt: skip
