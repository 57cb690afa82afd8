"""Seeded Java programs full of random expressions, each of which prints its value."""

import random
import re

NUMBERS = ["byte", "short", "char", "int", "long", "float", "double"]
WHOLE = NUMBERS[:5]
LITERALS = {
    "boolean": ["true", "false"],
    "byte": ["(byte) 0", "(byte) -128", "(byte) 127", "(byte) -1", "(byte) 200"],
    "short": ["(short) 3", "(short) -32768", "(short) 32767", "(short) -7"],
    "char": ["'a'", "'0'", "'\\u00e9'", "'\\u4e16'", "'\\t'"],
    "int": [
        "0",
        "1",
        "2",
        "7",
        "31",
        "33",
        "255",
        "(-1)",
        "(-7)",
        "65536",
        "16777217",
        "0x9E3779B9",
        "0xFF",
        "1000000007",
    ],
    "long": ["0L", "3L", "(-5L)", "4294967296L", "9007199254740993L", "0xCBF29CE484222325L", "Long.MIN_VALUE"],
    "float": ["0f", "0.1f", "(-2.5f)", "1e10f", "3.4e38f", "1e-40f", "Float.NaN", "7f"],
    "double": ["0.0", "(-0.0)", "0.1", "2.5", "(-7.75)", "1e19", "1e-320", "3e9", "Double.POSITIVE_INFINITY"],
    "String": [
        '""',
        '"a"',
        '"Hello, World"',
        '" 12 "',
        '"-34"',
        '"a,b,,"',
        '"x\\uD83D\\uDC18y"',
        '"{\\"q\\"} \\\\ #\'"',
    ],
}
LITERALS["int"] += ["Integer.MAX_VALUE", "Integer.MIN_VALUE", "(-2147483648)"]
# A type in braces stands for an operand of that type.
CALLS = {
    "boolean": [
        "{String}.equals({String})",
        "{String}.isEmpty()",
        "{String}.contains({String})",
        "{String}.startsWith({String})",
        "Character.isDigit({char})",
        "Double.isNaN({double})",
    ],
    "int": [
        "Math.abs({int})",
        "Math.max({int}, {int})",
        "Math.min({int}, {int})",
        "Math.round({float})",
        "{String}.length()",
        "{String}.hashCode()",
        "{String}.indexOf({String})",
        "{String}.compareTo({String})",
        "Integer.parseInt({String}.trim())",
        "Long.hashCode({long})",
        "Math.floorMod({int}, {int})",
        "Integer.compare({int}, {int})",
        "ints[{int} % 5]",
        '{String}.split(",").length',
        "((Object) ({long})).hashCode()",
        "((Object) ({float})).hashCode()",
    ],
    "byte": ["bytes[{int} & 3]"],
    "long": [
        "Math.abs({long})",
        "Math.round({double})",
        "Math.max({long}, {int})",
        "Double.doubleToLongBits({double})",
    ],
    "float": ["Math.abs({float})", "Math.max({float}, {float})"],
    "double": ["Math.sqrt({double})", "Math.floor({double})", "Math.min({double}, {double})", "Math.abs({double})"],
    "String": [
        "String.valueOf({float})",
        "String.valueOf({long})",
        "{String}.toUpperCase()",
        "{String}.trim()",
        "Integer.toHexString({int})",
        '{String}.replace({String}, "_")',
        "new StringBuilder().append({float}).append({double}).append({boolean}).toString()",
        'String.format("%d %x %s", {int}, {long}, {float})',
    ],
}


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def program(self, methods):
        bodies = "".join(f"static void part{number}() {{\n{self.body()}}}\n" for number in range(methods))
        calls = "".join(f"part{number}();" for number in range(methods))
        fields = "".join(f"static {kind} {kind}Field = {self.pick(values)};" for kind, values in LITERALS.items())
        source = (
            f"public class Expressions {{\n{fields}\n"
            "static int[] ints = {1, -2, 3, 1 << 30}; static byte[] bytes = {1, -2, 127, -128};\n"
            "static void show(int n, String s) {\n"
            'System.out.println(n + " " + s.replaceAll("[^ -~]", "?") + s.hashCode()); }\n'
            f"{bodies}public static void main(String[] args) {{ {calls} }}\n}}\n"
        )
        return "\n".join(line.replace("LINE", str(number)) for number, line in enumerate(source.split("\n"), 1))

    def pick(self, choices):
        return self.random.choice(choices)

    def body(self):
        """A `Fixed` variable is never assigned again, so the translator knows its range and leaves helpers out."""
        lines = [
            f"{kind} {kind}{role} = {self.pick(LITERALS[kind])};" for kind in LITERALS for role in ("Fixed", "Local")
        ]
        for _ in range(12):
            shown = f'show(LINE, "" + {self.expression(self.pick([*LITERALS]), 3)});'
            statement = self.pick([shown, shown, f"{self.assignment(self.pick(NUMBERS), 2)}; {shown}"])
            loop = (
                f"for (int i = {self.pick(['0', '-2', '5'])}; i {self.pick(['< 2', '<= 6'])}; i += {self.pick('145')})"
            )
            lines.append(
                f"{loop} try {{ {statement} }} catch (RuntimeException e) {{ show(LINE, e.getClass().getName()); }}"
            )
        return "\n".join(lines) + "\n"

    def variable(self, kind):
        arrays = {"int": ["ints[i & 3]", "ints[intLocal++ & 3]"], "byte": ["bytes[i & 3]"]}
        return self.pick([f"{kind}Local", f"{kind}Field", *arrays.get(kind, ())])

    def assignment(self, kind, depth):
        if self.random.random() < 0.3:
            return self.pick(["{}++", "{}--", "++{}", "--{}"]).format(self.variable(kind))
        operator = self.pick(
            ["", "+", "-", "*", "/", "%", *(["&", "|", "^", "<<", ">>", ">>>"] if kind in WHOLE else ())]
        )
        other = kind if not operator else self.pick(NUMBERS if operator in "+-*/%" else WHOLE)
        return f"{self.variable(kind)} {operator}= {self.expression(other, depth)}"

    def expression(self, kind, depth):
        if depth == 0 or self.random.random() < 0.1:
            return self.pick(
                [self.pick(LITERALS[kind]), f"{kind}Fixed", self.variable(kind), *(["i"] if kind == "int" else ())]
            )
        template = self.pick(CALLS[kind]) if kind in CALLS and self.random.random() < 0.25 else self.operation(kind)
        if template == "=":
            return f"({self.assignment(kind, depth - 1)})"
        return "(" + re.sub(r"{(\w+)}", lambda operand: self.expression(operand[1], depth - 1), template) + ")"

    def operation(self, kind):
        def some(kinds):
            return "{" + self.pick(kinds) + "}"

        own, narrower = some([kind]), NUMBERS[: NUMBERS.index(kind) + 1] if kind in NUMBERS else []
        choices = [f"{{boolean}} ? {own} : {own}"]
        if kind == "boolean":
            choices += [f"{some(NUMBERS)} {self.pick(['<', '<=', '>', '>=', '==', '!='])} {some(NUMBERS)}"] * 3
            choices += [f"{own} {self.pick(['&&', '||', '&', '|', '^', '==', '!='])} {own}", f"!{own}"]
        elif kind == "String":
            choices += [f"{own} + {some([*LITERALS])}", f"{some(NUMBERS)} + {some(NUMBERS)} + {own}"]
        else:
            choices += [f"({kind}) {some(NUMBERS)}", "="]
        if kind in NUMBERS[3:]:
            pair = self.random.sample([own, some(narrower)], 2)
            choices += [f" {operator} ".join(pair) for operator in "+-*/%"] + [
                f"-{own}",
                f"{{boolean}} ? {pair[0]} : {pair[1]}",
            ]
        if kind in ("int", "long"):
            choices += [f"{own} {operator} {some(narrower)}" for operator in "&|^"] + [f"~{own}"]
            choices += [f"{own} {operator} {some(WHOLE)}" for operator in ("<<", ">>", ">>>")]
        return self.pick(choices)
